// What the results screen shows first, and what stays in place as a reader moves about.
import { writeFileSync } from 'node:fs';
import { evaluate } from '../../dist/cli/library.js';
import { expect, test } from './fixtures';

async function inDemo(open) {
  const app = await open();
  const run = await app.demo();
  await app.sees('Worst first');
  return { app, page: app.page, run, table: app.page.locator('[data-tour=rows]') };
}

async function openRun(app, rows, metrics) {
  writeFileSync(app.path('run.chambers'), await (await evaluate(rows, { metrics })).bundle());
  await app.choose('Choose a file', app.path('run.chambers'));
  await app.sees('Worst first');
  return app.hash.split('/')[2];
}

const scrollOf = (element) => expect.poll(() => element.evaluate(({ scrollTop }) => scrollTop), { timeout: 5000 });

test('the three questions are answered above the fold of a small laptop', async ({ open }) => {
  const { page } = await inDemo(open);
  await page.setViewportSize({ width: 1280, height: 660 });
  await page.evaluate(() => scrollTo(0, 0));
  const verdict = page.getByRole('region', { name: 'Verdict' });
  await expect(verdict).toBeInViewport({ ratio: 1 });
  await expect(verdict).toContainText(/Can we trust.*What goes wrong most.*\d+ of \d+.*How sure.*\d+% to \d+%/s);
});

test('near-synonyms are one click away', async ({ open }) => {
  const app = await open();
  await openRun(app, [{ answer: 'red', reference: 'red' }], ['token_f1', 'rouge_l', 'exact_match']);
  const cards = app.page.getByRole('region', { name: 'Scores' }).getByRole('article');
  await expect(cards).toHaveCount(1);
  await app.press('Show all 3 scores');
  await expect(cards).toHaveCount(3);
});

test('Back returns to the same place in the page and the table', async ({ open }) => {
  const { app, page, table } = await inDemo(open);
  await table.scrollIntoViewIfNeeded();
  await table.evaluate((box) => (box.scrollTop = 900));
  await expect(page.locator('tr.row[aria-rowindex="2"]')).toHaveCount(0);
  const row = page.locator('tr.row[aria-rowindex="20"] a');
  await row.focus();
  const pageTop = await page.evaluate(() => scrollY);
  await page.keyboard.press('Enter');
  await app.sees('Edit and check again');
  await page.goBack();
  await scrollOf(table).toBe(900);
  await scrollOf(page.locator('html')).toBe(pageTop);
});

test('a new filter starts at the top of the table', async ({ open }) => {
  const { app, table } = await inDemo(open);
  await table.evaluate((box) => (box.scrollTop = 900));
  await app.press(/^Passed/);
  await scrollOf(table).toBe(0);
});

test('“Show N rows” shows that many, whatever was filtered before', async ({ open }) => {
  const { app, page } = await inDemo(open);
  await app.press(/^Passed/);
  await page.getByLabel('Search the rows').fill('dog');
  const show = app.button(/^Show \d+ rows/).first();
  const promised = Number(/\d+/.exec(await show.innerText()));
  await show.click();
  await expect(page.getByRole('table', { name: 'Rows' })).toHaveAttribute('aria-rowcount', String(promised + 1));
});

test('Back finds a comparison’s list as long as it was', async ({ open }) => {
  const { app, page } = await inDemo(open);
  const ids = (await app.stored('runs')).map(({ id }) => id).slice(0, 2);
  await app.go(`compare?runs=${ids}&moved=fixed`);
  await app.press('Show more');
  await expect(app.link('Evidence').nth(10)).toBeVisible();
  await app.link('Evidence').last().click();
  await app.sees('Edit and check again');
  await page.goBack();
  await expect(app.link('Evidence').nth(10)).toBeVisible({ timeout: 10_000 });
});

test('Space turns a slide', async ({ open }) => {
  const { app, page, run } = await inDemo(open);
  await app.go(`run/${run}/present`);
  await app.sees(/^1 of \d+$/);
  await page.keyboard.press('Space');
  await expect(page.getByRole('status')).toHaveText(/^2 of/);
});

test('a long answer leaves the review bar and the slide controls in sight', async ({ open }) => {
  const app = await open();
  const run = await openRun(app, [{ answer: 'A long paragraph.\n\n'.repeat(80), reference: 'No.' }], ['token_f1']);
  await app.go(`run/${run}/row/1`);
  await expect(app.button('Disagree')).toBeInViewport();
  await app.go(`run/${run}/present?slide=3`);
  await app.sees('A long paragraph');
  await expect(app.button('Leave the presentation')).toBeInViewport();
});

test('the tour stays with the demo', async ({ open }) => {
  const app = await open();
  await app.link('Open the demo').click();
  await app.sees('A ferry line’s assistant');
  await app.go('');
  await app.sees('Drop a file');
  await expect(app.page.getByRole('complementary', { name: 'Tour' })).toBeHidden({ timeout: 5000 });
});

test('a program’s own metric opens from a bundle, with its evidence', async ({ open }) => {
  const app = await open();
  const curt = { id: 'curt', score: () => ({ value: 0, evidence: { text: 'This is rude.', quote: 'Go away' } }) };
  await openRun(app, [{ question: 'Help?', answer: 'Go away, now.' }], [curt]);
  await app.sees('The one answer was flagged on “curt”');
  await app.link('Help?').click();
  await app.sees('This is rude.');
  await expect(app.page.locator('.marked mark')).toHaveText('Go away');
});
