// Usage: npm run bench -- large-files
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { gzipSync } from 'node:zlib';
import Papa from 'papaparse';
import { best, inTurn, range, sum } from '../../src/core/lists';
import { App } from '../support/app';
import { chambers, jsonLines, scratch } from '../support/processes';
import { depotRows } from '../support/rows';
import { printHead, printRow } from './harness';
import { inTab, median, seconds } from './probes';

const path = scratch();
const PAPA = readFileSync(createRequire(import.meta.url).resolve('papaparse'), 'utf8');
const passage = (seed, length) =>
  range(length / 30)
    .map((index) => `Bay ${seed + index} is swept, then locked.`)
    .join(' ')
    .slice(0, length);
const until = (app, text) =>
  app.page.waitForFunction((wanted) => document.querySelector('main').textContent.includes(wanted), text, {
    timeout: 600_000,
  });

async function inFreshApp(work) {
  const app = await new App().start();
  await app.page.evaluate(async () => void (await navigator.serviceWorker.ready));
  return work(app).finally(() => app.stop());
}

async function bareParsing(app, file) {
  const blank = await app.context.newPage();
  await blank.setContent(`<input type="file"><script>${PAPA}</script>`);
  await blank.locator('input').setInputFiles(file);
  return blank
    .evaluate(async () => {
      const began = performance.now();
      globalThis.Papa.parse(await document.querySelector('input').files[0].text(), { header: true });
      return (performance.now() - began) / 1000;
    })
    .finally(() => blank.close());
}

/** Runs in the page, since the driver's round trips take about as long as bare parsing. */
function timeNextImport() {
  const secondsUntil = async (text) => {
    const began = performance.now();
    while (!document.querySelector('main').textContent.includes(text)) await new Promise(requestAnimationFrame);
    await new Promise((drawn) => setTimeout(drawn));
    return (performance.now() - began) / 1000;
  };
  globalThis.imported = new Promise((chosen) => addEventListener('change', chosen, true)).then(async () => {
    const preview = await secondsUntil('The first rows');
    [...document.querySelectorAll('button')].find(({ textContent }) => textContent.includes('Continue')).click();
    return { preview, storing: await secondsUntil('What do you want') };
  });
}

async function importCost(app, file) {
  const bare = await bareParsing(app, file);
  const [chooser] = await Promise.all([app.page.waitForEvent('filechooser'), app.press('Choose a file')]);
  // A person takes at least this long to find the file.
  await app.page.waitForTimeout(1000);
  await app.page.evaluate(timeNextImport);
  const imported = () => app.page.evaluate(() => globalThis.imported);
  const { memory, stall } = await inTab(app, () => chooser.setFiles(file).then(imported));
  const { preview, storing } = await imported();
  await app.go('');
  await app.page.locator('input[type=file]').setInputFiles(file);
  const cancel = await seconds(() =>
    app
      .button('Cancel')
      .dispatchEvent('click')
      .then(() => app.button('Cancel').waitFor({ state: 'hidden' })),
  );
  return { bare, preview, storing, memory, stall, cancel };
}

printHead(
  'Import of a CSV file, median of 5',
  'Size',
  'Bare parsing',
  'To the preview',
  'Storing',
  'Peak memory',
  'Longest stall',
  'Cancel takes',
);
// 100,000 rows of 3 kB would pass the limit on a file's size, so that file's rows are shorter.
for (const [count, length] of [
  [10_000, 950],
  [10_000, 590],
  [100_000, 590],
]) {
  const rows = depotRows(count).map((row, index) => ({
    ...row,
    contexts: `[${range(3)
      .map((rank) => `'${passage(index + rank, length)}'`)
      .join(', ')}]`,
  }));
  const file = path('rows.csv', Papa.unparse(rows));
  const rounds = await inTurn(range(5), () => inFreshApp((app) => importCost(app, file)));
  const time = (name) => `${median(rounds.map((round) => round[name])).toFixed(2)} s`;
  const worst = (name) => best(rounds, (round) => parseInt(round[name]) || 0)[name];
  printRow(
    `${count} rows`,
    `${Math.round(statSync(file).size / 1e6)} MB`,
    ...['bare', 'preview', 'storing'].map(time),
    worst('memory'),
    worst('stall'),
    time('cancel'),
  );
}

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

printHead('A run with 6 metrics', 'Opening', 'Sorting', 'Filtering', 'Rows drawn');
for (const count of [10_000, 100_000]) {
  const rows = depotRows(count).map((row, index) => ({
    ...row,
    reference: passage(index, 30 + (index % 90)),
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
    await app.choose('Choose a file', path('run.chambers'));
    await until(app, 'Worst first');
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
  });
}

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
