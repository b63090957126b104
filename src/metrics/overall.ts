import { CellFailure, Skip } from '../core/errors';
import type { ComparisonEvidence } from '../core/evidence';
import { sum } from '../core/lists';
import { defineMetric, UNIT_SCALE, type OptionSpec } from '../core/metric';
import type { Brief } from '../core/score';

const weight = (label: string, value: number): OptionSpec => ({ label, value, min: 0, max: 1 });

const WEIGHTS = {
  faithfulness: weight('Faithfulness', 0.3),
  answer_relevance: weight('Answer relevance', 0.2),
  context_relevance: weight('Relevant passages', 0.15),
  context_recall: weight('Context recall', 0.2),
  answer_correctness: weight('Answer correctness', 0.15),
};

type Part = keyof typeof WEIGHTS;
const PARTS = Object.keys(WEIGHTS) as Part[];

export const overall = defineMetric({
  id: 'overall',
  version: 1,
  group: 'overall',
  about: {
    title: 'Overall',
    asks: 'How good is the row, all things together?',
    method:
      'The weighted mean of faithfulness (0.30), answer relevance (0.20), relevant passages (0.15), context recall (0.20) and answer correctness (0.15), over those that apply to the row. If one of them fails, so does this.',
    example: 'With only faithfulness 1 and answer relevance 0.5: (0.3 × 1 + 0.2 × 0.5) ÷ 0.5 = 0.8.',
    blindSpots:
      'A good mean can hide one bad part. Rows with different fields are scored on different parts, so a row with an empty answer is scored on its retrieval alone.',
    versusRagas: 'Ragas leaves combining to the user.',
  },
  scale: { ...UNIT_SCALE, threshold: 0.6 },
  needs: [],
  needsOneOf: [
    ['answer', 'contexts'],
    ['question', 'answer'],
    ['answer', 'reference'],
    ['question', 'contexts'],
    ['contexts', 'reference'],
  ],
  uses: { quick: [], judge: [] },
  options: WEIGHTS,
  derivedFrom: PARTS,
  measure: (): Promise<Partial<Record<Part, Brief>>> => Promise.resolve({}),
  score(scores, weights) {
    const counted = PARTS.filter((id) => weights[id] > 0);
    const failed = counted.find((id) => scores[id]?.status === 'failed');
    if (failed) throw new CellFailure('part_failed', `One of its parts failed: ${failed}.`);
    const parts = counted.flatMap((id) => (scores[id]?.status === 'scored' ? [{ id, value: scores[id].value }] : []));
    if (!parts.length) throw new Skip('nothing_to_check', 'None of its parts applies to this row.');
    const total = sum(parts.map(({ id }) => weights[id]));
    return {
      value: sum(parts.map(({ id, value }) => weights[id] * value)) / total,
      parts: Object.fromEntries(parts.map(({ id, value }) => [id, value])),
      evidence: parts.map(({ id, value }): ComparisonEvidence => {
        return {
          kind: 'comparison',
          label: WEIGHTS[id].label,
          text: `${Math.round((100 * weights[id]) / total)}% of the score`,
          value,
        };
      }),
    };
  },
});
