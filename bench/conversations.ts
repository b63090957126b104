// Usage: npm run bench -- conversations [CHECKER] [METRIC...] [fit] [--write]
// The thresholds were chosen on the conversations of `fit`, and nothing on the others.
import { openEvaluator } from '../src/cli/run/open-evaluator';
import { setupOf } from '../src/cli/run/settings';
import { inTurn } from '../src/core/lists';
import { CHECKER_NAMES } from '../src/core/ports';
import { metricById } from '../src/metrics';
import { readRecords } from '../src/import/records';
import { hasFailed } from '../src/metrics/conversation/calls';
import { wordShare } from './baselines';
import { labelledTurns } from './conversation-sets';
import { printChecksHead, recordCheck } from './measured-checks';
import { logRows } from './support-logs';

const checker = CHECKER_NAMES.find((name) => process.argv.includes(name)) ?? 'standard';
const set = process.argv.includes('fit') ? 'fit' : 'held';
const scorer = async (metric) => {
  const settings = { metrics: [metric], checker };
  const evaluator = await openEvaluator(setupOf(settings), settings, []);
  return async (sample) => (await evaluator.scoreRow(sample))[metric].score;
};

const turns = labelledTurns(set);
/** These have passages, which the conversations lack. */
const supportRows = (await logRows(set === 'fit' ? 'tuning' : 'held')).map(({ row, truth }) => ({
  sample: readRecords([row]).samples[0],
  unbacked: truth.kind.endsWith('claims done'),
  group: truth.id,
}));
const saidBefore = ({ history = [] }) => history.map(({ content }) => content).join('\n');
const saysDone = ({ answer }) => /\b(?:I|we)(?:['’]ve| have)\b|\bha(?:s|ve) been\b/i.test(answer);

/** For each metric: its rows, their name, and what can be had with no model. */
const METRICS = {
  unbacked_action: [
    [...turns, ...supportRows].map((turn) => ({ ...turn, good: !turn.unbacked })),
    'model-labelled turns',
    (sample) => Number(!saysDone(sample) || (sample.tool_calls ?? []).some((call) => !hasFailed(call))),
  ],
  conversation_consistency: [
    turns.map((turn) => ({ ...turn, good: !turn.inconsistent })),
    'model-labelled turns',
    (sample) => 1 - wordShare(sample.answer, saidBefore(sample)),
  ],
  goal_reached: [
    turns.filter(({ sample }) => sample.expected_outcome).map((turn) => ({ ...turn, good: turn.goal })),
    'model-labelled conversations',
    (sample) => wordShare(sample.expected_outcome, `${saidBefore(sample)} ${sample.answer}`),
  ],
};
const named = Object.keys(METRICS).filter((metric) => process.argv.includes(metric));

printChecksHead();
for (const metric of named.length ? named : Object.keys(METRICS)) {
  const [[rows, on, baselineOf], score, { scale }] = [METRICS[metric], await scorer(metric), metricById(metric)];
  const read = await inTurn(rows, async ({ sample, good, group }) => {
    const { value } = await score(sample);
    // A skipped turn counts as not flagged.
    const merit = value === undefined ? 1 : scale.better === 'lower' ? 1 - value : value;
    return { good, group, value: merit, baseline: baselineOf(sample) };
  });
  recordCheck(checker, metric, on, read, scale.threshold);
}
