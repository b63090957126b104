import type { Verdict } from '../core/evidence';
import { at } from '../core/lists';
import { round, softmax } from '../core/numbers';
import type { Checker, Entailer } from '../core/ports';
import { predict, type Logistic } from './logistic';
import fitted from './parameters.json';
import { readClaims, type ClaimReading } from './readings';

export type CheckerParameters = Record<'english' | 'foreign', Logistic>;

export const CERTAIN = { quoted: 0.995, unsourced: 0 };
/** The entailment model takes a change of subject for a contradiction, so this much of the claim must be in the source. */
const SAME_SUBJECT = 0.3;

export function supportProbability({ certain, foreign, signals }: ClaimReading, parameters: CheckerParameters): number {
  return certain ? CERTAIN[certain] : predict(foreign ? parameters.foreign : parameters.english, signals);
}

function contradictionIn({ certain, entailment, signals }: ClaimReading): number {
  return certain || (signals.premiseCover ?? 0) < SAME_SUBJECT ? 0 : at(softmax(entailment), 2);
}

function verdictOf(reading: ClaimReading, probability: number): Verdict {
  const { premiseCover = 0, changedUnit } = reading.signals;
  if (probability >= 0.5) return premiseCover >= 0.8 ? 'stated' : 'implied';
  return contradictionIn(reading) > 0.5 || changedUnit ? 'contradicted' : 'not_mentioned';
}

export function quickChecker(entailer: Entailer): Checker {
  return {
    async check(claims, texts, question) {
      return (await readClaims(claims, texts, question, entailer)).map((reading) => {
        const probability = round(supportProbability(reading, fitted), 4);
        const verdict = verdictOf(reading, probability);
        // Past the closest sentence, those of an invented claim share only a stray word with it.
        const sources = verdict === 'not_mentioned' ? reading.sources.slice(0, 1) : reading.sources;
        return { verdict, probability, contradiction: contradictionIn(reading), sources, by: 'quick' };
      });
    },
  };
}
