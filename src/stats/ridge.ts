import { at, range, sum } from '../core/lists';
import { dot, sigmoid } from '../core/numbers';

export interface Example {
  inputs: number[];
  good: boolean;
  weight: number;
}

const DESCENT_SWEEPS = 150;

/**
 * Logistic regression whose weights are pulled toward `prior`, each as hard as `pulls` says. It moves one weight at a
 * time, by a step that the loss's greatest curvature makes safe, so it cannot diverge.
 */
export function fitToward(examples: readonly Example[], prior: readonly number[], pulls: readonly number[]): number[] {
  const weights = [...prior];
  const odds = examples.map(({ inputs }) => dot(inputs, weights));
  const curvatures = pulls.map(
    (pull, axis) => pull + sum(examples.map(({ inputs, weight }) => (weight * at(inputs, axis) ** 2) / 4)),
  );
  for (const axis of range(DESCENT_SWEEPS).flatMap(() => range(prior.length))) {
    let slope = at(pulls, axis) * (at(weights, axis) - at(prior, axis));
    examples.forEach(
      ({ inputs, good, weight }, row) => (slope += weight * at(inputs, axis) * (sigmoid(at(odds, row)) - Number(good))),
    );
    const step = -slope / at(curvatures, axis);
    weights[axis] = at(weights, axis) + step;
    examples.forEach(({ inputs }, row) => (odds[row] = at(odds, row) + step * at(inputs, axis)));
  }
  return weights;
}
