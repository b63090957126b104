import { best, sum } from '../core/lists';
import { remembered } from '../core/memo';
import type { SourceSpan } from '../core/ports';
import { plain } from '../text/plain';
import { sentences, textAt } from '../text/sentences';
import { statements, tableRow } from '../text/statements';
import { SOURCE_WORDS } from '../text/vocabulary';
import { estimateTokens, pieces } from '../text/windows';
import { isAmong, keysOf, meaningfulWords, words, type Word } from '../text/words';

export interface SourceSentence extends SourceSpan {
  text: string;
  keys: Set<string>;
  tokens: number;
}

const SENTENCE_TOKENS = 90;
const MAX_SENTENCES = 4;
const PREMISE_TOKENS = 170;
/** Sources this short are read whole, so that a paraphrase with no word in common is still found. */
const SHORT_SOURCE_TOKENS = 60;
/** A further sentence must cover this much of the claim's weight to be worth its reading time. */
const MIN_GAIN = 0.05;
const POINTS_BACK = /^(?:It|Its|They|Their|He|His|She|Her|This|These|That|Those)\b/;

const sentencesOfSource = remembered((source) => {
  const spans = sentences(source).flatMap((span) => pieces(source, span, SENTENCE_TOKENS));
  return spans.flatMap((span, position) => {
    const text = tableRow(source, spans, position) ?? plain(textAt(source, span));
    const keys = keysOf([...words(text), ...words(textAt(source, span))]);
    return text ? [{ ...span, text, keys, tokens: estimateTokens(text) }] : [];
  });
});

/** A source that is only "Yes." or a name, as a reference can be, means nothing without its question. */
function readWithQuestion(source: string, question: string | undefined): ReturnType<typeof sentencesOfSource> {
  const found = sentencesOfSource(source);
  const [claim] = question && found.length === 1 ? statements(source, question).claims : [];
  if (!claim || (claim.text === claim.own && words(source).length > 1 && !claim.denied)) return found;
  const text = claim.denied ? `It is not true that ${claim.text}` : claim.text;
  return found.map((one) => ({ ...one, text, keys: keysOf(words(text)), tokens: estimateTokens(text) }));
}

/** The words of a claim that a source would have to account for. */
export const factWords = (text: string): Word[] => meaningfulWords(text).filter((word) => !SOURCE_WORDS.has(word.text));

/** The sentences of a row's sources, searchable by their rare words. */
export class SourceIndex {
  readonly sentences: SourceSentence[];
  /** In how many sentences each word stands. */
  private readonly counts = new Map<string, number>();
  readonly keys: ReadonlySet<string>;
  readonly isShort: boolean;

  constructor(sources: readonly string[], question?: string) {
    this.sentences = sources.flatMap((source, index) =>
      readWithQuestion(source, question).map((found) => ({ ...found, index })),
    );
    for (const { keys } of this.sentences)
      for (const key of keys) this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
    this.keys = new Set(this.counts.keys());
    this.isShort = sum(this.sentences.map(({ tokens }) => tokens)) <= SHORT_SOURCE_TOKENS;
  }

  weight(word: Word): number {
    return Math.log(1 + (this.sentences.length + 1) / (this.counts.get(word.key) ?? 1));
  }

  /** The weighted share of `wanted` that is among `keys`. */
  cover(wanted: readonly Word[], keys: ReadonlySet<string>): number {
    const total = sum(wanted.map((word) => this.weight(word)));
    return total && sum(wanted.map((word) => (isAmong(word, keys) ? this.weight(word) : 0))) / total;
  }

  /** The few sentences that together cover most of the claim, best first. */
  closest(claim: string): SourceSentence[] {
    if (!this.sentences.length) return [];
    const all = factWords(claim);
    const total = sum(all.map((word) => this.weight(word)));
    const chosen: SourceSentence[] = [];
    let wanted = all;
    while (chosen.length < MAX_SENTENCES) {
      const gain = ({ keys }: SourceSentence): number =>
        sum(wanted.map((word) => (isAmong(word, keys) ? this.weight(word) : 0))) / (total || 1);
      // Among equals, the sentence that is more about the claim as a whole, and then the shorter one.
      const next = best(
        this.sentences,
        (one) => gain(one) + 0.2 * this.cover(all, one.keys) - one.tokens / 5000 - Number(chosen.includes(one)),
      );
      const fits = next.tokens + sum(chosen.map(({ tokens }) => tokens)) <= PREMISE_TOKENS;
      if (chosen.length && (gain(next) < MIN_GAIN || !fits)) break;
      chosen.push(next);
      wanted = wanted.filter((word) => !isAmong(word, next.keys));
    }
    return chosen;
  }

  /** The chosen sentences in their own order, with the one before where the best of them leans on it. */
  premise(chosen: readonly SourceSentence[]): string {
    const [first] = chosen;
    const before = first && POINTS_BACK.test(first.text) && this.sentences[this.sentences.indexOf(first) - 1];
    const leanedOn = before && before.index === first.index && chosen.length <= 2 ? before : undefined;
    return this.sentences
      .filter((one) => this.isShort || one === leanedOn || chosen.includes(one))
      .map(({ text }) => text)
      .join(' ');
  }

  /** Where to point a reader: the closest sentences that have a word in common with the claim. */
  spansFor(claim: string, chosen = this.closest(claim)): SourceSpan[] {
    const wanted = factWords(claim);
    return chosen
      .filter(({ keys }) => this.cover(wanted, keys) > 0)
      .map(({ index, start, end }) => ({ index, start, end }));
  }
}
