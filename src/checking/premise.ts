// What the trained models read. Training writes its examples with these functions, so a change here calls for training again.
import type { Claim, Pair } from '../core/ports';
import { tidied } from '../text/structure/plain';
import { inFull } from '../text/structure/segments';
import { estimateTokens, lastTokens } from '../text/token-budget';
import { figuresOf, type Figure } from '../values/figures';
import { factWords, type SourceIndex, type SourceSentence } from './source-index';

/** Estimated tokens of source: for the first reading of a claim, and for a second where the first finds no support. */
export const SOURCE_TOKENS = { first: 200, second: 440 };
const QUESTION_TOKENS = 80;
const SORTING_QUESTION_TOKENS = 40;
/** A shorter lead-in is said again for each item; a longer one once. */
const REPEATED_LEAD_TOKENS = 12;

/** How much a sentence's place among the excerpts owes to each thing. */
const WEIGHT = { claim: 1, context: 0.35, before: 0.3, after: 0.2, samePassage: 0.03 };

/** The closest sentences, then as many as fit of those that bear on the claim, the question or their neighbours. */
function excerpts(claim: Claim, index: SourceIndex, closest: SourceSentence[], question: string, budget: number) {
  const [facts, context] = [factWords(claim.text), factWords(`${question} ${claim.before ?? ''}`)];
  const covers = index.sentences.map(({ keys }) => index.cover(facts, keys));
  const ranked = index.sentences
    .map((sentence, position) => {
      const lent = (step: number): number => {
        const neighbour = index.sentences[position + step];
        if (neighbour?.index !== sentence.index) return 0;
        return neighbour === closest[0] ? 1 : (covers[position + step] ?? 0);
      };
      const score =
        WEIGHT.claim * (covers[position] ?? 0) +
        WEIGHT.context * index.cover(context, sentence.keys) +
        WEIGHT.before * lent(1) +
        WEIGHT.after * lent(-1) +
        WEIGHT.samePassage * Number(sentence.index === closest[0]?.index);
      return { sentence, score };
    })
    .sort((a, b) => b.score - a.score);
  const chosen = new Set<SourceSentence>();
  let room = budget;
  for (const sentence of [...closest, ...ranked.map((one) => one.sentence)]) {
    const cost = sentence.tokens - estimateTokens(sentence.heading ?? '');
    if (chosen.has(sentence) || (chosen.size && cost > room)) continue;
    chosen.add(sentence);
    room -= cost;
  }
  return chosen;
}

/** The chosen sentences in their own order, with a mark wherever text is left out or another passage begins. */
function writtenOut(index: SourceIndex, chosen: ReadonlySet<SourceSentence>): string {
  let [text, last]: [string, SourceSentence | undefined] = ['', undefined];
  for (const [position, sentence] of index.sentences.entries()) {
    if (!chosen.has(sentence)) continue;
    const previous = last?.index === sentence.index ? last : undefined;
    const isNext = previous !== undefined && previous === index.sentences[position - 1];
    const isLeadSaid = isNext && previous.lead === sentence.lead;
    const line = inFull({
      heading: previous?.heading === sentence.heading ? undefined : sentence.heading,
      lead: isLeadSaid && estimateTokens(sentence.lead ?? '') > REPEATED_LEAD_TOKENS ? undefined : sentence.lead,
      own: sentence.own,
    });
    text += `${!last ? '' : isNext ? ' ' : previous ? ' … ' : ' | '}${line}${/\p{P}$/u.test(line) ? '' : '.'}`;
    last = sentence;
  }
  return text;
}

/** Encoders cannot calculate, so they are told what arithmetic found, and judge whether it fits. */
function figureNotes(figures: readonly Figure[]): string {
  const worked = figures.flatMap(({ standing, working, sameRate }) =>
    standing === 'derived' || standing === 'converted' ? (sameRate ?? working ?? []) : [],
  );
  const unfound = figures.filter(isUnexplained).map(({ text }) => text);
  return [worked.length && `Note: ${worked.join('; ')}.`, unfound.length && `Not found: ${unfound.join('; ')}.`]
    .filter(Boolean)
    .join(' ');
}

export const isUnexplained = ({ standing }: Figure): boolean =>
  standing === 'missing' || standing === 'other_unit' || standing === 'wrong_sum';

/** A claim with all that is read beside it. */
export interface Presented extends Pair {
  /** The source sentences closest to the claim, best first. */
  closest: SourceSentence[];
  excerpt: string;
  /** Whether the excerpt is all of the sources. */
  isWhole: boolean;
  figures: Figure[];
}

export function present(claim: Claim, index: SourceIndex, question = '', budget = SOURCE_TOKENS.first): Presented {
  const asked = lastTokens(tidied(question), QUESTION_TOKENS);
  const closest = index.closest(claim.text);
  const chosen = excerpts(claim, index, closest, asked, budget);
  const excerpt = writtenOut(index, chosen);
  const figures = figuresOf(claim.text, { near: excerpt, all: index.passages, question: asked, earlier: claim.before });
  const parts = [
    excerpt,
    figureNotes(figures),
    asked && `Question: ${asked}`,
    claim.before && `Answer so far: ${claim.before}`,
  ];
  const premise = parts.filter(Boolean).join(' ');
  return {
    premise,
    hypothesis: claim.text,
    closest,
    excerpt,
    isWhole: chosen.size === index.sentences.length,
    figures,
  };
}

export const pairToSort = (sentence: string, question = ''): Pair => ({
  premise: `Message: ${lastTokens(tidied(question), SORTING_QUESTION_TOKENS)}`,
  hypothesis: sentence,
});
