// How often each question passes, in a run that asked it several times.
import { at } from '../../core/lists';
import { hasRepeats, triesIn } from '../../core/repeats';
import type { Preview } from '../../core/sample';
import type { Judgement } from '../verdict';
import { count, plural } from '../wording';

export interface PassRate {
  rows: number[];
  passed: number;
  /** The tries that were checked, or got no answer. */
  tries: number;
}

/** The lowest first; none if no question was repeated. */
export function passRates(previews: readonly Preview[], verdicts: readonly Judgement[]): PassRate[] {
  return (hasRepeats(previews) ? triesIn(previews) : [])
    .map((rows) => {
      const heard = rows.map((row) => at(verdicts, row)).filter((one) => one.verdict !== 'unchecked' || one.hasFailed);
      return { rows, passed: heard.filter(({ verdict }) => verdict === 'passed').length, tries: heard.length };
    })
    .filter(({ tries }) => tries)
    .sort((a, b) => a.passed / a.tries - b.passed / b.tries);
}

export function steadinessSentence(rates: readonly PassRate[]): string {
  const always = rates.filter(({ passed, tries }) => passed === tries).length;
  const never = rates.filter(({ passed }) => !passed).length;
  return `Of ${plural(rates.length, 'question')}, ${count(always)} passed on every try, ${count(rates.length - always - never)} on some, and ${count(never)} on none.`;
}

export const passRateWords = ({ passed, tries }: PassRate): string => `passed ${count(passed)} of ${count(tries)}`;
