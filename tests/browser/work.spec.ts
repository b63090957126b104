// Downloads, lab runs and drafts belong to the app, and outlive the screen that began them.
import { mkdirSync, writeFileSync } from 'node:fs';
import { chromium } from '@playwright/test';
import { EMBEDDER } from '../../src/models/catalogue';
import { findChrome } from '../support/browser';
import { mockHub, stalled } from '../support/mock-hub';
import { scratch } from '../support/processes';
import { depotRows } from '../support/rows';
import { expect, test as base } from './fixtures';

const cardOf = ({ page }) => page.getByRole('article', { name: 'English embedder' });

const test = base.extend({
  /** The Models screen, with an empty folder on the server and a mock of the hub. */
  async bare({ open, using }, use) {
    const [hub, home] = [using(await mockHub()), scratch()];
    using({ stop: home.remove });
    const app = await open({ env: { CHAMBERS_HOME: home(), HF_ENDPOINT: hub.url, no_proxy: '127.0.0.1' } });
    await app.go('models');
    await use({ app, hub });
  },
});

test('a download shows on every screen and after a reload, and its part can be deleted', async ({
  bare: { app, hub },
}) => {
  hub.spoil = stalled;
  await cardOf(app).getByRole('button', { name: 'Download' }).click();
  await expect(cardOf(app)).toContainText(/[1-9][\d.]* MB of/);
  await app.go('rubrics');
  await app.page.reload();
  const strip = app.page.getByRole('region', { name: 'English embedder' });
  await strip.getByRole('button', { name: 'Cancel' }).click();
  await expect(strip).toBeHidden();

  await app.go('models');
  await expect(cardOf(app)).toContainText(/Not downloaded whole: [\d.]+ MB so far/);
  await app.press('Delete English embedder');
  await app.press('Delete');
  await expect(cardOf(app).getByText('Not downloaded', { exact: true })).toBeVisible();
});

test('erasing everything stops a download', async ({ bare: { app, hub } }) => {
  hub.spoil = stalled;
  await cardOf(app).getByRole('button', { name: 'Download' }).click();
  await expect.poll(() => hub.open).toBe(1);
  await app.go('privacy');
  await app.press('Erase everything');
  await app.press('Erase');
  await app.sees('Everything was erased.');
  await expect.poll(() => hub.open).toBe(0);
  await app.page.reload();
  await app.go('models');
  await expect(cardOf(app)).toContainText('Not downloaded');
});

test('a model that is deleted with the server stopped goes from every tab', async ({ bare: { app } }) => {
  await cardOf(app).getByRole('button', { name: 'Download' }).click();
  await app.button('Verify').waitFor();
  const first = { page: app.page };
  await app.newTab('#/models');
  await app.button('Verify').waitFor();
  await app.server.stop();
  await app.press('Delete English embedder');
  await app.press('Delete');
  for (const tab of [app, first]) await expect(cardOf(tab)).toContainText('Not downloaded');
});

test('a manifest with no weights, or with nothing in it, is no model', async ({ open, using }) => {
  const folder = scratch();
  using({ stop: folder.remove });
  const { id, role, repo, precision, pinned } = EMBEDDER;
  for (const [name, manifest] of [
    [id, JSON.stringify({ id, role, repo, precision, ...pinned })],
    ['other', ''],
  ]) {
    mkdirSync(folder(name));
    writeFileSync(folder(`${name}/manifest.json`), manifest);
  }
  const app = await open({ args: ['--models', folder()] });
  await app.go('models');
  await app.page.getByText('Not ready offline.').waitFor();
  await expect(cardOf(app).getByRole('button', { name: /^(Go on d|D)ownload/ })).toBeVisible();
  expect((await (await fetch(`${app.url}api/config`)).json()).stored).toEqual([]);
});

test('a private window runs from memory, and says that nothing will be kept', async ({ open, using }) => {
  const [app, browser] = [await open(), await chromium.launch({ executablePath: findChrome() })];
  using({ stop: () => browser.close() });
  await app.context.close();
  app.context = await browser.newContext({ serviceWorkers: 'block' });
  await app.newTab();
  const session = await app.context.newCDPSession(app.page);
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(app.url).origin, quotaSize: 60e6 });
  await app.bring(depotRows(3));
  await app.evaluate(['grounded'], 'quick', 'fast');
  await app.finished();
  await app.sees('1 of 3 answers was flagged');
  await app.sees('Nothing will be kept');
});

