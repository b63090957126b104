/** The item at `index`, where the caller knows that there is one. */
export function at<T>(items: ArrayLike<T>, index: number): T {
  const item = items[index];
  if (item === undefined) throw new RangeError(`No item ${index} among ${items.length}.`);
  return item;
}

export const sum = (values: readonly number[]): number => values.reduce((total, value) => total + value, 0);

export const mean = (values: readonly number[]): number => sum(values) / values.length;

/** The share of items that pass `test`; `empty` when there are none. */
export function share<T>(items: readonly T[], test: (item: T) => boolean, empty = 0): number {
  return items.length ? items.filter(test).length / items.length : empty;
}

/** The first item with the highest `measure`; the list must not be empty. */
export function best<T>(items: readonly T[], measure: (item: T, index: number) => number): T {
  return at(items, argmax(items.map(measure)));
}

export function argmax(values: readonly number[]): number {
  return values.reduce((top, value, index) => (value > at(values, top) ? index : top), 0);
}

export const unique = <T>(items: Iterable<T>): T[] => [...new Set(items)];

export const range = (length: number): number[] => Array.from({ length }, (_, index) => index);

/** Like `Promise.all` over `map`, but one at a time, so that each step finds the last one's work in the cache. */
export async function inTurn<T, R>(items: readonly T[], step: (item: T, index: number) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (const [index, item] of items.entries()) results.push(await step(item, index));
  return results;
}

/** The items under their keys, both in the order in which they come. */
export function grouped<T, Key>(items: Iterable<T>, keyOf: (item: T, index: number) => Key): Map<Key, T[]> {
  const groups = new Map<Key, T[]>();
  for (const [index, item] of [...items].entries()) {
    const key = keyOf(item, index);
    if (!groups.get(key)?.push(item)) groups.set(key, [item]);
  }
  return groups;
}

/** Sorts "day 2" before "day 10". */
export const byName = (a: string, b: string): number => a.localeCompare(b, 'en', { numeric: true });
