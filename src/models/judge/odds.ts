import { unique, sum } from '../../core/lists';
import { CellFailure } from '../../core/errors';
import { round } from '../../core/numbers';
/** With less of the reply's probability than this on the labels, the judge was about to say something else. */
export const LEAST_ON_LABELS = 0.25;

/** The ways in which a model may begin with a label. */
export const spellingsOf = (label: string): string[] =>
  unique([label, ...(label.length > 1 ? [label.toLowerCase(), label.toUpperCase()] : [])]).flatMap((one) => [
    one,
    ` ${one}`,
  ]);

/** The labels' probabilities as shares of their sum, if they amount to a verdict. `opening` is the likeliest first token. */
export function verdictFrom(masses: readonly number[], labels: readonly string[], opening?: string): number[] {
  const total = sum(masses);
  if (!Number.isFinite(total)) throw new CellFailure('bad_reply', 'The judge gave no usable probabilities.');
  if (total < LEAST_ON_LABELS) {
    const began = opening === undefined ? '' : ` It began with ${JSON.stringify(opening)}.`;
    throw new CellFailure(
      'bad_reply',
      `The judge gave no verdict: ${labels.join(', ')} together had ${Math.round(100 * total)}% of its probability.${began}`,
    );
  }
  const shares = masses.map((mass) => round(mass / total, 5));
  if (unique(shares).length === 1)
    throw new CellFailure('bad_reply', `The judge gave no verdict: ${labels.join(', ')} were all equally likely.`);
  return shares;
}
