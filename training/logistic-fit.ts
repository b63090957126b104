import { SHARPNESS } from '../src/checking/all-supported';
import type { Logistic, Signals } from '../src/checking/logistic';
import { at, mean, sum } from '../src/core/lists';
import { dot, round, sigmoid } from '../src/core/numbers';

const STEPS = 400;

export interface FitRow {
  good: boolean;
  weight: number;
  /** A row holds if all its parts do. A part's own label may be known. */
  parts: { signals: Signals; good?: boolean }[];
}

/** Which way each signal may count: 1 for, -1 against, 0 either. */
export type Signs = Record<string, number>;

function addGradient(gradient: number[], row: FitRow, inputs: number[][], weights: number[], partWeight: number): void {
  const chances = inputs.map((input) => sigmoid(dot(input, weights)));
  const surprisals = chances.map((chance) => -Math.log(chance) + 1e-9);
  const norm = sum(surprisals.map((surprisal) => surprisal ** SHARPNESS)) ** (1 / SHARPNESS);
  const byNorm = row.good ? 1 : -1 / Math.expm1(norm);
  for (const [index, input] of inputs.entries()) {
    const [chance, { good }] = [at(chances, index), at(row.parts, index)];
    const ofRow = byNorm * (at(surprisals, index) / norm) ** (SHARPNESS - 1) * (chance - 1);
    const ofPart = good === undefined ? 0 : partWeight * (chance - Number(good));
    input.forEach((value, j) => (gradient[j] = at(gradient, j) + row.weight * (ofRow + ofPart) * value));
  }
}

/** Fits one logistic model with Adam. The loss is the log loss of each row, plus that of each part whose label is known. */
export function fitLogistic(given: FitRow[], signs: Signs, penalty: number, partWeight = 0): Logistic {
  const names = Object.keys(signs);
  const columns = names.map((name) => given.flatMap(({ parts }) => parts.map(({ signals }) => signals[name] ?? 0)));
  const centre = columns.map(mean);
  // Rare signals keep their own scale, so that the penalty holds them back less than their spread would.
  const spread = columns.map((column, j) =>
    Math.max(0.3, Math.sqrt(mean(column.map((value) => (value - at(centre, j)) ** 2)))),
  );
  const total = sum(given.map(({ weight }) => weight));
  const rows = given.map((row) => ({ ...row, weight: row.weight / total }));
  const inputs = rows.map(({ parts }) =>
    parts.map(({ signals }) => [...names.map((name, j) => ((signals[name] ?? 0) - at(centre, j)) / at(spread, j)), 1]),
  );
  const zeros = (): number[] => Array<number>(names.length + 1).fill(0);
  let [weights, first, second] = [zeros(), zeros(), zeros()];
  for (let step = 1; step <= STEPS; step++) {
    const gradient = weights.map((weight, j) => (j < names.length ? penalty * weight : 0));
    rows.forEach((row, index) => addGradient(gradient, row, at(inputs, index), weights, partWeight));
    first = first.map((moment, j) => 0.9 * moment + 0.1 * at(gradient, j));
    second = second.map((moment, j) => 0.999 * moment + 0.001 * at(gradient, j) ** 2);
    const rate = (0.1 * (1 - step / STEPS)) / (1 - 0.9 ** step);
    weights = weights.map((weight, j) => {
      const next = weight - (rate * at(first, j)) / (Math.sqrt(at(second, j) / (1 - 0.999 ** step)) + 1e-8);
      return next * (signs[names[j] ?? ''] ?? 0) < 0 ? 0 : next;
    });
  }
  const scaled = names.map((name, j): [string, number] => [name, at(weights, j) / at(spread, j)]);
  return {
    bias: round(at(weights, names.length) - sum(scaled.map(([, weight], j) => weight * at(centre, j))), 4),
    weights: Object.fromEntries(scaled.flatMap(([name, weight]) => (weight ? [[name, round(weight, 4)]] : []))),
  };
}

/** Gives each set the same total weight, times `shares[set]`. Within it, the good rows weigh `goodWeight` times the bad. */
export function balanced<Row extends { set: string; good: boolean }>(
  rows: Row[],
  shares: Record<string, number> = {},
  goodWeight = 1,
) {
  const counts = new Map<string, number>();
  for (const { set, good } of rows) counts.set(`${set} ${good}`, (counts.get(`${set} ${good}`) ?? 0) + 1);
  return rows.map((row) => ({
    ...row,
    weight: ((shares[row.set] ?? 1) * (row.good ? goodWeight : 1)) / (counts.get(`${row.set} ${row.good}`) ?? 1),
  }));
}
