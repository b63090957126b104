// From a checker's outputs for each token to its reading of a sentence. training/losses.py pools in the same way.
import { at, mean, range, sum } from '../../core/lists';
import { dot, round, sigmoid, softmax } from '../../core/numbers';
import { FINDINGS, HINTS, ROLES, type SentenceReading } from '../../core/ports';
import type { HintedToken } from './tokenizer';

/** For each token: that it is at fault, that the sources contradict it, each role, each finding, and then features. */
const FIRST_ROLE = 2;
const FIRST_FINDING = FIRST_ROLE + ROLES.length;
const FIRST_FEATURE = FIRST_FINDING + FINDINGS.length;
/** A token is suspect if it is at least this share as likely to be at fault as the likeliest, and not very unlikely. */
const NEAR_THE_TOP = 0.4;
const LEAST_FAULT_PROBABILITY = 0.08;
const MOST_BACKING_LINES = 4;

/** `attention` has a row for each token, which begins with the sources' tokens. `lines` says where each of those stands. */
export function backingOf(
  attention: Float32Array,
  tokens: number,
  lines: readonly number[],
): SentenceReading['backing'] {
  const [byLine, seen] = [new Map<number, number>(), attention.length / tokens];
  lines.forEach((line, source) => {
    let look = byLine.get(line) ?? 0;
    for (let token = 0; token < tokens; token++) look += attention[token * seen + source] ?? 0;
    if (line >= 0) byLine.set(line, look);
  });
  const total = sum([...byLine.values()]);
  return [...byLine]
    .sort(([, a], [, b]) => b - a)
    .slice(0, MOST_BACKING_LINES)
    .map(([line, look]) => [line, round(look / total, 3)]);
}

export function pooled(tokens: readonly HintedToken[], outputs: Float32Array): Omit<SentenceReading, 'backing'> {
  const width = outputs.length / tokens.length;
  const column = (output: number): number[] => tokens.map((_, token) => at(outputs, token * width + output));
  const faults = column(0);
  const top = Math.max(...faults);
  const chances = tokens.map(({ hint }, token) => (HINTS[hint] === 'working' ? 0 : sigmoid(at(faults, token))));
  const least = Math.max(LEAST_FAULT_PROBABILITY, NEAR_THE_TOP * Math.max(...chances));
  return {
    odds: round(-top - Math.log(sum(faults.map((fault) => Math.exp(fault - top)))), 3),
    contradiction: round(dot(softmax(faults), column(1)), 3),
    roles: ROLES.map((_, role) => round(mean(column(FIRST_ROLE + role)), 3)),
    findings: FINDINGS.map((_, finding) => round(mean(column(FIRST_FINDING + finding)), 3)),
    features: range(width - FIRST_FEATURE).map((feature) => round(mean(column(FIRST_FEATURE + feature)), 2)),
    suspects: tokens.flatMap(({ start, end }, token) =>
      end > start && at(chances, token) >= least ? [{ start, end }] : [],
    ),
  };
}
