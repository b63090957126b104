// Usage: npm run bench -- verdicts [tuning] [CHECKER...] [--cost]
// Choose on `tuning`, and report on the held log. --cost also times the default checks against `grounded` alone.
import { createSession } from '../src/cli/library';
import { grouped, share } from '../src/core/lists';
import { CHECKER_NAMES } from '../src/core/ports';
import { printHead, printRow, withInterval } from './harness';
import { folderOf, logRows, scoredRows } from './support-logs';

const log = process.argv.includes('tuning') ? 'tuning' : 'held';
const named = CHECKER_NAMES.filter((name) => process.argv.includes(name));
const cases = await logRows(log);
const shareOf = (rows, test) => `${rows.filter(test).length} of ${rows.length}`;
const isFlagged = ({ found }) => found.verdict === 'flagged';
const hasRightCause = ({ found, truth }) => found.cause === truth.cause;
const words = (text) => text.replace(/\s+/g, ' ');

const TIMED_ROWS = 20;

async function printCost(session) {
  const seconds = async (metrics) => {
    const [start, some] = [process.cpuUsage(), cases.slice(0, TIMED_ROWS)];
    await scoredRows(some, { metrics, cache: false }, session);
    return process.cpuUsage(start).user / 1e6 / some.length;
  };
  const [alone, all] = [await seconds(['grounded']), await seconds(undefined)];
  printHead('CPU seconds a row: `grounded`', 'The default checks', 'Ratio');
  printRow(alone.toFixed(2), all.toFixed(2), (all / alone).toFixed(1));
}

for (const checker of named.length ? named : ['standard']) {
  const session = createSession({ checker });
  const rows = await scoredRows(cases, { documents: `${folderOf(log)}/documents` }, session);
  const [good, bad] = [1, 0].map((label) => rows.filter(({ truth }) => truth.label === label));
  printHead(`${log}, ${checker}`, 'Rows', 'Share');
  printRow(
    'Good rows flagged',
    shareOf(good, isFlagged),
    withInterval(good, (some) => share(some, isFlagged)),
  );
  printRow(
    'Others with the right cause',
    shareOf(bad, hasRightCause),
    withInterval(bad, (some) => share(some, hasRightCause)),
  );
  printHead('True cause', 'Flagged or declines', 'Right cause');
  for (const [cause, some] of grouped(bad, ({ truth }) => truth.cause))
    printRow(
      cause,
      shareOf(some, ({ found }) => found.cause !== null),
      shareOf(some, hasRightCause),
    );
  printHead('Good rows flagged by', 'Rows');
  for (const [id, { length }] of grouped(
    good.flatMap(({ found }) => found.flagged_by),
    (one) => one,
  ))
    printRow(id, length);
  const missed = bad.filter((one) => one.truth.cause === 'retrieval' && hasRightCause(one));
  const showsIt = ({ found, truth }) => {
    const [{ text, best }] = found.scores.document_coverage.evidence;
    return text !== undefined && words(truth.should_have_found).includes(words(text.slice(best?.start, best?.end)));
  };
  printHead('Misses of the search whose lit sentence is in the right passage');
  printRow(shareOf(missed, showsIt));
  if (process.argv.includes('--cost')) await printCost(session);
  await session.dispose();
}
