// Invented cases whose labels are exact, because the facts are drawn first and worded afterwards.
import { at, range } from '../../src/core/lists';
import { Dice } from './dice';
import { sumCase } from './sums';
import { tableCase } from './tables';
import { tierCase } from './tiers';
import { toolCase } from './tools';
import { versionCase } from './versions';
import { written } from './writing';

const KINDS = [tableCase, tierCase, versionCase, toolCase, sumCase];

/** English cases in the text format of data/README.md, the same for a seed on every machine. */
export function generatedCases(count: number, seed: number): string {
  const dice = new Dice(seed);
  return range(count)
    .map((index) => written(dice, at(KINDS, index % KINDS.length)(dice)))
    .join('');
}
