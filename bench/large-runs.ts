// Usage: npm run bench -- large-runs
import { gzipSync } from 'node:zlib';
import { inTurn, range, sum } from '../src/core/lists';
import { App } from '../tests/support/app';
import { chambers, jsonLines, scratch } from '../tests/support/processes';
import { depotRows } from '../tests/support/rows';
import { printHead, printRow } from './harness';
import { plainPassage } from './large-rows';
import { inFreshApp, inTab, median } from './probes';

const path = scratch();
const until = (app, text) =>
  app.page.waitForFunction((wanted) => document.querySelector('main').textContent.includes(wanted), text, {
    timeout: 600_000,
  });

/** Seconds from an action in the page to the frame after it. */
const afterAction = (app, action) =>
  app.page.evaluate(`(async () => {
    const began = performance.now();
    const redrawn = new Promise((resolve) => new MutationObserver(() => document.querySelector('tr.row') && resolve()).observe(document.body, { subtree: true, childList: true, attributes: true }));
    ${action};
    await redrawn;
    await new Promise(requestAnimationFrame);
    return (performance.now() - began) / 1000;
  })()`);

async function bringBundle(app, file) {
  app.context.setDefaultTimeout(600_000);
  await app.choose('Choose a file', file);
  await until(app, 'Worst first');
}

const transfers = [];
printHead('A run with 6 metrics', 'Opening', 'Sorting', 'Filtering', 'Rows drawn');
for (const count of [10_000, 100_000]) {
  const rows = depotRows(count).map((row, index) => ({
    ...row,
    reference: plainPassage(index, 30 + (index % 90)),
    context_ids: [1, 2, 3],
    reference_context_ids: [index % 5],
  }));
  await chambers([
    'eval',
    path('rows.jsonl', jsonLines(rows)),
    '--metrics',
    'token_f1,rouge_l,exact_match,mrr,ndcg,recall_at_k',
    '--bundle',
    path('run.chambers'),
  ]);
  await inFreshApp(async (app) => {
    const opening = await inTab(app, () => bringBundle(app, path('run.chambers')));
    const { hash } = app;
    const rounds = await inTurn(range(5), async () => {
      await app.go('privacy');
      await until(app, 'What is not protected');
      return inTurn(['', '?metric=ndcg', '?metric=ndcg&outcome=flagged'], (query) =>
        afterAction(app, `location.hash = '${hash}${query}'`),
      );
    });
    printRow(
      `${count} rows`,
      ...range(3).map((step) => `${Math.round(1000 * median(rounds.map((round) => round[step])))} ms`),
      await app.page.locator('tr.row').count(),
    );
    await app.press('Export');
    let exported;
    const exporting = await inTab(app, async () => (exported = await app.download('Bundle')));
    await inFreshApp((other) => bringBundle(other, exported));
    transfers.push([
      `${count} rows`,
      ...[opening, exporting].flatMap(({ time, memory }) => [`${time.toFixed(1)} s`, memory]),
    ]);
  });
}

printHead('Its bundle', 'Opening', 'Peak memory', 'Exporting', 'Peak memory');
for (const cells of transfers) printRow(...cells);

const app = await new App().start({ serviceWorkers: 'block' });
await until(app, 'Drop a file');
const scripts = await app.page.evaluate(() =>
  performance
    .getEntriesByType('resource')
    .map(({ name }) => name)
    .filter((name) => name.endsWith('.js')),
);
const sizes = await inTurn(scripts, async (url) => gzipSync(await (await fetch(url)).arrayBuffer()).length);
console.log(`\nThe first screen loads ${Math.round(sum(sizes) / 1000)} kB of gzipped script.`);
await app.stop();
path.remove();
