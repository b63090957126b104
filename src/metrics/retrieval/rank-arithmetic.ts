import { range, sum } from '../../core/lists';

/** Σ precision@k over the ranks k that are hits, ÷ `total`; 0 when `total` is. */
export function averagePrecision(hits: readonly boolean[], total: number): number {
  let found = 0;
  return total && sum(hits.map((hit, rank) => (hit ? ++found / (rank + 1) : 0))) / total;
}

export function reciprocalRank(hits: readonly boolean[]): number {
  return hits.includes(true) ? 1 / (hits.indexOf(true) + 1) : 0;
}

/** Binary gains, discounted by log2(rank + 1); the ideal list has all `gold` items first. */
export function normalisedGain(hits: readonly boolean[], gold: number): number {
  const discount = (rank: number): number => 1 / Math.log2(rank + 2);
  return gold && sum(hits.map((hit, rank) => (hit ? discount(rank) : 0))) / sum(range(gold).map(discount));
}
