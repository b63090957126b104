import { predict, type Logistic, type Signals } from '../../checking/logistic';
import { wordingOf } from '../../checking/quick-checker';
import { contradictionOf, readSentences, type Reading } from '../../checking/readings';
import { factWords, SourceIndex } from '../../checking/source-index';
import { statements } from '../../checking/statements';
import { argmax, at, best, mean, share } from '../../core/lists';
import { sigmoid } from '../../core/numbers';
import type { Claim, Ports } from '../../core/ports';
import { plain } from '../../text/structure/plain';
import { isAmong, keysOf, words, type Word } from '../../text/wording/words';
import { isBound } from '../../values/bounds';
import { sameValue, valuesIn, type Value } from '../../values/read';
import { hasOtherSign } from '../../values/signs';
import { similarities } from '../shared/similarity';

/** Accents are often left out of names. */
const bare = (text: string): string =>
  plain(text)
    .normalize('NFKD')
    .replace(/(?<=[a-z])\p{M}+/giu, '')
    .normalize('NFC');

function letterPairs(text: string): string[] {
  const letters = text.toLowerCase().match(/[\p{L}\p{N}]/gu) ?? [];
  return letters.slice(1).map((letter, index) => `${letters[index]}${letter}`);
}

/** The share of the pairs of letters in `text` that `other` has. */
function letterCover(text: string, other: string): number {
  const known = new Set(letterPairs(other));
  return share(letterPairs(text), (pair) => known.has(pair), 1);
}

/** The words of a text that the question did not give away; all of them if that leaves none. */
function newsIn(text: string, question: string): Word[] {
  const asked = keysOf(words(question));
  const facts = factWords(text);
  return [facts.filter((word) => !isAmong(word, asked)), facts].find((found) => found.length) ?? words(text);
}

function overlapSignals(question: string, answer: string, reference: string): Signals {
  const [said, wanted] = [newsIn(answer, question), newsIn(reference, question)];
  const [inAnswer, inReference] = [keysOf(words(answer)), keysOf(words(reference))];
  const recall = share(wanted, (word) => isAmong(word, inAnswer));
  const precision = share(said, (word) => isAmong(word, inReference));
  const lacksNumber = wanted.some((word) => word.kind === 'number' && !isAmong(word, inAnswer));
  const addsNumber = said.some((word) => word.kind === 'number' && !isAmong(word, inReference));
  return {
    recall,
    precision,
    holdsReference: Number(recall === 1),
    withinReference: Number(precision === 1),
    sharesWord: Number(recall > 0),
    lacksNumber: Number(lacksNumber),
    otherNumber: Number(lacksNumber && addsNumber),
    letterRecall: letterCover(reference, answer),
    letterPrecision: letterCover(answer, reference),
    answerLength: Math.log1p(Math.min(said.length, 30)),
    referenceLength: Math.log1p(Math.min(wanted.length, 8)),
  };
}

function entailmentSignals(prefix: string, readings: Reading[]): Signals {
  const of = (measure: (reading: Reading) => number): number => (readings.length ? mean(readings.map(measure)) : 0);
  return {
    [`${prefix}Odds`]: of(({ signals }) => signals.odds ?? 0),
    [`${prefix}Entailed`]: of(({ odds }) => sigmoid(odds)),
    [`${prefix}Contradicted`]: of(contradictionOf),
  };
}

/** Whether the answer has none of the amounts that the reference adds to the question, but another of their kind. */
function givesOtherAmount(question: string, answer: string, reference: string): boolean {
  const [asked = [], said = [], stated = []] = [question, answer, reference].map((text) => valuesIn(plain(text)));
  const wanted = stated.filter((value) => value.unit && !value.doubtful && !asked.some((one) => sameValue(one, value)));
  const isOfKind = said.some(
    ({ unit, doubtful }) => !doubtful && wanted.some((value) => value.unit?.dimension === unit?.dimension),
  );
  return isOfKind && !wanted.some((value) => said.some((one) => sameValue(one, value)));
}

/** Whether the answer has the reference's figure only as a bound, or with the other sign. */
function bendsFigure(answer: string, reference: string): boolean {
  const [said, stated] = [plain(answer), plain(reference)];
  const values = valuesIn(said);
  return valuesIn(stated).some((wanted) => {
    const isKept = (value: Value): boolean =>
      sameValue(value, wanted) && (isBound(stated, wanted) || !isBound(said, value));
    const isBent = (value: Value): boolean => sameValue(value, wanted) || hasOtherSign([said, value], [stated, wanted]);
    return !values.some(isKept) && values.some(isBent);
  });
}

/** People forgive a near miss in trivia, so a fit to their verdicts would pass the wrong price. */
const MOST_WITH_OTHER_AMOUNT = 0.3;

export const matchProbability = (signals: Signals, model: Logistic): number =>
  predict(model, signals) * (signals.otherAmount ? MOST_WITH_OTHER_AMOUNT : 1);

const VERDICT = /^(?:yes|no)(?=[,.;:!]|$)/i;

/** A bare "No." is right if the reference opens with one; it need not repeat the reference's reasons. */
const asBareAs = (answer: string, reference: string): string =>
  /^\s*(?:yes|no)[.!]?$/i.test(answer) ? (VERDICT.exec(reference)?.[0] ?? reference) : reference;

/** How the answer stands to the reference that is most like it. */
export async function matchSignals(
  question: string,
  answer: string,
  written: string[],
  { embedder, entailer, sorter }: Pick<Ports, 'embedder' | 'entailer' | 'sorter'>,
): Promise<{ index: number; signals: Signals }> {
  const references = written.map((text) => asBareAs(answer, text));
  const cosines = await similarities(embedder, answer, references);
  const overlaps = references.map((reference) => overlapSignals(bare(question), bare(answer), bare(reference)));
  const index = argmax(
    overlaps.map(({ recall = 0, letterRecall = 0 }, position) => recall + letterRecall + at(cosines, position)),
  );
  const reference = at(references, index);
  const claimsOf = async (text: string): Promise<Claim[]> => (await statements(text, question, sorter)).claims;
  const readAgainst = (claims: Claim[], source: string): Promise<Reading[]> =>
    readSentences(
      claims.map((claim) => wordingOf(claim, question)),
      new SourceIndex([source], question),
      question,
      entailer,
    );
  const said = await claimsOf(answer);
  const closest = said.length ? [best(said, ({ text }) => letterCover(reference, text))] : [];
  const signals = {
    ...at(overlaps, index),
    cosine: at(cosines, index),
    otherAmount: Number(
      references.every((text) => givesOtherAmount(question, answer, text) || bendsFigure(answer, text)),
    ),
    ...entailmentSignals('reference', await readAgainst(await claimsOf(reference), answer)),
    ...entailmentSignals('answer', await readAgainst(closest, reference)),
  };
  return { index, signals };
}
