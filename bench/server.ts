// Usage: npm run bench -- server
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { mockJudge } from '../tests/support/mock-judge';
import { jsonLines, MAIN, scratch } from '../tests/support/processes';
import { depotRows } from '../tests/support/rows';
import { printHead, printRow } from './harness';
import { watchMemory } from './probes';

const path = scratch();

/** The rate is taken between the first and the last line of output, so that starting up does not count. */
async function measured(rows, inFlight, latency) {
  const mock = await mockJudge({ latency, keeps: false });
  const args = [
    '--metrics',
    'grounded',
    '--mode',
    'judge',
    '--judge-url',
    mock.url,
    '--judge-concurrency',
    inFlight,
    '--cache',
    path(`cache-${rows}`),
  ];
  const child = spawn(process.execPath, [MAIN, 'eval', path('rows.jsonl', jsonLines(depotRows(rows))), ...args], {
    stdio: ['ignore', 'pipe', 'ignore'],
  });
  const [peak, closed, times] = [watchMemory(() => [child.pid]), once(child, 'close'), []];
  for await (const line of createInterface(child.stdout)) if (line.includes('"scored"')) times.push(performance.now());
  if ((await closed)[0] || times.length !== rows) throw new Error('Some rows were not scored.');
  printRow(
    rows,
    `${latency} ms`,
    mock.mostInFlight,
    ((1000 * (rows - inFlight)) / (times.at(-1) - times[inFlight - 1])).toFixed(1),
    `${peak()} MB`,
  );
  await mock.stop();
}

printHead('Rows', 'Latency', 'In flight', 'Rows a second', 'Peak memory');
await measured(50, 1, 200);
await measured(1600, 32, 200);
await measured(100_000, 32, 5);
path.remove();
