import { CellFailure, Halt } from '../../core/errors';
import { at, inTurn } from '../../core/lists';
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
/** In logits. Sixteen-bit arithmetic alone moves them by a few hundredths. */
const TOLERANCE_LOGITS = 0.25;

/** Questions with no right answer, on which two models seldom have the same odds. */
const OPINIONS = [
  ['best season', 'A spring, B summer, C autumn, D winter'],
  ['nicest pet', 'A a cat, B a dog, C a fish, D a parrot'],
  ['finest tree', 'A elm, B ash, C beech, D birch'],
  ['luckiest number', 'A 41, B 26, C 58, D 93'],
  ['best name for a boat', 'A Heron, B Petrel, C Tern, D Plover'],
  ['prettiest colour', 'A ochre, B mauve, C russet, D olive'],
  ['tastiest fruit', 'A plum, B pear, C fig, D apricot'],
  ['best day for a walk', 'A Monday, B Tuesday, C Wednesday, D Thursday'],
  ['friendliest letter', 'A K, B R, C T, D N'],
  ['best made-up word', 'A flim, B dorp, C zant, D welk'],
].map(([best, choices]) => `Which is the ${best}? Reply with one letter: ${choices}.`);
/** Odds say far more of a model than its choices do. */
const OPINIONS_WITH_ODDS = 2;
const LETTERS = ['A', 'B', 'C', 'D'];

/** All zeros where the judge gives no verdict. A server's own fault says nothing of its model, and stops the run. */
async function oddsOrZeros(judge: Judge, prefix: string, question: string, labels: string[]): Promise<number[]> {
  try {
    return at(await judge.choose(prefix, [question], labels), 0);
  } catch (error) {
    if (!(error instanceof CellFailure)) throw error;
    if (error.cause === 'server_error') throw new Halt(error.message);
    return labels.map(() => 0);
  }
}

/** The judge's odds on four plain questions, and a warning if it gets any wrong. */
export async function knownAnswers(judge: Judge): Promise<{ odds: number[]; warning?: string }> {
  const replies = await inTurn(QUESTIONS, (question) => oddsOrZeros(judge, PREFIX, question, LABELS));
  const right = replies.filter((labels, index) => at(labels, LABELS.indexOf(at(STATEMENTS, index)[1])) > 0.5).length;
  const warning = `The judge got only ${right} of ${STATEMENTS.length} easy test questions right. Do not rely on its scores.`;
  return { odds: replies.flat(), ...(right < STATEMENTS.length && { warning }) };
}

export const opinionsOf = async (judge: Judge, givesOdds: boolean): Promise<number[]> =>
  (
    await inTurn(givesOdds ? OPINIONS.slice(0, OPINIONS_WITH_ODDS) : OPINIONS, (question) =>
      oddsOrZeros(judge, '', question, LETTERS),
    )
  ).flat();

/**
 * Whether the logits after a rollback are those of a fresh read. Probabilities would not do, since a confident judge's
 * round to 0 either way. The prefix is longer than one slice, so that the step that joins slices is tried too.
 */
export async function rollsBackExactly(judge: TokenJudge): Promise<boolean> {
  if (judge.isRecurrent) return false;
  await judge.logits(PREFIX, at(QUESTIONS, 0));
  const prefix = 'The tide turns twice a day. '.repeat(Math.ceil(judge.sliceTokens / 6)) + PREFIX;
  try {
    judge.forget();
    const fresh = (await judge.logits(prefix, at(QUESTIONS, 1))).slice();
    await judge.logits(prefix, at(QUESTIONS, 0));
    const rolledBack = await judge.logits(prefix, at(QUESTIONS, 1));
    const likely = fresh.reduce((most, logit) => Math.max(most, logit), -Infinity) - 10;
    return fresh.every((logit, token) => logit < likely || Math.abs(logit - at(rolledBack, token)) < TOLERANCE_LOGITS);
  } catch {
    return false;
  } finally {
    judge.forget();
  }
}
