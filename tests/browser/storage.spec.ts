import { readFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { randomFrom } from '../../src/evaluation/order';
import { STORES } from '../../src/storage/database';
import { chambers, jsonLines } from '../support/processes';
import { depotRows } from '../support/rows';
import { expect, test } from './fixtures';

const METRICS = ['grounded', 'context_precision'];
/** Cached calls and remembered mappings can be had again, and the settings are this browser's own. */
const USERS_STORES = STORES.filter((name) => !['calls', 'mappings', 'settings'].includes(name));
const everything = (app) => Promise.all(USERS_STORES.map((name) => app.stored(name)));
const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url));

test('a tab killed at 20 seeded points loses and doubles nothing', async ({ openJudged, open }) => {
  const { app, mock } = await openJudged({ latency: 25 }, ['--judge-concurrency', '1']);
  const [rows, random] = [depotRows(120), randomFrom(20)];
  await app.bring(rows);
  const run = await app.evaluate(METRICS, 'judge');
  let before = [];
  for (let kill = 0; kill < 20; kill++) {
    await app.scoredRows(before.length + 1);
    await app.page.waitForTimeout(random() * 100);
    const seen = await app.stored('cells');
    const session = await app.context.newCDPSession(app.page);
    session.send('Page.crash').catch(() => {});
    await app.page.waitForEvent('crash');
    await app.page.close();
    await app.newTab(`#/run/${run}`);
    await app.sees('This run was interrupted');
    before = await app.stored('cells');
    for (const { row, cells } of seen) expect(before.find((one) => one.row === row).cells).toMatchObject(cells);
    const done = before.filter(({ cells }) => cells.grounded).map(({ row }) => rows[row].answer);
    mock.requests.length = 0;
    await app.press('Continue');
    await app.scoredRows(before.length + 1);
    expect(mock.requests.filter(({ prompt }) => done.some((answer) => prompt.includes(answer)))).toEqual([]);
  }
  await app.finished();

  const calm = await open({ args: ['--judge-url', mock.url] });
  await calm.bring(rows);
  await calm.evaluate(METRICS, 'judge');
  await calm.finished();
  expect(await app.stored('cells')).toEqual(await calm.stored('cells'));
});

test('full storage stops a run and says so, and what was saved can be exported', async ({ openJudged }) => {
  const { app } = await openJudged({ latency: 40 }, ['--judge-concurrency', '1']);
  // Compiled scripts count against the quota too, so it is set once they have loaded, and before the first write.
  await app.choose('Choose a file', app.path('rows.jsonl', jsonLines(depotRows(400))));
  await app.sees('has 400 rows');
  const session = await app.context.newCDPSession(app.page);
  const origin = new URL(app.url).origin;
  const { usage } = await session.send('Storage.getUsageAndQuota', { origin });
  await session.send('Storage.overrideQuotaForOrigin', { origin, quotaSize: usage + 400_000 });
  await app.press('Continue');
  await app.evaluate(METRICS, 'judge');
  await app.sees('The browser’s storage is full');
  const saved = await app.stored('cells');
  expect(saved.length).toBeGreaterThan(0);
  expect(JSON.parse((await app.exported('JSON')).text).rows.filter(({ scores }) => scores.grounded)).toHaveLength(
    saved.length,
  );

  await session.send('Storage.overrideQuotaForOrigin', { origin });
  await app.press('Continue');
  await app.scoredRows(saved.length + 5);
});

test('a second tab watches a run, and can neither take nor delete it', async ({ openJudged }) => {
  const { app } = await openJudged({ latency: 300 }, ['--judge-concurrency', '1']);
  await app.bring(depotRows(200));
  const [run, first] = [await app.evaluate(['grounded'], 'judge'), app.page];
  await app.scoredRows(1);
  await app.newTab(`#/run/${run}`);
  await app.sees('Running in another tab');
  await expect(app.button('Continue')).toHaveCount(0);
  await app.scoredRows((await app.stored('values')).length + 2);
  await app.go('');
  await app.press('Delete rows');
  await app.press('Delete');
  await app.sees('That run is in progress');

  await first.getByRole('button', { name: 'Cancel' }).click();
  await app.sees('cancelled');
  await app.press('Delete');
  await expect.poll(async () => [...(await everything(app)), await app.stored('calls')].flat()).toEqual([]);
});

