import { sigmoid } from '../core/numbers';

export type Signals = Record<string, number>;

/** A logistic model. A signal that it has no weight for is ignored. */
export interface Logistic {
  bias: number;
  weights: Record<string, number>;
}

export function predict({ bias, weights }: Logistic, signals: Signals): number {
  return sigmoid(
    Object.entries(weights).reduce((total, [name, weight]) => total + weight * (signals[name] ?? 0), bias),
  );
}
