import { CellFailure, Skip } from '../core/errors';
import type { Evidence } from '../core/evidence';
import { defineMetric, type Metric, type Reading } from '../core/metric';
import type { PluginEvidence, PluginRecord, PluginRow, PluginScore } from '../core/plugin';
import { refuseUnknownKeys } from '../core/project';
import type { Sample } from '../core/sample';

/** A copy, so that a function which changes its row changes no other score. */
export function pluginRow(sample: Sample): PluginRow {
  const { question = '', answer = '', contexts = [], reference = [], ...rest } = structuredClone(sample);
  return { ...rest.extra, ...rest, question, answer, contexts, reference };
}

const faulty = (detail: string): CellFailure => new CellFailure('internal', detail);

function evidenceFrom(given: PluginEvidence, answer: string): Evidence {
  if (typeof given === 'string') return { kind: 'note', text: given };
  if (typeof given?.text !== 'string') throw faulty('Each piece of evidence must be a text, or an object with a text.');
  refuseUnknownKeys(given, ['text', 'quote', 'good'], 'A piece of evidence');
  const { text, quote = '', good } = given;
  if (!quote && good === undefined) return { kind: 'note', text };
  const start = quote ? answer.indexOf(quote) : -1;
  const at = start < 0 ? [] : [{ field: 'answer' as const, index: 0, start, end: start + quote.length }];
  return { kind: 'step', sound: Boolean(good), text: quote && start < 0 ? `${text} “${quote}”` : text, at };
}

function inWords(result: unknown): string {
  if (typeof result === 'object') return `an object with the keys ${Object.keys(result ?? {}).join(', ') || 'none'}`;
  return typeof result === 'string' ? 'a text' : String(result);
}

/** What a plugin returned, as plain data that can be stored. Throws `Skip`, or what fails the cell. */
export function readingFrom(result: PluginScore, { id, min, max }: PluginRecord, { answer = '' }: Sample): Reading {
  if (result === null) throw new Skip('nothing_to_check', `${id} does not apply to this row.`);
  const { value: given, evidence } = typeof result === 'object' ? result : { value: result };
  const value = typeof given === 'boolean' ? Number(given) : given;
  if (!Number.isFinite(value)) {
    throw faulty(
      `${id} returned ${inWords(result)}. It must return a number, or an object with a number as its "value".`,
    );
  }
  if (typeof result === 'object') refuseUnknownKeys(result, ['value', 'evidence'], `What ${id} returned`);
  if (value < min || value > max)
    throw faulty(`${id} gave ${value}, and its scale is ${min} to ${max}. Give it a "min" and a "max".`);
  return { value, evidence: [evidence ?? []].flat().map((one) => evidenceFrom(one, answer)) };
}

/** Shows and rescores what a plugin measured. Its function stays in the program that ran it. */
export function pluginMetric(record: PluginRecord): Metric {
  const { id, title = id, description, min, max, better, threshold = (min + max) / 2, needs, version } = record;
  return defineMetric({
    id,
    version,
    group: 'answer',
    about: {
      title,
      asks: description ?? 'A metric of your own.',
      method: 'A function in your own program gave these scores. The run holds its results, and not its code.',
      example: '',
      blindSpots: '',
    },
    scale: { min, max, better, threshold },
    needs,
    uses: { quick: [], judge: [] },
    measure: () => Promise.reject(faulty(`${id} can be scored only by the program that defines it.`)),
    score: (reading: Reading) => reading,
  });
}
