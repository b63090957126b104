// Usage: npm run bench -- conflicts FOLDER_OF_LABELLED_SETS
// How often quick `reference_free` finds a conflict. The rule was chosen on other rows than these.
import { inTurn, share } from '../src/core/lists';
import { conflictingStatements } from '../src/metrics/grounding/conflicts';
import { claimsOf } from '../training/claims';
import { quickPorts } from '../training/ports';
import { labelledFolder, printHead, printRow, withInterval } from './harness';
import { contrast, labelled } from '../training/labelled';

const ports = await quickPorts('standard');
const joined = (label) =>
  contrast('held')
    .filter((row) => row.label === label)
    .map(({ id, contexts, answer }) => ({ group: id, answer: `${contexts[0]} ${answer}` }));

printHead('Answers', 'Rows', 'Conflict found');
for (const [name, rows] of [
  ['A held-out contrast source, then its false claim', joined(0)],
  ['The same, then its true claim', joined(1)],
  ['Faithful summaries', labelled(labelledFolder(), 'faithfulness-summary').filter(({ label }) => label === 1)],
]) {
  const read = await inTurn(rows, async ({ group, answer }) => ({
    group,
    conflicts: await conflictingStatements(answer, claimsOf(answer), ports),
  }));
  printRow(
    name,
    rows.length,
    withInterval(read, (some) => share(some, ({ conflicts }) => conflicts.length > 0)),
  );
}
