// Writes a lesson as tokens, with the app's own code, so that the models train on exactly what they will read.
import { hintedQuestion, hintedSentence, windowsOf } from '../../src/checking/page';
import { factWords, SourceIndex } from '../../src/checking/source-index';
import { isBare } from '../../src/checking/statements';
import { overlaps } from '../../src/core/evidence';
import { best } from '../../src/core/lists';
import { HINTS, ROLES } from '../../src/core/ports';
import { hintedTokens, windowTokens, type Tokenizer } from '../../src/models/encoders/tokenizer';
import type { Lesson, Reply, Sentence } from './lesson';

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

/** One line of the files that train.py reads. */
export function encoded({ sources, replies }: Lesson, tokenizer: Tokenizer) {
  const isReference = sources.length === 1 && isBare(sources.join());
  const index = new SourceIndex(sources, isReference ? replies[0]?.question : undefined);
  const lines = windowsOf(index);
  return {
    windows: (lines.length ? lines : [[]]).map((window, position) => {
      const [tokens, first] = [windowTokens(window, tokenizer), lines.slice(0, position).flat().length];
      return { ids: tokens.map(({ id }) => id), lines: tokens.map(({ line }) => (line < 0 ? line : first + line)) };
    }),
    replies: replies.map((reply) => {
      const asked = hintedTokens(hintedQuestion(reply.question, index), tokenizer);
      return {
        question: { ids: asked.map(({ id }) => id), hints: asked.map(({ hint }) => hint) },
        sentences: reply.sentences.map((sentence) => encodedSentence(sentence, reply, index, tokenizer)),
      };
    }),
  };
}
