import { at } from '../core/lists';
import { clamp } from '../core/numbers';
import type { Claim, Entailer, Entailment, PairReading } from '../core/ports';
import type { Signals } from './logistic';
import { present, SOURCE_TOKENS, type Presented } from './premise';
import { SourceIndex } from './source-index';
import { wordSignals } from './word-signals';

/** All that quick mode knows of one claim, before anything fitted is applied. */
export interface ClaimReading extends Pick<PairReading, 'entailment' | 'suspects'> {
  presented: Presented;
  signals: Signals;
}

/** The log odds of entailment against the other two. */
export const oddsOf = ([entailed, neutral, contradicted]: Entailment): number =>
  clamp(entailed - Math.log(Math.exp(neutral) + Math.exp(contradicted)), -8, 8);

/** The support may lie in what was left out, unless the excerpt itself speaks against the claim. */
const needsMoreSource = ({ isWhole }: Presented, { entailment }: PairReading): boolean =>
  !isWhole && oddsOf(entailment) < 0 && entailment[1] > entailment[2] - 1;

const pairOf = ({ premise, hypothesis }: Presented) => ({ premise, hypothesis });

/** Reads each claim beside the likeliest part of the sources, and again beside more of them if that finds no support. */
export async function readClaims(
  claims: Claim[],
  index: SourceIndex,
  question: string | undefined,
  entailer: Entailer,
): Promise<ClaimReading[]> {
  const first = claims.map((claim) => present(claim, index, question));
  const firstReadings = await entailer.entail(first.map(pairOf));
  const open = claims.filter((_, position) => needsMoreSource(at(first, position), at(firstReadings, position)));
  const second = open.map((claim) => present(claim, index, question, SOURCE_TOKENS.second));
  const secondReadings = await entailer.entail(second.map(pairOf));
  // At even odds for a whole answer, the more claims it has, the likelier each one is to hold.
  const company = Math.log(Math.min(claims.length, 12));
  return claims.map((claim, position) => {
    const again = open.indexOf(claim);
    const presented = second[again] ?? at(first, position);
    const { entailment, suspects } = secondReadings[again] ?? at(firstReadings, position);
    const signals = { ...wordSignals(claim, index, presented, question), odds: oddsOf(entailment), company };
    return { presented, entailment, suspects, signals };
  });
}
