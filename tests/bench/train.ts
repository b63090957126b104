import { SHARPNESS } from '../../src/checking/all-supported';
import { sum } from '../../src/core/lists';
import { round, sigmoid } from '../../src/core/numbers';

const STEPS = 400;

/**
 * Fits one logistic model with Adam. A row is { parts, good, weight }; a part is { signals, good? }.
 * The loss is the log loss of the row's combined probability, plus that of each part whose own label is known.
 * `signs` names the signals, and which way each may count: 1 for, -1 against, 0 either.
 */
export function train(rows, signs, { penalty, partWeight = 0 }) {
  const names = Object.keys(signs);
  const all = rows.flatMap(({ parts }) => parts.map(({ signals }) => names.map((name) => signals[name] ?? 0)));
  const centre = names.map((_, j) => sum(all.map((x) => x[j])) / all.length);
  // Rare signals keep their own scale, so that the penalty holds them back less than their spread would.
  const spread = names.map((_, j) =>
    Math.max(0.3, Math.sqrt(sum(all.map((x) => (x[j] - centre[j]) ** 2)) / all.length)),
  );
  const total = sum(rows.map(({ weight }) => weight));
  const data = rows.map(({ parts, good, weight }) => ({
    good,
    weight: weight / total,
    labels: parts.map((part) => part.good),
    xs: parts.map(({ signals }) =>
      Float64Array.from([...names.map((name, j) => ((signals[name] ?? 0) - centre[j]) / spread[j]), 1]),
    ),
  }));
  const [w, first, second] = [0, 1, 2].map(() => new Float64Array(names.length + 1));
  for (let step = 1; step <= STEPS; step++) {
    const gradient = w.map((value, j) => (j < names.length ? penalty * value : 0));
    for (const row of data) addGradient(gradient, row, w, partWeight);
    w.forEach((_, j) => {
      first[j] = 0.9 * first[j] + 0.1 * gradient[j];
      second[j] = 0.999 * second[j] + 0.001 * gradient[j] ** 2;
      const rate = 0.1 * (1 - step / STEPS);
      w[j] -= (rate * first[j]) / (1 - 0.9 ** step) / (Math.sqrt(second[j] / (1 - 0.999 ** step)) + 1e-8);
      if (w[j] * (signs[names[j]] ?? 0) < 0) w[j] = 0;
    });
  }
  return {
    bias: round(w[names.length] - sum(names.map((_, j) => (w[j] * centre[j]) / spread[j])), 4),
    weights: Object.fromEntries(
      names.map((name, j) => [name, round(w[j] / spread[j], 4)]).filter(([, weight]) => weight),
    ),
  };
}

function addGradient(gradient, { xs, labels, good, weight }, w, partWeight) {
  const chances = xs.map((x) => {
    let z = 0;
    for (let j = 0; j < x.length; j++) z += x[j] * w[j];
    return sigmoid(z);
  });
  const surprisals = chances.map((chance) => -Math.log(chance) + 1e-9);
  const norm = sum(surprisals.map((surprisal) => surprisal ** SHARPNESS)) ** (1 / SHARPNESS);
  const byNorm = good ? 1 : -1 / Math.expm1(norm);
  xs.forEach((x, i) => {
    const ofRow = byNorm * (surprisals[i] / norm) ** (SHARPNESS - 1) * (chances[i] - 1);
    const ofPart = labels[i] === undefined ? 0 : partWeight * (chances[i] - Number(labels[i]));
    for (let j = 0; j < x.length; j++) gradient[j] += weight * (ofRow + ofPart) * x[j];
  });
}

/** Gives each set the same total weight, times `shares[set]`, and within it the good and the bad rows. */
export function balanced(rows, shares = {}) {
  const counts = {};
  for (const { set, good } of rows) counts[set + good] = (counts[set + good] ?? 0) + 1;
  return rows.map((row) => ({ ...row, weight: (shares[row.set] ?? 1) / counts[row.set + row.good] }));
}
