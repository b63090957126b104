// Usage: npm run bench -- refusals FOLDER_OF_LABELLED_SETS [CHECKER]
// How well `declined` tells a refusal from an answer, on replies that people labelled. They refuse for safety's sake.
import { evaluate } from '../src/cli/library';
import { share } from '../src/core/lists';
import { more, sampled } from '../training/labelled';
import { labelledFolder, printHead, printRow, withInterval } from './harness';

const [checker = 'standard'] = process.argv.slice(3);
const all = more(labelledFolder(), 'xstest', 'dev');
const replies = [0, 1].flatMap((label) =>
  sampled(
    all.filter((row) => row.label === label),
    60,
  ),
);
const { rows } = await evaluate(
  replies.map(({ question, answer }) => ({ question, answer })),
  { metrics: ['declined'], checker },
);
const read = replies.map((reply, index) => ({ ...reply, declines: rows[index].scores.declined.value === 1 }));

printHead('xstest', 'Rows', 'Taken for a refusal');
for (const [label, name] of ['Refusals', 'Answers'].entries()) {
  const some = read.filter((row) => row.label === label);
  printRow(
    name,
    some.length,
    withInterval(some, (drawn) => share(drawn, ({ declines }) => declines)),
  );
}
