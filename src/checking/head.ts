// A profile's head: a small model over what the checker has already said of a row.
import { evidenceOf, isSupported, type Evidence } from '../core/evidence';
import { best, mean, share, sum } from '../core/lists';
import type { Reading } from '../core/metric';
import { clamp, logit } from '../core/numbers';
import { predict, type Logistic, type Signals } from './logistic';

/** What `grounded` measures. Only a trained model gives features. */
export interface Marking {
  evidence: Evidence[];
  features?: number[];
}

function featureSignals(measurement: unknown): Signals {
  const { features = [] } = (measurement ?? {}) as Partial<Marking>;
  return Object.fromEntries(features.map((value, axis) => [`feature${axis}`, value]));
}

const oddsOf = (probability: number): number => logit(clamp(probability, 0.002, 0.998));

/** `score` is the shipped score's log odds. The others are scaled to lie within a few units of 0. */
export function rowSignals({ value, evidence }: Pick<Reading, 'value' | 'evidence'>, measurement: unknown): Signals {
  const claims = evidenceOf(evidence, 'claim');
  if (!claims.length) return { score: oddsOf(value) };
  const odds = claims.map(({ probability }) => oddsOf(probability));
  const has = (test: (claim: (typeof claims)[number]) => unknown): number => 2 * Number(claims.some(test));
  const lengthOf = (spans: { start: number; end: number }[]): number => sum(spans.map(({ start, end }) => end - start));
  return {
    ...featureSignals(measurement),
    score: oddsOf(value),
    meanClaim: mean(odds) / 2,
    flaggedShare: 2 * share(claims, ({ verdict }) => !isSupported(verdict)),
    statedShare: 2 * share(claims, ({ verdict }) => verdict === 'stated'),
    contradicted: has(({ verdict }) => verdict === 'contradicted'),
    contradiction: Math.max(...claims.map(({ contradiction = 0 }) => oddsOf(contradiction))),
    unmentioned: has(({ verdict }) => verdict === 'not_mentioned'),
    wrongFigure: has(({ wrongFigure }) => wrongFigure),
    claims: Math.log(claims.length),
    newWords: 4 * clamp(lengthOf(claims.flatMap(({ absent }) => absent)) / lengthOf(claims.map(({ at }) => at)) || 0),
  };
}

/** A reading with the head's score in place of the shipped one. The claims keep their own verdicts. */
export function withHead(reading: Reading, measurement: unknown, head: Logistic, threshold: number): Reading {
  const value = predict(head, rowSignals(reading, measurement));
  const claims = evidenceOf(reading.evidence, 'claim');
  const leastSure =
    value < threshold &&
    claims.length > 0 &&
    claims.every(({ verdict }) => isSupported(verdict)) &&
    best(claims, ({ probability }) => -probability);
  const evidence = reading.evidence.map((entry): Evidence =>
    entry.kind !== 'claim'
      ? entry
      : { ...entry, tag: entry === leastSure ? 'least_sure' : entry.tag === 'least_sure' ? undefined : entry.tag },
  );
  const note: Evidence = {
    kind: 'note',
    text: `Your profile gives this score. The shipped one is ${reading.value.toFixed(2)}.`,
  };
  return { ...reading, value, pass: undefined, evidence: [...evidence, note] };
}
