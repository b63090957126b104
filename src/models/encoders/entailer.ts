// Reads pages: each window of the sources once and alone, then the sentences with all of the windows in view.
import { at, best, inTurn, sum } from '../../core/lists';
import { FINDINGS, SENTENCES_IN_VIEW, type Entailer, type Page, type SentenceReading } from '../../core/ports';
import { packed } from '../../text/token-budget';
import { joinedMemories, replyInputs, windowInputs, type Memory, type Shape } from './layout';
import type { Network } from './network';
import { backingOf, pooled } from './pooling';
import { hintedTokens, windowTokens, type HintedToken, type Tokenizer } from './tokenizer';

/** Longer sources are shown in turns, and support in any of them counts. A token's memory takes up to 74 kB. */
const SOURCE_TOKENS_IN_VIEW = 1400;
/** The windows of about so many tokens are kept, since the metrics of one row read the same passages. */
const KEPT_TOKENS = SOURCE_TOKENS_IN_VIEW;
/** Attention costs the square of this. */
const REPLY_TOKENS = 320;

interface Window {
  ids: number[];
  /** The line of the page that each token stands in, or -1. */
  lines: number[];
}

function windowsOf({ windows }: Page, tokenizer: Tokenizer): Window[] {
  let first = 0;
  return (windows.length ? windows : [[]]).map((window) => {
    const tokens = windowTokens(window, tokenizer);
    const lines = tokens.map(({ line }) => (line < 0 ? line : first + line));
    first += window.length;
    return { ids: tokens.map(({ id }) => id), lines };
  });
}

/** What is found in any turn counts. */
function bestOf(readings: SentenceReading[]): SentenceReading {
  const findings = FINDINGS.map((_, finding) => Math.max(...readings.map((one) => at(one.findings, finding))));
  return { ...best(readings, ({ odds }) => odds), findings };
}

export function entailerOn(network: Network, tokenizer: Tokenizer, shape: Shape): Entailer {
  const kept = new Map<string, Memory>();

  async function memoryOf({ ids }: Window): Promise<Memory> {
    const key = ids.join();
    const memory = kept.get(key) ?? {
      values: (await network.run(windowInputs(ids, shape)))('to_remember'),
      tokens: ids.length,
    };
    kept.delete(key);
    kept.set(key, memory);
    for (const oldest of kept.keys())
      if (sum([...kept.values()].map(({ tokens }) => tokens)) > KEPT_TOKENS) kept.delete(oldest);
    return memory;
  }

  async function readBeside(windows: Window[], question: HintedToken[], sentences: HintedToken[][]) {
    const memory = joinedMemories(await inTurn(windows, memoryOf), shape);
    const lines = windows.flatMap((window) => window.lines);
    const readings: SentenceReading[] = [];
    for (const group of packed(sentences, ({ length }) => length, REPLY_TOKENS)) {
      const before = [question, ...sentences.slice(Math.max(0, readings.length - SENTENCES_IN_VIEW), readings.length)];
      const output = await network.run(replyInputs([...before, ...group], memory, shape));
      const size = [...before, ...group].flat().length;
      let start = before.flat().length;
      for (const tokens of group) {
        const own = (rows: Float32Array): Float32Array =>
          rows.subarray((start * rows.length) / size, ((start + tokens.length) * rows.length) / size);
        const backing = backingOf(own(output('attention')), tokens.length, lines);
        readings.push({ ...pooled(tokens, own(output('outputs'))), backing });
        start += tokens.length;
      }
    }
    return readings;
  }

  async function read(page: Page): Promise<SentenceReading[]> {
    const question = hintedTokens(page.question, tokenizer);
    const sentences = page.sentences.map((sentence) => hintedTokens(sentence, tokenizer));
    if (!sentences.length) return [];
    const windows = windowsOf(page, tokenizer);
    const total = sum(windows.map(({ ids }) => ids.length));
    const evenShare = Math.min(SOURCE_TOKENS_IN_VIEW, (1.2 * total) / Math.ceil(total / SOURCE_TOKENS_IN_VIEW));
    const turns = packed(windows, ({ ids }) => ids.length, evenShare);
    const byTurn = await inTurn(turns, (turn) => readBeside(turn, question, sentences));
    return sentences.map((_, index) => bestOf(byTurn.map((readings) => at(readings, index))));
  }

  return { read: (pages) => inTurn(pages, read) };
}
