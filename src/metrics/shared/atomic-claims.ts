import { statementOf } from '../../checking/judge-checker';
import { CellFailure } from '../../core/errors';
import { inTurn, unique } from '../../core/lists';
import type { Claim, Judge } from '../../core/ports';
import { quoted } from '../../core/quoting';
import { LEANS_BACK } from '../../text/wording/vocabulary';
import { estimateTokens } from '../../text/token-budget';
import { wordCover, words } from '../../text/wording/words';

const TASK =
  'Break a statement into its separate facts, one a line. Each is a short sentence that names its subject, ' +
  "in the statement's language. Add nothing and drop nothing.\n";
const MAX_FACTS = 8;
const JOINS_FACTS = /[,;，；、]|\b(?:and|but|which|who|while|because)\b/;

/** Writing is what a judge is slowest at, so a sentence that is one self-contained fact already is kept as it is. */
function isAtomic({ text, own }: Claim): boolean {
  if (text !== own) return true;
  const details = words(text).filter(({ kind }) => kind === 'number' || kind === 'name');
  return !LEANS_BACK.test(text) && !JOINS_FACTS.test(text) && details.length < 2;
}

/** A split keeps this share of its sentence's words, and each of its facts has this share from the sentence or near it. */
const FAITHFUL_COVER = 0.5;

/** A small judge may copy the question, drop the statement or run on. The sentence is then checked whole. */
async function factsOf(sentence: Claim, question: string | undefined, judge: Judge): Promise<string[] | undefined> {
  const shape = { kind: 'lines', min: 1, max: MAX_FACTS, maxTokens: 60 + 4 * estimateTokens(sentence.text) } as const;
  const lines = await judge
    .write(`${TASK}${quoted('question', question)}`, statementOf(sentence), shape)
    .catch((error: unknown) => {
      if (error instanceof CellFailure && error.cause === 'bad_reply') return [];
      throw error;
    });
  const near = `${question ?? ''} ${sentence.before ?? ''} ${sentence.text}`;
  const facts = unique(lines).filter((line) => !/[?？]\s*$/.test(line) && wordCover(line, near) >= FAITHFUL_COVER);
  const keepsFigures = (sentence.text.match(/\d+/g) ?? []).every((digits) =>
    facts.some((fact) => fact.includes(digits)),
  );
  return keepsFigures && wordCover(sentence.text, facts.join(' ')) >= FAITHFUL_COVER ? facts : undefined;
}

/** Splits sentences one by one, so that each claim keeps its place in the text and no sentence can be skipped. */
export async function atomicClaims(sentences: Claim[], question: string | undefined, judge: Judge): Promise<Claim[]> {
  const split = await inTurn(sentences, async (sentence) => {
    const facts = isAtomic(sentence) ? undefined : await factsOf(sentence, question, judge);
    return facts?.map((text) => ({ start: sentence.start, end: sentence.end, text, own: text })) ?? [sentence];
  });
  return split.flat();
}
