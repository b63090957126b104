// Groups a data set's questions by what they are about. No score takes part, so two runs of one set get the same groups.
import { at, best, grouped, inTurn, range, sum } from '../core/lists';
import { dot } from '../core/numbers';
import type { Embedder } from '../core/ports';
import type { Sample } from '../core/sample';
import type { Topic } from '../core/topics';
import { askedInFull } from '../metrics/shared/earlier-sentences';
import { clustersOf } from './clustering';

/** The mean cosine of two questions of one topic. Under it, no one question could stand for the rest. */
const SAME_TOPIC_COSINE = 0.45;
/** Of more questions, an even spread of this many sets the topics, and the flagged ones among the rest join one that is near. */
const MOST_QUESTIONS = 1200;
const BATCH = 32;

const spread = <T>(items: T[], most: number): T[] =>
  items.length <= most ? items : range(most).map((index) => at(items, Math.floor((index * items.length) / most)));

/** `isWanted` picks the rows that must get a topic even in a large data set. */
export async function topicsOf(
  samples: readonly Sample[],
  embedder: Embedder,
  isWanted: (row: number) => boolean,
  onProgress?: (share: number) => void,
): Promise<Topic[]> {
  const rowsByText = grouped(samples.keys(), (row) => askedInFull(at(samples, row)).slice(0, 600));
  rowsByText.delete('');
  const all = [...rowsByText.keys()].sort();
  const core = new Set(spread(all, MOST_QUESTIONS));
  const texts = [
    ...core,
    ...spread(
      all.filter((text) => !core.has(text) && rowsByText.get(text)?.some(isWanted)),
      2 * MOST_QUESTIONS,
    ),
  ];
  const batches = await inTurn(range(Math.ceil(texts.length / BATCH)), (batch) => {
    onProgress?.((batch * BATCH) / texts.length);
    return embedder.embed(texts.slice(batch * BATCH, (batch + 1) * BATCH));
  });
  const vectors = batches.flat();
  const clusters = clustersOf(vectors.slice(0, core.size), SAME_TOPIC_COSINE);
  const homes = clusters.flatMap((members) => members.map((index) => ({ members, vector: at(vectors, index) })));
  for (let index = core.size; index < texts.length; index++) {
    const { members, vector } = best(homes, (home) => dot(home.vector, at(vectors, index)));
    if (dot(vector, at(vectors, index)) >= SAME_TOPIC_COSINE) members.push(index);
  }
  return clusters.map((members) => {
    const centre = at(vectors, 0).map((_, axis) => sum(members.map((index) => at(at(vectors, index), axis))));
    const typical = members
      .map((index) => ({ index, likeness: dot(centre, at(vectors, index)) }))
      .sort((a, b) => b.likeness - a.likeness || a.index - b.index);
    return { rows: typical.flatMap(({ index }) => rowsByText.get(at(texts, index)) ?? []).map((row) => ({ row })) };
  });
}
