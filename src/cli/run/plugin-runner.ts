// Calls users' own metrics, and lends them the models.
import { judgeChecker } from '../../checking/judge-checker';
import { quickChecker } from '../../checking/quick-checker';
import { CellFailure, Halt } from '../../core/errors';
import { isSupported } from '../../core/evidence';
import { at } from '../../core/lists';
import { clamp, dot } from '../../core/numbers';
import { recordOf, type Plugin, type PluginModels, type PluginScore } from '../../core/plugin';
import type { Checker, CheckerName, Models, Port } from '../../core/ports';
import { queueOf } from '../../core/queue';
import type { Mode } from '../../core/score';
import type { PluginFunction } from '../../evaluation/evaluator';
import { pluginRow, readingFrom } from '../../metrics/plugin';
import { withLine } from './error-line';

const WRITTEN_TOKENS = 400;

export interface Lender {
  mode: Mode;
  /** Loads a model if no metric has yet. */
  borrow<P extends Port>(port: P): Promise<{ model: Models[P]; id: string }>;
  checkerName(): Promise<CheckerName>;
}

/** Plain JavaScript can pass anything, and a model that is given no text would stop the whole run. */
function checkTexts(call: string, texts: unknown): void {
  if (!Array.isArray(texts)) throw new CellFailure('internal', `${call} takes a list of texts.`);
  const stray = texts.findIndex((text) => typeof text !== 'string');
  if (stray >= 0)
    throw new CellFailure(
      'internal',
      `${call} takes text, and was given ${Array.isArray(texts[stray]) ? 'a list' : typeof texts[stray]}.`,
    );
}

/** `used` gathers the ids of the models that are called. */
function modelsFor({ mode, borrow, checkerName }: Lender, used: Set<string>): PluginModels {
  // A local judge's calls must not overlap, and a plugin may well start several at once.
  const inQueue = queueOf(1);
  const call = <P extends Port, T>(port: P, work: (model: Models[P]) => Promise<T>): Promise<T> =>
    inQueue(async () => {
      const { model, id } = await borrow(port);
      used.add(id);
      return work(model);
    });

  async function embed(texts: string[]): Promise<number[][]> {
    checkTexts('The embedder', texts);
    return call('embedder', (embedder) => embedder.embed(texts));
  }

  async function similarity(first: string, second: string): Promise<number> {
    const vectors = await embed([first, second]);
    return clamp(dot(at(vectors, 0), at(vectors, 1)));
  }

  async function check(claim: string, given: string | string[]) {
    const sources = [given].flat();
    checkTexts('The checker', [claim, ...sources]);
    const ask = (checker: Checker) =>
      checker.check([{ start: 0, end: claim.length, text: claim, own: claim }], sources);
    const supports = await (mode === 'judge'
      ? call('judge', (judge) => ask(judgeChecker(judge)))
      : call('entailer', async (entailer) => ask(quickChecker(entailer, await checkerName()))));
    const { verdict, probability, sources: spans } = at(supports, 0);
    const [source] = spans.map(({ index, start, end }) => at(sources, index).slice(start, end));
    return { supported: isSupported(verdict), probability, verdict, source };
  }

  async function choose<Label extends string>(prompt: string, labels: Label[]): Promise<Record<Label, number>> {
    checkTexts('The judge', [prompt]);
    checkTexts('The judge', labels);
    const shares = at(await call('judge', (judge) => judge.choose('', [prompt], labels)), 0);
    return Object.fromEntries(labels.map((label, index) => [label, at(shares, index)])) as Record<Label, number>;
  }

  async function write(prompt: string, maxTokens = WRITTEN_TOKENS): Promise<string> {
    checkTexts('The judge', [prompt]);
    return at(await call('judge', (judge) => judge.write('', prompt, { kind: 'text', maxTokens })), 0);
  }

  return { checker: { check }, embedder: { embed, similarity }, judge: { choose, write } };
}

/** A function that never returns must not keep its run from stopping. */
function untilStopped<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const stop = (): void => reject(new Halt('The run was stopped.'));
    signal?.addEventListener('abort', stop);
    void work.then(resolve, reject).finally(() => signal?.removeEventListener('abort', stop));
  });
}

export function pluginFunction(plugin: Plugin, lender: Lender, signal?: AbortSignal): PluginFunction {
  const record = recordOf(plugin);
  return async (sample) => {
    const used = new Set<string>();
    const score = async (): Promise<PluginScore> => plugin.score(pluginRow(sample), modelsFor(lender, used));
    const result = await untilStopped(score(), signal).catch((error: unknown) => {
      throw error instanceof Halt || error instanceof CellFailure
        ? error
        : new CellFailure('internal', withLine(error));
    });
    return { measurement: readingFrom(result, record, sample), models: [...used] };
  };
}
