import { at } from '../core/lists';
import {
  SENTENCES_IN_VIEW,
  type Checker,
  type CheckerName,
  type Claim,
  type Entailer,
  type MarkedAnswer,
  type Sorter,
  type Statements,
} from '../core/ports';
import { inFull } from '../text/structure/segments';
import { afterFalseClaims, underLeadIn } from './inherited-doubt';
import fitted from './parameters.json';
import { readSentences, roleIn, type Reading } from './readings';
import { SourceIndex } from './source-index';
import { afterQuestion, isBare, segmentsToCheck, settledStatements } from './statements';
import { supportOf } from './support';

/** The model has the question in view, so a bare "Yes." is read without it in front. */
export function wordingOf({ text }: Claim, question = ''): string {
  const opening = afterQuestion(question, '');
  return text.startsWith(opening) ? text.slice(opening.length) : text;
}

/** The one pass over a row: the sentences' roles, and a reading of each claim. */
export async function readAnswer(
  answer: string,
  index: SourceIndex,
  question: string | undefined,
  entailer: Entailer,
): Promise<Statements & { readings: Reading[] }> {
  const segments = segmentsToCheck(answer);
  const all = await readSentences(segments.map(inFull), index, question, entailer);
  const found = settledStatements(answer, segments, all.map(roleIn), question);
  const readingAt = new Map(segments.map(({ start, own }, position) => [`${start} ${own}`, at(all, position)]));
  const leads = new Map(
    segments.flatMap(({ start, introduces }, position) => (introduces ? [[start, at(all, position)] as const] : [])),
  );
  const readings = found.claims.flatMap(({ start, own, borrowed = [] }) => {
    const reading = readingAt.get(`${start} ${own}`);
    return reading ? underLeadIn(reading, leads.get(borrowed.at(-1)?.start ?? -1)) : [];
  });
  return {
    ...found,
    readings: readings.map((reading, position) =>
      afterFalseClaims(reading, readings.slice(Math.max(0, position - SENTENCES_IN_VIEW), position), index),
    ),
  };
}

/** "Absolutely!" says nothing but what follows it, so it earns no tick before a claim that fails. */
function withoutEmptyAssent({ claims, factless, ...rest }: MarkedAnswer): MarkedAnswer {
  const [first, second] = claims;
  const isAssent = first && isBare(first.own) && !first.borrowed?.length && !/\d/.test(first.own);
  if (!isAssent || !second || first.support.probability < 0.5 || second.support.probability >= 0.5)
    return { claims, factless, ...rest };
  return { ...rest, claims: claims.slice(1), factless: [...factless, { start: first.start, end: first.end }] };
}

export function quickChecker(entailer: Entailer, name: CheckerName): Checker {
  const parameters = fitted[name].claims;
  return {
    async mark(answer, sources, question) {
      const index = new SourceIndex(sources, question);
      const { readings, claims, ...rest } = await readAnswer(answer, index, question, entailer);
      const marked = claims.map((claim, position) => ({
        ...claim,
        support: supportOf(claim, at(readings, position), index, `${question} ${answer}`, parameters),
      }));
      return withoutEmptyAssent({ ...rest, claims: marked });
    },
    async check(claims, sources, question) {
      const [index, texts] = [new SourceIndex(sources, question), claims.map((claim) => wordingOf(claim, question))];
      const readings = await readSentences(texts, index, question, entailer);
      const said = [question, ...texts].join(' ');
      return claims.map((claim, position) => supportOf(claim, at(readings, position), index, said, parameters));
    },
  };
}

/** For the metrics that ask only what a text's sentences do, and so need no source read. */
export const modelSorter = (entailer: Entailer): Sorter => ({
  sort: async (sentences, question) =>
    (await readSentences(sentences, new SourceIndex([]), question, entailer)).map(roleIn),
});
