// Usage: npm run bench -- large-files [FOLDER]. With the folder of the labelled sets, it also imports real prose.
import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import Papa from 'papaparse';
import { best, inTurn, range } from '../src/core/lists';
import { scratch } from '../tests/support/processes';
import { printHead, printRow } from './harness';
import { plainRows, proseRows } from './large-rows';
import { inFreshApp, inTab, median, seconds } from './probes';

const path = scratch();
const PAPA = readFileSync(createRequire(import.meta.url).resolve('papaparse'), 'utf8');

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

/** What the browser takes to hash the file and write its parsed rows, with no check and no screen. */
async function bareStoring(app, file) {
  await app.newTab('#/privacy');
  await app.page.evaluate(`${PAPA}; document.body.innerHTML = '<input type="file">'`);
  await app.page.locator('input').setInputFiles(file);
  return app.page.evaluate(async () => {
    const bytes = await document.querySelector('input').files[0].arrayBuffer();
    const rows = globalThis.Papa.parse(new TextDecoder().decode(bytes), { header: true }).data;
    const opening = indexedDB.open('bare');
    opening.onupgradeneeded = () => opening.result.createObjectStore('pages');
    await new Promise((opened) => (opening.onsuccess = opened));
    const began = performance.now();
    await crypto.subtle.digest('SHA-256', bytes);
    const tx = opening.result.transaction('pages', 'readwrite');
    for (let from = 0; from < rows.length; from += 100) tx.objectStore('pages').put(rows.slice(from, from + 100), from);
    await new Promise((written, failed) => Object.assign(tx, { oncomplete: written, onabort: () => failed(tx.error) }));
    return (performance.now() - began) / 1000;
  });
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
  return { bare, bareStoring: await bareStoring(app, file), preview, storing, memory, stall, cancel };
}

printHead(
  'Import of a CSV file, median of 5',
  'Size',
  'Bare parsing',
  'Bare storing',
  'To the preview',
  'Storing',
  'Peak memory',
  'Longest stall',
  'Cancel takes',
);
// 100,000 rows of 3 kB would pass the limit on a file's size, so that file's rows are shorter.
const SIZES = [
  [10_000, 950],
  [10_000, 590],
  [100_000, 590],
];
const [, , folder] = process.argv;
const TEXTS = { plain: plainRows, ...(folder && { prose: (count, length) => proseRows(folder, count, length) }) };
for (const [kind, rowsOf] of Object.entries(TEXTS))
  for (const [count, length] of SIZES) {
    const file = path('rows.csv', Papa.unparse(rowsOf(count, length)));
    const rounds = await inTurn(range(5), () => inFreshApp((app) => importCost(app, file)));
    const time = (name) => `${median(rounds.map((round) => round[name])).toFixed(2)} s`;
    const worst = (name) => best(rounds, (round) => parseInt(round[name]) || 0)[name];
    printRow(
      `${count} rows, ${kind}`,
      `${Math.round(statSync(file).size / 1e6)} MB`,
      ...['bare', 'bareStoring', 'preview', 'storing'].map(time),
      worst('memory'),
      worst('stall'),
      time('cancel'),
    );
  }

path.remove();
