import { InputError } from '../core/errors';
import type { Dataset, Run, Setup } from '../core/run';

/** The multilingual checker reads English too, a little less well. From this share of other rows, it takes them all. */
const MOSTLY_FOREIGN = 0.8;

export type CheckerChoice = Required<Pick<Setup, 'checker'>> & Pick<Setup, 'byLanguage'>;

/** The checker, or the two, that give each row one for its language. */
export function suitedCheckers({ foreignShare }: Pick<Dataset, 'foreignShare'>): CheckerChoice {
  if (foreignShare >= MOSTLY_FOREIGN) return { checker: 'multilingual' };
  return foreignShare > 0 ? { checker: 'standard', byLanguage: true } : { checker: 'standard' };
}

/** One run's verdicts must all come from the checkers that it began with. */
export function checkSameCheckers(before: Run['models'], now: Run['models']): void {
  for (const port of ['entailer', 'foreignEntailer'] as const) {
    const [began, loaded] = [before[port]?.adapter, now[port]?.adapter];
    if (began && loaded && began !== loaded)
      throw new InputError(`This run began with the checker ${began}, which is now ${loaded}. Start a new run.`);
  }
}
