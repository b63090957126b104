// Reads the invented cases. Their format is in data/README.md.
import { readdirSync, readFileSync } from 'node:fs';
import type { Span } from '../src/core/evidence';
import type { Asked, Role } from '../src/core/ports';

/** One wording of an answer: the true one, or one with a single false variant. */
export interface Wording {
  text: string;
  /** The sentences that are marked as no claims. */
  marked: (Span & { role: Role })[];
  fault?: Span & { kind: string };
}

export interface Needs {
  /** The sources that the answer draws on, from 0. */
  sources: number[];
  /** What the question needs: some of them, all of them, more than they hold, or nothing, since it is small talk. */
  kind: 'some' | 'all' | 'more' | 'nothing';
}

export interface Exchange {
  /** Names the case, which its other exchanges share. */
  group: string;
  language: string;
  contexts: string[];
  question: string;
  /** The exchange before this one in its case. */
  earlier?: Asked['earlier'];
  /** The question makes sense only after that. */
  follows: boolean;
  needs?: Needs;
  right: Wording;
  wrong: Wording[];
  /** Replies that do not address the question. */
  misses: string[];
}

const MARK = /⟦([^⟦⟧‖]*)‖([^⟦⟧‖]*)‖(\w+)⟧|[⟪⟫〔〕]/g;

function worded(answer: string, falseVariant?: number): Wording {
  const wording: Wording = { text: '', marked: [] };
  let [read, opened, variant] = [0, 0, 0];
  for (const { 0: mark, 1: right = '', 2: wrong = '', 3: kind, index } of answer.matchAll(MARK)) {
    wording.text += answer.slice(read, index);
    read = index + mark.length;
    const start = wording.text.length;
    if (kind) {
      const isFalse = variant++ === falseVariant;
      wording.text += isFalse ? wrong : right;
      if (isFalse) wording.fault = { start, end: wording.text.length, kind };
    } else if ('⟪〔'.includes(mark)) opened = start;
    else wording.marked.push({ start: opened, end: start, role: mark === '⟫' ? 'no_fact' : 'refusal' });
  }
  // An item that only a false variant fills is no item.
  const text = (wording.text + answer.slice(read)).replace(/^(?:[-*]|\d+\.) *$/gm, (item) => ' '.repeat(item.length));
  if (/[⟦⟧‖]/.test(text)) throw new Error(`A mark is broken in: ${answer}`);
  return { ...wording, text };
}

export function dataFiles(folder: string): { name: string; text: string }[] {
  const url = new URL(`data/${folder}/`, import.meta.url);
  return readdirSync(url)
    .sort()
    .map((name) => ({ name, text: readFileSync(new URL(name, url), 'utf8') }));
}

export type CaseFolder =
  'production' | 'searches' | 'reasoned' | 'messages' | 'echoes' | 'cases' | 'gaps' | 'short' | 'check' | 'held';

const NOTE = /^@(?:needs|follows)\b.*$/gm;

function needsOf(asked: string): Needs | undefined {
  const note = /^@needs\b(.*)$/m.exec(asked)?.[1];
  if (note === undefined) return undefined;
  const sources = (note.match(/\d+/g) ?? []).map((number) => Number(number) - 1);
  if (note.includes('nothing')) return { sources, kind: 'nothing' };
  return { sources, kind: note.includes('more') || !sources.length ? 'more' : note.includes('+') ? 'all' : 'some' };
}

function exchangesOfCase(group: string, written: string): Exchange[] {
  const [language = '', ...parts] = written.split(/^@(?=(?:source|question|answer|misses) *$)/m);
  const marked = (among: string[], mark: string): string[] =>
    among.filter((part) => part.startsWith(mark)).map((part) => part.slice(mark.length).trim());
  const starts = parts.flatMap((part, index) => (part.startsWith('question') ? [index] : []));
  const exchanges: Exchange[] = [];
  for (const [turn, start] of starts.entries()) {
    const own = parts.slice(start, starts[turn + 1]);
    const [[asked = ''], [answer], before] = [marked(own, 'question'), marked(own, 'answer'), exchanges.at(-1)];
    if (answer === undefined) throw new Error(`No answer to: ${asked}`);
    exchanges.push({
      group,
      language: language.trim(),
      contexts: marked(parts, 'source'),
      question: asked.replace(NOTE, '').trim(),
      earlier: before && { question: before.question, answer: before.right.text },
      follows: /^@follows/m.test(asked),
      needs: needsOf(asked),
      right: worded(answer),
      wrong: (answer.match(/⟦/g) ?? []).map((_, variant) => worded(answer, variant)),
      misses: marked(own, 'misses').map((miss) => worded(miss).text),
    });
  }
  return exchanges;
}

/** The exchanges in a text of cases. */
export const exchangesOf = (name: string, text: string): Exchange[] =>
  text
    .split(/^=== */m)
    .slice(1)
    .flatMap((written, index) => exchangesOfCase(`${name}:${index}`, written));

export const exchangesIn = (folder: CaseFolder): Exchange[] =>
  dataFiles(folder).flatMap(({ name, text }) => exchangesOf(`${folder}/${name}`, text));
