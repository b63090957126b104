import { CellFailure, Skip } from '../core/errors';
import type { ComparisonEvidence } from '../core/evidence';
import { sum } from '../core/lists';
import { defineMetric, UNIT_SCALE, type Derivation, type OptionSpec, type Reading } from '../core/metric';
import type { Briefs } from '../core/score';

const weight = (label: string, value: number): OptionSpec => ({ label, value, min: 0, max: 1 });

const WEIGHTS = {
  faithfulness: weight('Faithfulness', 0.3),
  answer_relevance: weight('Answer relevance', 0.2),
  context_relevance: weight('Relevant passages', 0.15),
  context_recall: weight('Needed facts retrieved', 0.2),
  answer_correctness: weight('Answer correctness', 0.15),
};

type Part = keyof typeof WEIGHTS;
const PARTS = Object.keys(WEIGHTS) as Part[];
/** These have no weight, but can overrule the mean. */
const GATES = ['grounded', 'answer_match', 'declined'];

function weightedMean(scores: Briefs, weights: Record<Part, number>): Reading {
  const counted = PARTS.filter((id) => weights[id] > 0);
  const parts = counted.flatMap((id) => (scores[id]?.status === 'scored' ? [{ id, value: scores[id].value }] : []));
  if (!parts.length) throw new Skip('nothing_to_check', 'None of its parts applies to this row.');
  const total = sum(parts.map(({ id }) => weights[id]));
  return {
    value: sum(parts.map(({ id, value }) => weights[id] * value)) / total,
    parts: Object.fromEntries(parts.map(({ id, value }) => [id, value])),
    evidence: parts.map(({ id, value }): ComparisonEvidence => {
      const text = `${Math.round((100 * weights[id]) / total)}% of the score`;
      return { kind: 'comparison', label: WEIGHTS[id].label, text, value };
    }),
  };
}

const settled = (pass: boolean, text: string): Reading => ({
  value: Number(pass),
  pass,
  evidence: [{ kind: 'note', text }],
});

/** The score of a row that gives no answer, where a mean of its parts would mislead. */
function unanswered({ scores: { declined, answer_match: match }, hasAnswers }: Derivation): Reading | undefined {
  const isEmpty = declined?.status === 'scored' ? declined.parts?.empty : declined?.status === 'skipped' && hasAnswers;
  if (isEmpty) return settled(false, 'The answer is empty.');
  if (declined?.status !== 'scored' || !declined.value) return undefined;
  if (declined.pass) return settled(true, 'The answer declines, and rightly: the passages do not hold what was asked.');
  if (match?.status === 'scored' && match.pass) return settled(true, 'The answer declines, as its reference does.');
  return settled(false, 'The answer declines, and nothing shows that it was right to.');
}

/** A flagged answer scores no more than the score that flagged it. */
function overruled(mean: Reading, { grounded, answer_match: match, answer_correctness: correctness }: Briefs): Reading {
  const flags = [
    { brief: grounded, as: 'ungrounded' },
    { brief: match?.status === 'scored' ? match : correctness, as: 'wrong' },
  ].flatMap(({ brief, as }) => (brief?.status === 'scored' && !brief.pass ? [{ as, value: brief.value }] : []));
  if (!flags.length) return mean;
  const text = `The answer is flagged as ${flags.map(({ as }) => as).join(' and ')}, so it cannot pass.`;
  const value = Math.min(mean.value, ...flags.map((flag) => flag.value));
  return { ...mean, value, pass: false, evidence: [{ kind: 'note', text }, ...mean.evidence] };
}

export const overall = defineMetric({
  id: 'overall',
  version: 2,
  rescoresFrom: 1,
  group: 'overall',
  about: {
    title: 'Overall',
    asks: 'How good is the row, all things together?',
    method:
      'The weighted mean of faithfulness (0.30), answer relevance (0.20), relevant passages (0.15), context recall (0.20) and answer correctness (0.15), over those that apply to the row. An answer that “Grounded” or “Right answer” flags cannot pass, and scores no more than it did there. An empty answer and a wrong refusal score 0, and a right refusal 1. If a part fails, so does this.',
    example: 'With only faithfulness 1 and answer relevance 0.5: (0.3 × 1 + 0.2 × 0.5) ÷ 0.5 = 0.8.',
    blindSpots:
      'A false alarm of either check fails a good row. Rows with different fields are scored on different parts.',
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
  derivedFrom: [...PARTS, ...GATES],
  measure: (): Promise<Derivation> => Promise.reject(new Error('It is made of other scores.')),
  score(derivation, weights) {
    const { scores, version } = derivation;
    const needed = [...PARTS.filter((id) => weights[id] > 0), ...(version > 1 ? GATES : [])];
    const failed = needed.find((id) => scores[id]?.status === 'failed');
    if (failed) throw new CellFailure('part_failed', `One of its parts failed: ${failed}.`);
    if (version === 1) return weightedMean(scores, weights);
    return unanswered(derivation) ?? overruled(weightedMean(scores, weights), scores);
  },
});
