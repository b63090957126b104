import rates from '../checking/error-rates.json';
import type { Dataset, Setup } from '../core/run';
import { count, percent } from './words';

/** How often a metric's flags are wrong, as far as that has been measured. */
export function reliability(
  id: string,
  { metrics, method }: Setup,
  { foreignShare }: Pick<Dataset, 'foreignShare'>,
): string {
  const choice = metrics.find((one) => one.id === id);
  const opinion = 'A flag is a checker’s opinion.';
  const ownCheck = 'Review a random sample to learn how it does on your data.';
  if (choice?.mode === 'judge' || method.secondOpinion)
    return `${opinion} This judge’s error rates have not been measured. ${ownCheck}`;
  const measured =
    id === 'grounded'
      ? foreignShare > 0.5
        ? rates.grounded_foreign
        : rates.grounded
      : id === 'answer_match' && rates.answer_match;
  if (!measured) return `${opinion} The error rates of this score have not been measured. ${ownCheck}`;
  const where = measured === rates.grounded_foreign ? 'Chinese and Korean sentences' : 'English answers';
  const threshold = choice?.options.threshold === 0.5 ? '' : ' at a threshold of 0.5';
  return `${opinion} On ${count(measured.rows)} ${where} that people had labelled, it flagged ${percent(measured.falseAlarms)} of the good ones and missed ${percent(measured.misses)} of the bad ones${threshold}.`;
}
