// Writes a lesson as tokens, with the app's own code, so that the models train on exactly what they will read.
import { hintedQuestion, hintedSentence, windowsOf } from '../../src/checking/page';
import { answerPage, searchPage } from '../../src/checking/question-pages';
import { factWords, SourceIndex } from '../../src/checking/source-index';
import { isBare, segmentsToCheck } from '../../src/checking/statements';
import { overlaps } from '../../src/core/evidence';
import { at, best } from '../../src/core/lists';
import { FINDINGS, HINTS, ROLES, type HintedText } from '../../src/core/ports';
import { hintedTokens, windowTokens, type Tokenizer } from '../../src/models/encoders/tokenizer';
import { inFull } from '../../src/text/structure/segments';
import type { Lesson, Query, Reply, Sentence } from './lesson';

const UNKNOWN = -1;
/** A line is taken to back a true sentence if it has this share of its rare words. */
const BACKING_COVER = 0.4;

const known = (label: boolean | undefined): number => (label === undefined ? UNKNOWN : Number(label));

function backingLine({ truth }: Sentence, { needs }: Reply, index: SourceIndex): number {
  const lines = index.sentences.filter((line) => !needs || needs.includes(line.index));
  if (!truth || !lines.length) return UNKNOWN;
  const facts = factWords(truth);
  const line = best(lines, ({ keys }) => index.cover(facts, keys));
  return index.cover(facts, line.keys) >= BACKING_COVER ? index.sentences.indexOf(line) : UNKNOWN;
}

function encodedSentence(sentence: Sentence, reply: Reply, index: SourceIndex, tokenizer: Tokenizer) {
  const { text, after, role, supported, contradicted } = sentence;
  const earlier = [after?.after?.text, after?.text].filter(Boolean).join(' ');
  const tokens = hintedTokens(hintedSentence(text, earlier, index, reply.question), tokenizer);
  const faults = supported ? [] : sentence.faults;
  return {
    ids: tokens.map(({ id }) => id),
    hints: tokens.map(({ hint }) => hint),
    faults: tokens.map((token) =>
      faults && HINTS[token.hint] !== 'working' ? Number(faults.some((span) => overlaps(span, token))) : UNKNOWN,
    ),
    after: after ? reply.sentences.indexOf(after) : UNKNOWN,
    role: role ? ROLES.indexOf(role) : UNKNOWN,
    supported: known(supported),
    contradicted: supported === false ? known(contradicted) : UNKNOWN,
    backing: backingLine(sentence, reply, index),
  };
}

function encodedText(text: HintedText, tokenizer: Tokenizer) {
  const tokens = hintedTokens(text, tokenizer);
  return { ids: tokens.map(({ id }) => id), hints: tokens.map(({ hint }) => hint) };
}

/** `sourceOf` gives the source of each window. */
function encodedQuery(
  { asked, view, answer, findings }: Query,
  sources: string[],
  sourceOf: number[],
  tokenizer: Tokenizer,
) {
  const page =
    answer === undefined
      ? searchPage(asked, new SourceIndex(view.map((source) => at(sources, source))))
      : answerPage(asked, segmentsToCheck(answer).map(inFull));
  return {
    question: encodedText(page.question, tokenizer),
    sentences: page.sentences.map((sentence, position) => ({
      ...encodedText(sentence, tokenizer),
      after: position - 1,
    })),
    unseen: sourceOf.flatMap((source, window) => (view.includes(source) ? [] : [window])),
    findings: FINDINGS.map((finding) => known(findings[finding])),
  };
}

/** One line of the files that train.py reads. */
export function encoded({ sources, replies, queries = [] }: Lesson, tokenizer: Tokenizer) {
  const isReference = sources.length === 1 && isBare(sources.join());
  const index = new SourceIndex(sources, isReference ? replies[0]?.question : undefined);
  const lines = windowsOf(index);
  const firstLine = (window: number): number => lines.slice(0, window).flat().length;
  const sourceOf = lines.map((_, window) => at(index.sentences, firstLine(window)).index);
  return {
    windows: (lines.length ? lines : [[]]).map((window, position) => {
      const [tokens, first] = [windowTokens(window, tokenizer), firstLine(position)];
      return { ids: tokens.map(({ id }) => id), lines: tokens.map(({ line }) => (line < 0 ? line : first + line)) };
    }),
    replies: [
      ...replies.map((reply) => ({
        question: encodedText(hintedQuestion(reply.question, index), tokenizer),
        sentences: reply.sentences.map((sentence) => encodedSentence(sentence, reply, index, tokenizer)),
      })),
      ...queries
        .map((query) => encodedQuery(query, sources, sourceOf, tokenizer))
        .filter(({ sentences }) => sentences.length),
    ],
  };
}
