import { at, mean } from '../core/lists';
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

/** An answer with this share of words that its sources lack, or more, is in words of its own. */
const PARAPHRASE_NEW_SHARE = 0.4;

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
  const readings = claims.map((claim, position) => {
    const again = open.indexOf(claim);
    const presented = second[again] ?? at(first, position);
    const { entailment, suspects } = secondReadings[again] ?? at(firstReadings, position);
    return { presented, entailment, suspects, signals: wordSignals(claim, index, presented, question) };
  });
  const copying = Math.max(0, 1 - mean(readings.map(({ signals }) => signals.newShare ?? 0)) / PARAPHRASE_NEW_SHARE);
  return readings.map((reading) => {
    const [{ entailment, signals }, odds] = [reading, oddsOf(reading.entailment)];
    const derived = {
      odds,
      // Finding no support is another kind of doubt than finding a contradiction, and is weighed apart.
      unmentioned: entailment[1] > entailment[2] ? Math.min(0, odds - 1) : 0,
      // New words mean little in an answer that paraphrases, and much in one that otherwise copies.
      newAmongCopied: (signals.newWords ?? 0) * copying,
    };
    return { ...reading, signals: { ...signals, ...derived } };
  });
}