test('half-written text outlives Back and a reload', async ({ open }) => {
  const app = await open();
  for (const [screen, label] of [
    ['rubrics/edit', 'What is being graded?'],
    ['check', 'Source 1'],
  ]) {
    await app.go(screen);
    await app.page.getByLabel(label).fill('Half a thought');
    await app.go('privacy');
    await app.page.goBack();
    await expect(app.page.getByLabel(label)).toHaveValue('Half a thought');
    await app.page.reload();
    await expect(app.page.getByLabel(label)).toHaveValue('Half a thought');
  }
});

test('a lab run goes on after a reload, with its settings', async ({ openJudged }) => {
  const { app } = await openJudged({ latency: 200 }, ['--judge-concurrency', '1']);
  await app.go('lab');
  await app.choose(
    'Add text, Markdown or PDF',
    depotRows(10).map(({ id, contexts }) => app.path(`${id}.txt`, contexts[0])),
  );
  await app.press('Have a model draft some');
  await app.press('Draft them');
  await app.sees('Drafted 10 questions');
  await app.press('Close');
  await app.page.getByLabel('Retriever').selectOption('bm25');
  await app.page.getByLabel('Have a model answer').check();
  await app.press('Make a data set');
  await app.sees(/Answering: [2-6] of 10/);
  await app.page.reload();
  await expect(app.page.getByLabel('Retriever')).toHaveValue('bm25');
  await expect.poll(() => app.stored('datasets')).toMatchObject([{ rowCount: 10 }]);
});

test('a double click on Continue does not cancel the run', async ({ openJudged }) => {
  const { app } = await openJudged({ latency: 60 }, ['--judge-concurrency', '1']);
  await app.bring(depotRows(60));
  await app.evaluate(['grounded'], 'judge');
  await app.scoredRows(1);
  await app.press('Pause');
  await app.button('Continue').dblclick({ delay: 80 });
  await app.sees('60 of 60 scored');
});

test('a run that waits for another to pause is never called interrupted', async ({ open }) => {
  const app = await open();
  await app.bring(depotRows(300));
  await app.evaluate(['grounded'], 'quick', 'fast');
  await app.scoredRows(1);
  const scoring = app.worker;
  await app.bring(depotRows(2), 'second.jsonl');
  // Late replies keep the first run pausing for long enough to see.
  await scoring.evaluate(() => {
    const post = postMessage;
    self.postMessage = (...reply) => void setTimeout(() => post(...reply), 5000);
  });
  await app.evaluate(['grounded'], 'quick', 'fast');
  await app.sees('This run will start as soon as the other one has paused.');
  expect(await app.page.getByText('This run was interrupted').count()).toBe(0);
  await app.sees('was paused, so that this run can use the models');
  await app.sees('2 of 2 scored');
});

test('a judge that hangs is waited for, and can be paused', async ({ openJudged }) => {
  let isHanging = true;
  const { app } = await openJudged({ fault: ({ prompt }) => isHanging && /depot/i.test(prompt) });
  await app.bring(depotRows(3));
  await app.evaluate(['grounded'], 'judge');
  await app.sees('Waiting for the judge');
  await app.press('Pause');
  await app.button('Continue').waitFor();
  isHanging = false;
  await app.press('Continue');
  await app.sees('3 of 3 scored');
});

test('a run that is paused as it starts is never called interrupted', async ({ openJudged }) => {
  const { app, mock } = await openJudged({ fault: () => true });
  await app.bring(depotRows(3));
  await app.evaluate(['grounded'], 'judge');
  await expect.poll(() => mock.count).toBeGreaterThan(0);
  await app.page.evaluate(() => {
    const look = () => (globalThis.wasSaid ||= /interrupted|in another tab/.test(document.body.textContent));
    new MutationObserver(look).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
  await app.press('Pause');
  await app.sees('This run was paused');
  expect(await app.page.evaluate(() => globalThis.wasSaid)).toBe(false);
});
