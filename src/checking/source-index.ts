import { best, sum } from '../core/lists';
import { remembered } from '../core/memo';
import type { SourceSpan } from '../core/ports';
import { cutToSize } from '../text/structure/segment-size';
import { inFull, sourceSegments, type Segment } from '../text/structure/segments';
import { toolResultSegments } from '../text/structure/tool-results';
import { SOURCE_WORDS } from '../text/wording/vocabulary';
import { estimateTokens } from '../text/token-budget';
import { isAmong, keysOf, meaningfulWords, words, type Word } from '../text/wording/words';
import { afterQuestion, isBare } from './statements';

export interface SourceSentence extends SourceSpan, Pick<Segment, 'own' | 'heading' | 'lead'> {
  /** With its heading and lead. */
  text: string;
  keys: Set<string>;
  tokens: number;
}

const SENTENCE_TOKENS = 90;
const MAX_SENTENCES = 4;
const CLOSEST_TOKENS = 170;
/** A further sentence must cover this much of the claim's weight to count as close. */
const MIN_GAIN = 0.05;

function indexed(segment: Segment): Omit<SourceSentence, 'index'> {
  const [{ start, end, own, heading, lead }, text] = [segment, inFull(segment)];
  return { start, end, own, heading, lead, text, keys: keysOf(words(text)), tokens: estimateTokens(text) };
}

const sentencesOfSource = remembered((source) => {
  const segments = toolResultSegments(source) ?? sourceSegments(source);
  const repeated = new Set(segments.flatMap(({ borrowed = [] }) => borrowed.map(({ start }) => start)));
  return segments
    .filter(({ introduces, start }) => !introduces || !repeated.has(start))
    .flatMap((segment) => cutToSize(source, segment, SENTENCE_TOKENS))
    .map(indexed);
});

/** A source that opens with a bare "Yes." or is only a name, as a reference can be, means nothing without its question. */
function readWithQuestion(source: string, question: string | undefined): ReturnType<typeof sentencesOfSource> {
  const [first, ...rest] = sentencesOfSource(source);
  if (!first) return [];
  const leans = question && rest.length <= 2 && isBare(first.text);
  return [leans ? indexed({ ...first, own: afterQuestion(question, first.own) }) : first, ...rest];
}

/** The words of a claim that a source would have to account for. */
export const factWords = (text: string): Word[] => meaningfulWords(text).filter((word) => !SOURCE_WORDS.has(word.text));

/** The sentences of a row's sources, searchable by their rare words. */
export class SourceIndex {
  readonly sentences: SourceSentence[];
  /** In how many sentences each word stands. */
  private readonly counts = new Map<string, number>();
  readonly keys: ReadonlySet<string>;
  /** Each source as it reads. */
  readonly passages: string[];

  constructor(sources: readonly string[], question?: string) {
    const read = sources.map((source) => readWithQuestion(source, question));
    this.sentences = read.flatMap((found, index) => found.map((sentence) => ({ ...sentence, index })));
    this.passages = read.map((found) => found.map(({ text }) => text).join('\n'));
    for (const { keys } of this.sentences)
      for (const key of keys) this.counts.set(key, (this.counts.get(key) ?? 0) + 1);
    this.keys = new Set(this.counts.keys());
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
      const fits = next.tokens + sum(chosen.map(({ tokens }) => tokens)) <= CLOSEST_TOKENS;
      if (chosen.length && (gain(next) < MIN_GAIN || !fits)) break;
      chosen.push(next);
      wanted = wanted.filter((word) => !isAmong(word, next.keys));
    }
    return chosen;
  }

  /** Where to point a reader: the closest sentences that have a word in common with the claim. */
  spansFor(claim: string): SourceSpan[] {
    const wanted = factWords(claim);
    return this.closest(claim)
      .filter(({ keys }) => this.cover(wanted, keys) > 0)
      .map(({ index, start, end }) => ({ index, start, end }));
  }
}
