// Usage: npm run bench -- conversations FOLDER_OF_LABELLED_SETS [CHECKER] [fit]
// The thresholds were chosen on the conversations of `fit`, and nothing on the others.
import { openEvaluator } from '../src/cli/run/open-evaluator';
import { setupOf } from '../src/cli/run/settings';
import { inTurn, mean, share } from '../src/core/lists';
import { readRecords } from '../src/import/records';
import { auroc } from '../src/stats/agreement';
import { labelled } from '../training/labelled';
import { labelledTurns } from './conversation-sets';
import { labelledFolder, printHead, printRow, withInterval } from './harness';

const [checker = 'standard', set = 'held'] = process.argv.slice(3);
const scorer = async (metric) => {
  const settings = { metrics: [metric], checker };
  const evaluator = await openEvaluator(setupOf(settings), settings, []);
  return async (sample) => (await evaluator.scoreRow(sample))[metric].score;
};

const turns = labelledTurns(set);
const METRICS = {
  unbacked_action: turns.map((turn) => ({ ...turn, good: !turn.unbacked })),
  conversation_consistency: turns.map((turn) => ({ ...turn, good: !turn.inconsistent })),
  goal_reached: turns.filter(({ sample }) => sample.expected_outcome).map((turn) => ({ ...turn, good: turn.goal })),
};
const flaggedAmong = (good) => (rows) =>
  share(
    rows.filter((row) => row.good === good),
    ({ flagged }) => flagged,
    NaN,
  );

printHead('Metric', 'Good', 'Bad', 'Good ones flagged', 'Bad ones flagged');
for (const [metric, rows] of Object.entries(METRICS)) {
  const score = await scorer(metric);
  // A skipped turn counts as not flagged.
  const read = await inTurn(rows, async (row) => ({ ...row, flagged: (await score(row.sample)).pass === false }));
  const sizes = [true, false].map((good) => read.filter((row) => row.good === good).length);
  printRow(metric, ...sizes, withInterval(read, flaggedAmong(true)), withInterval(read, flaggedAmong(false)));
}

// Each answer is scored under its own question, and under the next row's, which is from another conversation.
const followUps = readRecords(
  labelled(labelledFolder(), 'conversation-turns').filter(({ answerability }) => answerability === 'answerable'),
).samples;
const relevance = await scorer('answer_relevance');
printHead('answer_relevance', 'Turns', 'Mean', 'AUROC against another conversation’s answer');
for (const withHistory of [false, true]) {
  const pairs = await inTurn(followUps, (sample, index) =>
    inTurn([0, 1], async (step) => {
      const { answer } = followUps[(index + step) % followUps.length];
      const { value } = await relevance({ ...sample, answer, history: withHistory ? sample.history : undefined });
      return { value, good: !step, group: index };
    }),
  );
  const own = mean(pairs.map(([{ value }]) => value)).toFixed(2);
  printRow(
    withHistory ? 'With the history' : 'The question alone',
    pairs.length,
    own,
    withInterval(pairs.flat(), auroc),
  );
}
