// Groups a data set's questions by what they are about. No score takes part, so two runs of one set get the same groups.
import { factWords } from '../checking/source-index';
import { at, best, grouped, inTurn, range, share, unique } from '../core/lists';
import { dot } from '../core/numbers';
import type { Embedder } from '../core/ports';
import type { Sample } from '../core/sample';
import type { Topic, Whereabouts } from '../core/topics';
import { askedInFull } from '../metrics/shared/earlier-sentences';
import { masked } from '../text/safety/personal-data';
import { keysOf, words } from '../text/wording/words';
import { clustersOf } from './clustering';

/** The mean cosine of two questions of one topic. */
const SAME_TOPIC_COSINE = 0.3;
/** Of more questions, an even spread of this many sets the topics, and the flagged ones among the rest join the nearest. */
const MOST_QUESTIONS = 1200;
const [BATCH, NAME_WORDS, MOST_PASSAGES] = [32, 3, 20_000];
/** A passage with this share of a reference's or question's words is taken to hold what was asked. */
const ENOUGH_COVER = 0.6;

const spread = <T>(items: T[], most: number): T[] =>
  items.length <= most ? items : range(most).map((index) => at(items, Math.floor((index * items.length) / most)));

/** The words that most of a group's questions have, and few others. */
function nameOf(texts: readonly string[], holders: ReadonlyMap<string, number>, total: number): string {
  const found = texts.flatMap((text) => [
    ...new Map(
      factWords(masked(text))
        .filter(({ kind }) => kind === 'content' || kind === 'name')
        .map((word) => [word.key, word]),
    ).values(),
  ]);
  return [...grouped(found, ({ key }) => key)]
    .map(([key, uses]) => ({
      text: at(uses, 0).text,
      weight: uses.length ** 1.5 * Math.log(1 + total / (holders.get(key) ?? 1)),
    }))
    .sort((a, b) => b.weight - a.weight)
    .slice(0, NAME_WORDS)
    .map(({ text }) => text)
    .join(', ');
}

/** Gives the function that tells where a row's need was seen. Chambers has only what was retrieved, not the documents. */
function locator(samples: readonly Sample[]): (sample: Sample) => Whereabouts | undefined {
  const passages = spread(unique(samples.flatMap(({ contexts = [] }) => contexts)), MOST_PASSAGES);
  const holders = new Map<string, number[]>();
  for (const [index, passage] of passages.entries())
    for (const key of keysOf(words(passage))) if (!holders.get(key)?.push(index)) holders.set(key, [index]);
  return ({ question = '', reference, contexts, reference_contexts: gold, reference_context_ids: goldIds }) => {
    const wanted = unique(factWords(`${question} ${reference?.[0] ?? ''}`).map(({ key }) => key));
    if (!contexts || !wanted.length) return undefined;
    const own = keysOf(words(contexts.join('\n')));
    if (share(wanted, (key) => own.has(key)) >= ENOUGH_COVER) return 'own';
    const hits = grouped(
      wanted.flatMap((key) => holders.get(key) ?? []),
      (index) => index,
    );
    const isKnown =
      Boolean(gold ?? goldIds) || [...hits.values()].some(({ length }) => length >= ENOUGH_COVER * wanted.length);
    return isKnown ? 'elsewhere' : 'nowhere';
  };
}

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
  const holders = new Map(
    [
      ...grouped(
        [...core].flatMap((text) => [...keysOf(words(text))]),
        (key) => key,
      ),
    ].map(([key, uses]) => [key, uses.length]),
  );
  const names = clusters.map((members) =>
    nameOf(
      members.toSorted((a, b) => a - b).map((index) => at(texts, index)),
      holders,
      core.size,
    ),
  );
  const homes = clusters.flatMap((members) => members.map((index) => ({ members, vector: at(vectors, index) })));
  for (let index = core.size; index < texts.length; index++)
    best(homes, ({ vector }) => dot(vector, at(vectors, index))).members.push(index);
  const locate = locator(samples);
  return clusters.map((members, place) => ({
    name: at(names, place) || 'other questions',
    rows: members
      .flatMap((index) => rowsByText.get(at(texts, index)) ?? [])
      .sort((a, b) => a - b)
      .map((row) => ({ row, found: locate(at(samples, row)) })),
  }));
}