test('a backup restores everything, and a damaged or newer one changes nothing', async ({ open }) => {
  const app = await open();
  await app.go('rules');
  await app.press('Never says');
  await app.press('Save');
  await expect.poll(() => app.stored('rules')).toHaveLength(1);
  await app.go('');
  await app.choose(
    'Choose a file',
    app.path('set.json', '{"test_set": "A", "cases": [{"id": "a", "question": "Why?"}]}'),
  );
  await app.sees('Added 1 case');
  await app.go('privacy');
  await app.choose('Restore a backup', app.path('first.chambers', fixture('v1.chambers')));
  await app.sees(/Restored\. Added: .*2 runs/);
  const [before, backup] = [await everything(app), readFileSync(await app.download('Back up everything'))];
  expect(before.map((values) => values.length)).not.toContain(0);
  await app.press('Erase everything');
  await app.press('Erase');
  await app.sees('Everything was erased.');

  for (const [content, message] of [
    [backup.subarray(0, backup.length - 40), 'This bundle is damaged'],
    [gzipSync(String(gunzipSync(backup)).replace(/"format":\d+/, '"format":99')), 'from a newer version'],
  ]) {
    await app.choose('Restore a backup', app.path('bad.chambers', content));
    await app.sees(message);
    expect((await everything(app)).flat()).toEqual([]);
  }
  await app.choose('Restore a backup', app.path('good.chambers', backup));
  await app.sees(/Restored\. Added: .*2 runs/);
  expect(await everything(app)).toEqual(before);
});

test('a review in one tab shows in another, which adds to it', async ({ open }) => {
  const app = await open();
  const row = `#/run/${await app.demo()}/row/1`;
  await app.newTab(row);
  const first = app.page;
  await app.newTab(row);
  await app.button('Disagree').waitFor();
  await first.getByRole('button', { name: 'Disagree' }).click();
  await expect(app.button('Disagree')).toHaveAttribute('aria-pressed', 'true');
  await app.page.getByLabel('Comment').pressSequentially('Ask the purser');
  await expect(first.getByLabel('Comment')).toHaveValue('Ask the purser');
  expect(await app.stored('reviews')).toMatchObject([
    { opinions: [{ good: expect.any(Boolean), comment: 'Ask the purser' }] },
  ]);
});

test('a bundle of more rows than are written together opens with every score', async ({ open }) => {
  const app = await open();
  const rows = depotRows(1234).map((row, index) => ({ ...row, reference: row.answer.slice(index % 20) }));
  const [file, bundle] = [app.path('rows.jsonl', jsonLines(rows)), app.path('run.chambers')];
  const written = (await chambers(['eval', file, '--metrics', 'token_f1', '--bundle', bundle])).lines();
  await app.choose('Choose a file', bundle);
  await app.sees('Added: 1 data set, 1 run, 1,234 scored rows.');
  await app.sees('Worst first');
  // A record holds up to a hundred rows, and later ones stand first.
  const stored = (await app.stored('cells')).flat().sort((a, b) => a.row - b.row);
  expect(stored.map(({ cells }) => cells.token_f1.score.value)).toEqual(
    written.map(({ scores }) => expect.closeTo(scores.token_f1.value, 3)),
  );
  expect((await app.stored('values')).flat()).toHaveLength(rows.length);
});

test('a database of version 1 opens whole', async ({ open }) => {
  const app = await open();
  await app.page.goto(`${app.url}icon.svg`);
  await app.page.evaluate(
    async (stores) => {
      const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
      await done(indexedDB.deleteDatabase('chambers'));
      const opening = indexedDB.open('chambers', 1);
      opening.onupgradeneeded = () => {
        for (const { name, keyPath, autoIncrement, indexes, records } of stores) {
          const store = opening.result.createObjectStore(name, { keyPath, autoIncrement });
          for (const index of indexes) store.createIndex(...index);
          for (const [key, value] of records) store.put(value, keyPath ? undefined : key);
        }
      };
      (await done(opening)).close();
    },
    JSON.parse(fixture('v1-database.json')),
  );

  await app.go('');
  await app.link('Quick run of depots').click();
  await app.sees('1 of 3 answers was flagged');
  await app.link('When does depot 100 open?').click();
  await app.sees('Contradicted');
  await expect(app.page.getByLabel('Comment')).toHaveValue('The hour is wrong.');
  await app.go('rubrics');
  await app.sees('Plain words');
  await app.go('lab');
  await app.sees('kilns.txt');
  await app.go('privacy');
  const entries = (packed) =>
    String(gunzipSync(packed))
      .trim()
      .split('\n')
      .map((line) => JSON.parse(line))
      .filter(({ type }) => !['chambers', 'reviewer', 'end'].includes(type));
  const asOpinion = ({ good, claims, comment, ...review }) => ({ ...review, opinions: [{ good, claims, comment }] });
  expect(entries(readFileSync(await app.download('Back up everything')))).toMatchObject(
    entries(fixture('v1.chambers')).map((entry) => (entry.review ? { review: asOpinion(entry.review) } : entry)),
  );
});
