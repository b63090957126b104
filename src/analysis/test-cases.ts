// Help in writing a test set: what a right answer can start from, and which questions are there twice.
import { evidenceOf, type Evidence } from '../core/evidence';
import { grouped } from '../core/lists';
import type { Sample } from '../core/sample';
import type { Cells } from '../core/score';
import { askedKey, type TestCase } from '../core/test-set';
import { plain } from '../text/structure/plain';
import { withoutReasoning } from '../text/structure/reasoning';
import { inFull, sourceSegments } from '../text/structure/segments';
import { keysOf, meaningfulWords, wordCover } from '../text/wording/words';
import type { Judgement } from './verdict';

export const REFUSAL = 'I do not have that information.';
const MOST_STARTS = 3;
/** Two questions are alike if each has this share of the other's meaningful words. */
const ALIKE_SHARE = 0.75;

/** A text from which a right answer can start. `passage` is the one that it stands in. */
export interface Start {
  label: string;
  text: string;
  passage?: string;
}

export interface Source {
  label: string;
  passage: string;
  sentences: (Start & { start: number; end: number })[];
}

const evidenceIn = (cells: Cells): Evidence[] =>
  Object.values(cells).flatMap(({ score }) => (score.status === 'scored' ? score.evidence : []));

function sourceOf(label: string, passage: string): Source {
  const told = sourceSegments(passage).filter(({ introduces }) => !introduces);
  const sentences = told.map(({ start, end, lead, own }) => ({
    label,
    passage,
    start,
    end,
    text: inFull({ lead, own }),
  }));
  return { label, passage, sentences };
}

/** The passages that the search missed, where the documents showed one, and then the row's own. A tool's result is not searched for. */
export function sourcesOf({ contexts = [], tool_calls = [] }: Sample, cells: Cells): Source[] {
  const missed = evidenceOf(evidenceIn(cells), 'document').filter(({ answers }) => answers);
  const own = contexts.flatMap((passage, index) =>
    tool_calls.some(({ result }) => result === passage) ? [] : sourceOf(`Passage ${index + 1}`, passage),
  );
  return [...missed.map(({ name, text }) => sourceOf(`Missed, in ${name}`, text)), ...own];
}

/** The likeliest beginnings of a right answer, by what went wrong. Without a judgement, only the question's words count. */
export function startsFor(sample: Sample, cells: Cells, sources: readonly Source[], judgement?: Judgement): Start[] {
  const { question = '', answer, contexts = [] } = sample;
  const evidence = evidenceIn(cells);
  const sentences = sources.flatMap((source) => source.sentences);
  const around = (passage: string | undefined, offset: number): Start[] =>
    sentences.filter((one) => one.passage === passage && offset < one.end).slice(0, 1);
  const missed = evidenceOf(evidence, 'document').flatMap(({ text, best, answers }) =>
    answers ? around(text, best?.start ?? 0) : [],
  );
  const cited = evidenceOf(evidence, 'claim')
    .filter(({ at, verdict }) => at.field === 'answer' && verdict !== 'not_mentioned')
    .sort((a, b) => a.probability - b.probability)
    .flatMap(({ sources: [place] }) => (place?.field === 'contexts' ? around(contexts[place.index], place.start) : []));
  const closest = sentences
    .map((sentence) => ({ sentence, cover: wordCover(question, sentence.text) }))
    .filter(({ cover }) => cover > 0)
    .sort((a, b) => b.cover - a.cover)
    .map(({ sentence }) => sentence);
  const refusal = { label: 'A refusal', text: REFUSAL };
  if (judgement?.cause === 'documents') return [refusal];
  if (judgement?.cause === 'retrieval') return missed;
  if (judgement?.possibleCauses) return [refusal];
  const own =
    answer && judgement?.verdict === 'passed' ? [{ label: 'Its answer', text: plain(withoutReasoning(answer)) }] : [];
  return [...new Set([...own, ...closest.slice(0, 1), ...cited, ...closest])].slice(0, MOST_STARTS);
}

/** The cases whose question has much the same words as this one. */
export const alikeCases = ({ id, question }: TestCase, cases: readonly TestCase[]): TestCase[] =>
  cases.filter(
    (other) =>
      other.id !== id &&
      Math.min(wordCover(question, other.question), wordCover(other.question, question)) >= ALIKE_SHARE,
  );

/** By the id of each case that repeats an earlier one: that one's id, and whether only their meaningful words are the same. */
export function duplicatesIn(cases: readonly TestCase[]): Map<string, { of: string; isExact: boolean }> {
  const wordsKey = (one: TestCase): string => {
    const words = [...keysOf(meaningfulWords(one.question))].sort().join(' ');
    return askedKey({ ...one, question: words || one.question });
  };
  const repeats = (keyOf: (one: TestCase) => string, isExact: boolean) =>
    [...grouped(cases, keyOf).values()].flatMap(([first, ...later]) =>
      later.map(({ id }) => [id, { of: first?.id ?? '', isExact }] as const),
    );
  return new Map([...repeats(wordsKey, false), ...repeats(askedKey, true)]);
}
