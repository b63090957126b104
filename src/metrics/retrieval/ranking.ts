import type { PassageEvidence } from '../../core/evidence';
import { unique } from '../../core/lists';
import { defineMetric, UNIT_SCALE, type About, type Metric, type Options, type OptionSpec } from '../../core/metric';
import type { Sample } from '../../core/sample';
import { comparable, rankFound } from './gold-passages';
import { averagePrecision, normalisedGain, reciprocalRank } from './rank-arithmetic';

interface Ranking {
  /** For each retrieved passage, whether it is a gold one that no earlier passage has matched. */
  hits: boolean[];
  gold: number;
}

function rankingOf({ context_ids, reference_context_ids, contexts = [], reference_contexts = [] }: Sample): Ranking {
  const byId = context_ids && reference_context_ids;
  const wanted = unique(byId ? reference_context_ids : reference_contexts.map(comparable));
  const retrieved = byId ? context_ids : contexts.map(comparable);
  const hits = retrieved.map(() => false);
  for (const gold of wanted) {
    const rank = byId ? retrieved.indexOf(gold) : rankFound(gold, retrieved, (position) => !hits[position]);
    if (rank >= 0) hits[rank] = true;
  }
  return { hits, gold: wanted.length };
}

function rankMetric<Option extends string = never>(
  id: string,
  about: Pick<About, 'title' | 'asks' | 'method' | 'example'>,
  value: (ranking: Ranking, options: Options<Option>) => number,
  options?: Record<Option, OptionSpec>,
): Metric {
  return defineMetric({
    id,
    version: 2,
    rescoresFrom: 1,
    group: 'retrieval',
    about: {
      ...about,
      method: `${about.method} Passages are matched by id where there are ids, else by their letters and digits; a gold passage that is split over two retrieved ones counts at the first. No model.`,
      blindSpots: 'A useful passage that is not among the gold ones counts as a miss.',
    },
    scale: UNIT_SCALE,
    needs: [],
    needsOneOf: [
      ['context_ids', 'reference_context_ids'],
      ['contexts', 'reference_contexts'],
    ],
    uses: { quick: [], judge: [] },
    options,
    measure: (sample) => Promise.resolve(rankingOf(sample)),
    score: (ranking, chosen) => ({
      value: value(ranking, chosen),
      parts: { gold: ranking.gold, found: ranking.hits.filter(Boolean).length },
      evidence: ranking.hits.map((useful, index): PassageEvidence => ({
        kind: 'passage',
        index,
        grade: Number(useful),
        useful,
      })),
    }),
  });
}

export const mrr = rankMetric(
  'mrr',
  {
    title: 'Reciprocal rank',
    asks: 'How soon does the first gold passage come?',
    method: '1 ÷ the rank of the first gold passage; 0 if there is none.',
    example: 'Miss, hit: 0.5.',
  },
  ({ hits }) => reciprocalRank(hits),
);

export const map = rankMetric(
  'map',
  {
    title: 'Average precision',
    asks: 'Are all the gold passages retrieved, and early?',
    method: 'The sum of precision@k at each gold passage ÷ the number of gold passages.',
    example: 'With two gold passages, hit, miss, hit gives 0.8333; hit, miss, miss gives 0.5.',
  },
  ({ hits, gold }) => averagePrecision(hits, gold),
);

export const ndcg = rankMetric(
  'ndcg',
  {
    title: 'nDCG',
    asks: 'How close is the ranking to the best possible?',
    method: 'Each gold passage gains 1 ÷ log₂(rank + 1). The sum is divided by that of a perfect ranking.',
    example: 'With two gold passages, hit, miss, hit gives 0.9197.',
  },
  ({ hits, gold }) => normalisedGain(hits, gold),
);

export const recallAtK = rankMetric(
  'recall_at_k',
  {
    title: 'Recall at k',
    asks: 'What share of the gold passages were retrieved?',
    method: 'Gold passages among the first k ÷ gold passages. By default every retrieved passage counts.',
    example: 'With two gold passages, hit, miss, hit gives 1, and 0.5 at k = 2.',
  },
  ({ hits, gold }, { k }) => hits.slice(0, k || undefined).filter(Boolean).length / gold,
  { k: { label: 'k (0 for all)', value: 0, min: 0, max: 1000 } },
);
