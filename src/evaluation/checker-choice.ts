import type { CheckerName } from '../core/ports';
import type { Dataset } from '../core/run';

/** The multilingual checker is weaker in English, so it takes this share of other rows to make it the better one. */
const MOSTLY_FOREIGN = 0.3;

export const suitedChecker = ({ foreignShare }: Pick<Dataset, 'foreignShare'>): CheckerName =>
  foreignShare >= MOSTLY_FOREIGN ? 'multilingual' : 'standard';

/** What stands in for a checker that is not on the machine, best first. */
const STAND_INS: readonly CheckerName[] = ['standard', 'multilingual', 'fast'];

export const nearestChecker = (suited: CheckerName, atHand: readonly CheckerName[]): CheckerName | undefined =>
  [suited, ...STAND_INS].find((name) => atHand.includes(name));
