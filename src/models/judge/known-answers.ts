import { CellFailure } from '../../core/errors';
import { argmax, at } from '../../core/lists';
import { logit } from '../../core/numbers';
import type { Judge } from '../../core/ports';
import { quoted } from '../../core/quoting';
import type { TokenJudge } from './token-judge';

/** Longer than a cache page and of no round length, so that a rollback ends in the middle of one. */
const PREFIX = `${quoted('source', 'The ferry to Orsay leaves at nine and takes forty minutes. Bicycles travel free. Dogs are not allowed on board.')}Does the source support a statement? Reply Yes or No.\n`;
const LABELS = ['Yes', 'No'];
const STATEMENTS = [
  ['There is no charge for a bicycle.', 'Yes'],
  ['The crossing takes three hours.', 'No'],
  ['The ferry departs at nine.', 'Yes'],
  ['Passengers may bring their dogs.', 'No'],
] as const;
const QUESTIONS = STATEMENTS.map(([statement]) => quoted('statement', statement));
/** In log odds. Sixteen-bit arithmetic alone moves them by a few hundredths. */
const TOLERANCE = 0.25;

/** A warning, if the judge gets any of four plain questions wrong. */
export async function knownAnswerWarning(judge: Judge): Promise<string | undefined> {
  const replies = await judge.choose(PREFIX, QUESTIONS, LABELS).catch((error: unknown) => {
    if (error instanceof CellFailure) return [];
    throw error;
  });
  const right = replies.filter((labels, index) => LABELS[argmax(labels)] === at(STATEMENTS, index)[1]).length;
  if (right === STATEMENTS.length) return undefined;
  return `The judge got only ${right} of ${STATEMENTS.length} easy test questions right on this device. Do not rely on its scores.`;
}

/** How far the log odds of an answer after a rollback lie from those after a fresh read. */
export async function rollbackGap(judge: TokenJudge): Promise<number> {
  const oddsOfLast = async (questions: string[]): Promise<number> => {
    judge.forget();
    return logit(at(at(await judge.choose(PREFIX, questions, LABELS), questions.length - 1), 0));
  };
  // The second statement is the one that a weak judge is least sure of, so a fault shows most.
  return Math.abs((await oddsOfLast(QUESTIONS.slice(0, 2))) - (await oddsOfLast(QUESTIONS.slice(1, 2))));
}

export const rollsBackExactly = (judge: TokenJudge): Promise<boolean> =>
  rollbackGap(judge).then(
    (gap) => gap < TOLERANCE,
    () => false,
  );
