import { grouped } from '../core/lists';
import { clusterOf } from '../core/repeats';
import type { Preview } from '../core/sample';
import { randomFrom } from './order';

export const USUAL_SEED = 1;

/** FNV-1a, stirred. */
function lotOf(key: string, seed: number): number {
  let hash = 0x811c9dc5 ^ Math.floor(randomFrom(seed)() * 2 ** 32);
  for (let place = 0; place < key.length; place++) hash = Math.imul(hash ^ key.charCodeAt(place), 0x01000193);
  return randomFrom(hash)();
}

/**
 * Whole conversations, each as its row numbers, until they hold `size` rows. Lots are drawn by id, so two versions of
 * one file give the same sample, and a larger sample holds a smaller one.
 */
export function sampleOf(previews: readonly Preview[], size: number, seed = USUAL_SEED): number[][] {
  const uses = new Map<string, number>();
  const keyOf = (row: number): string => {
    const [cluster, id = ''] = [clusterOf(previews[row]), previews[row]?.id];
    if (cluster !== undefined) return cluster;
    uses.set(id, (uses.get(id) ?? 0) + 1);
    return `${id}\n${uses.get(id)}`;
  };
  const lots = [...grouped(previews.keys(), keyOf)].map(([key, rows]) => ({ rows, lot: lotOf(key, seed) }));
  let taken = 0;
  return lots
    .sort((a, b) => a.lot - b.lot)
    .map(({ rows }) => rows)
    .filter(({ length }) => (taken += length) - length < size);
}
