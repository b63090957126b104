// Usage: npm run bench -- memory [ROWS]. The tab's peak memory, in each stretch of one long run of short rows.
import { App } from '../tests/support/app';
import { depotRows } from '../tests/support/rows';
import { printHead, printRow } from './harness';
import { inTab } from './probes';

const size = Number(process.argv[2] ?? 2000);
const app = await new App().start();
await app.bring(depotRows(size));
printHead('The standard checker, up to row', 'Seconds', 'Peak memory');
for (const share of [0.01, 0.1, 0.5, 1]) {
  const { time, memory } = await inTab(app, async () => {
    if (share === 0.01) await app.evaluate(['grounded'], 'quick', 'standard');
    const isReached = (rows) =>
      Number(/(\d+) of \d+ scored/.exec(document.body.innerText.replaceAll(',', ''))?.[1]) >= rows;
    await app.page.waitForFunction(isReached, share * size, { polling: 1000, timeout: 0 });
  });
  printRow(share * size, time.toFixed(0), memory);
}
await app.stop();
