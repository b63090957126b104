import { sum } from '../core/lists';
import { clamp } from '../core/numbers';

/**
 * 1 would be the plain product, which sinks a long answer for its length alone; infinity, the weakest claim,
 * which ignores that several doubtful claims are worse than one.
 */
export const SHARPNESS = 1.5;

/** The probability that every claim is supported: a norm of their surprisals. One claim keeps its own probability. */
export function allSupported(probabilities: readonly number[]): number {
  const surprisals = probabilities.map((probability) => Math.abs(Math.log(clamp(probability, 1e-6))));
  return Math.exp(-(sum(surprisals.map((surprisal) => surprisal ** SHARPNESS)) ** (1 / SHARPNESS)));
}

/** The same, but it is under one half only if some claim is, so that a flagged answer always has a claim to point at. */
export function answerSupported(probabilities: readonly number[]): number {
  if (probabilities.some((probability) => probability < 0.5)) return allSupported(probabilities);
  return (1 + allSupported(probabilities.map((probability) => 2 * probability - 1))) / 2;
}
