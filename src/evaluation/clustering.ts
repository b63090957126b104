import { argmax, at, range } from '../core/lists';
import { dot } from '../core/numbers';

/**
 * Average linkage: groups merge while their members' mean cosine reaches `least`. Nothing in it is random.
 * It follows chains of nearest neighbours, so its time grows with the square of the count.
 */
export function clustersOf(vectors: readonly number[][], least: number): number[][] {
  const cosines = vectors.map((vector, row) =>
    Float32Array.from(vectors, (other, column) => (row === column ? -2 : dot(vector, other))),
  );
  const groups = new Map(range(vectors.length).map((index) => [index, [index]]));
  const [done, chain] = [[] as number[][], [] as number[]];
  const retire = (index: number): void => {
    groups.delete(index);
    for (const row of cosines) row[index] = -2;
  };
  while (groups.size) {
    if (!chain.length) chain.push(at([...groups.keys()], 0));
    const [top, previous = -1] = [at(chain, chain.length - 1), chain.at(-2)];
    const [row, members] = [at(cosines, top), groups.get(top) ?? []];
    const nearest = argmax(Array.from(row));
    if (at(row, nearest) < least) {
      done.push(members);
      retire(top);
      chain.pop();
    } else if (row[previous] === row[nearest]) {
      const others = groups.get(previous) ?? [];
      retire(previous);
      for (const index of groups.keys()) {
        if (index === top) continue;
        const mean =
          (members.length * at(row, index) + others.length * at(at(cosines, previous), index)) /
          (members.length + others.length);
        row[index] = at(cosines, index)[top] = mean;
      }
      groups.set(top, [...members, ...others]);
      chain.length -= 2;
    } else chain.push(nearest);
  }
  return done;
}
