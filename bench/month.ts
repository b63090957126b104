// Usage: npm run bench -- month [DAYS]. Daily bundles of 5,000 rows are opened together, as far as their chart.
import { writeFileSync } from 'node:fs';
import { readRun } from '../src/cli/gates/baseline';
import { inTurn, range, sum } from '../src/core/lists';
import { entriesOf, writeBundle } from '../src/export/bundle';
import { chambers, jsonLines, scratch } from '../tests/support/processes';
import { dayOfLogs } from '../tests/support/rows';
import { printHead, printRow } from './harness';
import { plainPassage } from './large-rows';
import { inFreshApp, inTab } from './probes';

const [days, path] = [Number(process.argv[2] ?? 30), scratch()];
const rules = path('rules.json', JSON.stringify([{ id: 'promises', never: ['guarantee'] }]));

// A good day and a bad one are scored. The others are those on other dates.
const [good, bad] = await inTurn([false, true], async (isBad) => {
  const rows = dayOfLogs(1, 5000, isBad).map((row, index) => ({
    ...row,
    contexts: range(3).map((rank) => plainPassage(index + rank, 300)),
  }));
  const [log, bundle] = [path('log.jsonl', jsonLines(rows)), path('day.chambers')];
  await chambers(['eval', log, '--metrics', 'personal_data', '--rules', rules, '--models', path(), '--bundle', bundle]);
  return readRun(bundle);
});
const files = await inTurn(range(days), async (day) => {
  const [{ dataset, run, rows }, id] = [day < (2 * days) / 3 ? good : bad, crypto.randomUUID()];
  const moved = rows.map(({ sample, cells }) => {
    const time = new Date(Date.parse(sample.extra.time) + day * 86_400_000).toISOString();
    return { sample: { ...sample, extra: { ...sample.extra, time } }, cells };
  });
  const results = { dataset: { ...dataset, id }, run: { ...run, id, datasetId: id, dataHash: id }, rows: moved };
  writeFileSync(path(`${day}.chambers`), Buffer.from(await (await writeBundle(entriesOf(results))).arrayBuffer()));
  return path(`${day}.chambers`);
});

await inFreshApp(async (app) => {
  const session = await app.context.browser().newBrowserCDPSession();
  const cpu = async () =>
    sum((await session.send('SystemInfo.getProcessInfo')).processInfo.map(({ cpuTime }) => cpuTime));
  const before = await cpu();
  const { time, memory, stall } = await inTab(app, async () => {
    await app.choose('Choose a file', files);
    await app.page.getByRole('img', { name: /flagged share by day/ }).waitFor({ timeout: 600_000 });
  });
  printHead('Bundles', 'To the chart', 'CPU time of all the browser’s processes', 'Peak memory', 'Longest stall');
  printRow(days, `${time.toFixed(1)} s`, `${((await cpu()) - before).toFixed(1)} s`, memory, stall);
  console.log(await app.page.getByRole('region', { name: 'Decision' }).getByRole('heading').textContent());
});
path.remove();
