// What the trained models read. Training writes its examples with these functions, so a change here calls for training again.
import { remembered } from '../core/memo';
import { SENTENCES_IN_VIEW, type Hint, type HintedText, type Page } from '../core/ports';
import { tidied } from '../text/structure/plain';
import { inFull } from '../text/structure/segments';
import { estimateTokens, lastTokens } from '../text/token-budget';
import { isAmong, keysOf, words } from '../text/wording/words';
import { placedAmong } from '../values/bounds';
import { figuresOf, type Figure } from '../values/figures';
import { valuesIn } from '../values/read';
import { misplacedIn } from './misplaced';
import { factWords, type SourceIndex, type SourceSentence } from './source-index';

/** All of these sizes are estimates, which run about a third over the true count. */
const WINDOW_TOKENS = 340;
const QUESTION_TOKENS = 160;
/** A shorter lead-in is said again for each item; a longer one once. */
const REPEATED_LEAD_TOKENS = 12;
/** A passage's first line is taken for its title if it is no longer than this. */
const TITLE_TOKENS = 25;
/** Among more figures than so much text holds, a sum would fit by chance, so only the closest sentences are searched. */
const SUM_SEARCH_TOKENS = 900;

const knownValues = remembered(valuesIn);

function lineOf(sentence: SourceSentence, previous?: SourceSentence): string {
  const isLeadSaid = previous?.lead === sentence.lead && estimateTokens(sentence.lead ?? '') > REPEATED_LEAD_TOKENS;
  const line = inFull({
    heading: previous?.heading === sentence.heading ? undefined : sentence.heading,
    lead: isLeadSaid ? undefined : sentence.lead,
    own: sentence.own,
  });
  return /\p{P}$/u.test(line) ? line : `${line}.`;
}

/** A line for each of the sources' sentences. A window holds part of one passage, and a later part repeats its title. */
export function windowsOf({ sentences }: SourceIndex): string[][] {
  const windows: string[][] = [];
  let [used, title] = [0, ''];
  for (const [position, sentence] of sentences.entries()) {
    const previous = sentences[position - 1];
    const opensPassage = previous?.index !== sentence.index;
    const line = lineOf(sentence, opensPassage ? undefined : previous);
    if (opensPassage) title = !sentence.heading && sentence.tokens <= TITLE_TOKENS ? line : '';
    used += estimateTokens(line);
    if (!opensPassage && used <= WINDOW_TOKENS) windows.at(-1)?.push(line);
    else {
      const opening = opensPassage ? line : `${title} ${lineOf(sentence)}`.trimStart();
      windows.push([opening]);
      used = estimateTokens(opening);
    }
  }
  return windows;
}

/** Encoders cannot calculate, so they are told what arithmetic found, and judge whether it fits. */
function withWorkings({ text, hints }: HintedText, workings: readonly string[]): HintedText {
  if (!workings.length) return { text, hints };
  const whole = `${text} (${workings.join('; ')})`;
  return { text: whole, hints: [...hints, { start: text.length, end: whole.length, hint: 'working' }] };
}

export const askedIn = (question = ''): string => lastTokens(tidied(question), QUESTION_TOKENS);

export function hintedQuestion(question: string | undefined, index: SourceIndex): HintedText {
  const text = askedIn(question);
  const comparisons = text ? placedAmong(text, index.passages.flatMap(knownValues)) : [];
  return withWorkings({ text, hints: [{ start: 0, end: text.length, hint: 'question' }] }, comparisons);
}

function figuresIn(text: string, earlier: string, index: SourceIndex, question?: string): Figure[] {
  if (!knownValues(text).length) return [];
  const [asked, whole] = [askedIn(question), index.passages.join('\n')];
  const closest = (): SourceSentence[] => [...new Set([...index.closest(text), ...index.closest(asked || text)])];
  const isShort = whole.length <= 4 * SUM_SEARCH_TOKENS && estimateTokens(whole) <= SUM_SEARCH_TOKENS;
  const near = isShort ? whole : closest().reduce((lines, sentence) => `${lines}${sentence.text}\n`, '');
  return figuresOf(text, { near, all: index.passages, question: asked, earlier });
}

/** Where else each word of a text stands. */
export function wordHintsOf(text: string, index: SourceIndex, question: string): HintedText['hints'] {
  const asked = keysOf(words(question));
  return factWords(text).map((word) => {
    const hint: Hint = isAmong(word, index.keys) ? 'in_sources' : isAmong(word, asked) ? 'in_question' : 'new_word';
    return { start: word.start, end: word.end, hint };
  });
}

/** A sentence with its hints and workings, and the figures that were found in it. `earlier` is the text just before it. */
export function hintedSentence(
  text: string,
  earlier: string,
  index: SourceIndex,
  question?: string,
): HintedText & { figures: Figure[] } {
  const figures = figuresIn(text, earlier, index, question);
  if (!index.sentences.length) return { text, hints: [], figures };
  const wordHints = wordHintsOf(text, index, askedIn(question));
  const misplaced = figures.length ? misplacedIn(text, `${askedIn(question)} ${earlier}`, index) : [];
  const figureHints = figures.flatMap(({ start, end, standing }) => {
    const isOnlyAsked = wordHints.some((word) => word.hint === 'in_question' && start <= word.start && word.end <= end);
    const isMisplaced = misplaced.some((span) => span.start === start);
    const hint: Hint = standing === 'wrong_sum' ? 'missing' : isMisplaced ? 'misplaced' : standing;
    return standing === 'stated' && isOnlyAsked ? [] : [{ start, end, hint }];
  });
  const workings = figures.flatMap(({ standing, working, sameRate }) =>
    standing === 'derived' || standing === 'converted' ? (sameRate ?? working ?? []) : [],
  );
  return { ...withWorkings({ text, hints: [...wordHints, ...figureHints] }, workings), figures };
}

/** A page of these sentences, and the figures that were found in each. */
export function pageOf(sentences: string[], index: SourceIndex, question?: string): Page & { figures: Figure[][] } {
  const hinted = sentences.map((text, position) => {
    const earlier = sentences.slice(Math.max(0, position - SENTENCES_IN_VIEW), position).join(' ');
    return hintedSentence(text, earlier, index, question);
  });
  return {
    windows: windowsOf(index),
    question: hintedQuestion(question, index),
    sentences: hinted.map(({ text, hints }) => ({ text, hints })),
    figures: hinted.map(({ figures }) => figures),
  };
}
