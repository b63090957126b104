// Usage: npm run bench -- agents FOLDER_OF_LABELLED_SETS [CHECKER]
// Whether the checks of tools tell an agent that reached its goal from one that did not, on tau-airline.
import { evaluate } from '../src/cli/library';
import { share } from '../src/core/lists';
import { readRecords } from '../src/import/records';
import { onlyReads } from '../src/metrics/conversation/calls';
import { auroc } from '../src/stats/agreement';
import { spelledOut } from '../src/text/structure/tool-results';
import { more, sampled } from '../training/labelled';
import { labelledFolder, printHead, printRow, withInterval } from './harness';

/** The checker reads all of a conversation's results, which are long. */
const FOR_THE_CHECKER = 30;
const [checker = 'standard'] = process.argv.slice(3);
const acts = (calls) => calls.filter((call) => !onlyReads(call) && call.name !== 'think');

/** A conversation as one row, with all of its calls. Its outcome is worded from the actions that were expected. */
function rowOf({ messages, expected_calls: expected }) {
  const { samples } = readRecords([{ messages }]);
  const made = samples.flatMap(({ tool_calls = [] }) => tool_calls.filter(({ earlier }) => !earlier));
  const outcome = acts(expected).map(({ name, arguments: given }) =>
    `The assistant did ${spelledOut(name)} ${given.reservation_id ?? ''}`.trim(),
  );
  return {
    answer: samples.at(-1).answer,
    tool_calls: acts(made),
    reference_tool_calls: acts(expected),
    ...(outcome.length && { expected_outcome: `${outcome.join('. ')}.` }),
  };
}

const all = more(labelledFolder(), 'tau-airline', 'dev').map((one) => ({ ...one, row: rowOf(one) }));
const withOutcome = sampled(
  all.filter(({ row }) => row.expected_outcome),
  FOR_THE_CHECKER,
);

printHead('Metric', 'Reached', 'Not reached', 'AUROC', 'Reached, flagged', 'Not reached, flagged');
for (const [id, cases] of Object.entries({ tool_call_f1: all, tool_arguments: all, goal_reached: withOutcome })) {
  const { rows } = await evaluate(
    cases.map(({ row }) => row),
    { metrics: [id], checker },
  );
  // A row that is skipped is not flagged.
  const read = cases.map(({ label, group }, index) => ({
    value: 1,
    pass: true,
    ...rows[index].scores[id],
    good: label === 1,
    group,
  }));
  const sides = [true, false].map((good) => read.filter((row) => row.good === good));
  const flagged = sides.map((side) => share(side, ({ pass }) => !pass).toFixed(2));
  printRow(id, ...sides.map(({ length }) => length), withInterval(read, auroc), ...flagged);
}
