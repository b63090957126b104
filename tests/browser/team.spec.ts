import { readFileSync } from 'node:fs';
import { range } from '../../src/core/lists';
import { chambers, jsonLines } from '../support/processes';
import { expect, test } from './fixtures';

test('a sample is handed out, reviewed blind, merged, settled and exported', async ({ open }) => {
  const [lead, colleague] = [await open(), await open()];
  const run = await lead.demo();
  await lead.go(`run/${run}/review`);
  await lead.press('Hand out a sample');
  await lead.page.getByLabel('Reviewers').fill('Legal, Support');
  await lead.page.getByLabel('Rows in all').fill('2');
  await lead.page.getByLabel('Percent of them').fill('100');
  const returned = [];
  for (const [name, keys] of [
    ['Legal', 'gg'],
    ['Support', 'gb'],
  ]) {
    await colleague.go('');
    await colleague.choose('Choose a file', await lead.download(`Save for ${name} (2 rows)`));
    for (const [done, key] of [...keys].entries()) {
      await colleague.sees(`Review · ${done} row`);
      await colleague.sees('verdict is hidden');
      await expect(colleague.page.locator('.claim')).toHaveCount(0);
      await colleague.page.keyboard.press(key);
    }
    await colleague.sees('You have reviewed every row');
    await colleague.page.reload();
    await colleague.press('Back');
    await expect(colleague.button(keys[1] === 'g' ? 'Good' : 'Bad')).toHaveAttribute('aria-pressed', 'true');
    await expect(colleague.page.getByText(/The checker (passes|flags)/)).toHaveCount(0);
    returned.push(await colleague.download('Save my reviews'));
  }
  await lead.press('Close');
  await lead.press('Hand out a sample');
  await lead.page.getByLabel('Reviewers').fill('Sales');
  await lead.download(/^Save for Sales/);
  const [legal, , sales] = (await lead.stored('runs')).find(({ id }) => id === run).handedOut;
  expect(sales.rows.filter((row) => legal.rows.includes(row))).toEqual([]);
  await lead.go('');
  await lead.drop(returned[1]);
  await lead.page.waitForURL(/#\/run\//);
  await lead.go(`run/${run}/review?queue=disputed`);
  await lead.sees('no row left');
  await lead.drop(...returned);
  await lead.sees(/Opened Reviewed by Legal.*Updated: 2 reviews/);
  expect(await lead.stored('runs')).toHaveLength(4);
  await lead.sees('Which is it?');
  await lead.press('Skip');
  await lead.sees('some are not settled');
  await lead.go(`run/${run}/review`);
  await expect(lead.page.getByRole('row', { name: /Legal and Support/ })).toContainText('50%');
  await lead.sees('Legal has returned 2 of 2 rows.');
  await lead.press('Disagreements 1');
  await lead.press('Bad');
  await lead.press('Disagreements 0');
  const labels = readFileSync(await lead.download('Export the labels'), 'utf8');
  expect(labels).toMatch(/label,settled,drawn,verdict of Legal,verdict of Support/);
  expect(labels).toContain('fail,true,random,pass,fail');
  expect(labels).toContain('pass,false,random,pass,pass');
});

test('a profile that fit learns scores a stored run again, as eval does', async ({ open }) => {
  const app = await open();
  // This team minds a wrong figure, and does not mind a remark that the passage lacks.
  const rows = range(30).map((row) => ({
    question: `When does depot ${100 + row} open?`,
    contexts: [`Depot ${100 + row} opens at 9 am.`],
    answer: [
      `Depot ${100 + row} opens at 9 am.`,
      `Depot ${100 + row} opens at 9 am. It has a lovely garden.`,
      `Depot ${100 + row} opens at 11 am.`,
    ][row % 3],
    ok: row % 3 < 2 ? 'yes' : 'no',
  }));
  const [file, profile] = [app.path('rows.jsonl', jsonLines(rows)), app.path('profile.json')];
  const cache = ['--cache', app.path('cache')];
  const fitted = await chambers(['fit', file, '--labels', 'ok', '--checker', 'fast', '--out', profile, ...cache]);
  expect(fitted.lines()).toMatchObject([
    { changed: true, before: { falseAlarms: { rate: 0.5 } }, after: { falseAlarms: { rate: 0 } } },
  ]);
  expect(readFileSync(profile, 'utf8')).not.toMatch(/depot|garden/i);
  const evaluate = (...args) => chambers(['eval', file, '--metrics', 'grounded', '--labels', 'ok', ...cache, ...args]);
  expect((await evaluate('--profile', profile)).stderr).toContain('grounded agrees with 100% of 30 labels');

  await evaluate('--checker', 'fast', '--bundle', app.path('run.chambers'));
  await app.choose('Choose a file', app.path('run.chambers'));
  await app.sees('20 of 30 answers were flagged');
  const run = app.hash.slice(2);
  // What is learned must hold whatever the pass mark was.
  await app.press('Thresholds');
  await app.page.getByLabel('Pass mark: at least').first().fill('0.85');
  await app.press('Recompute');
  await expect(app.button('Recompute')).toBeHidden();
  await app.link('Review').click();
  await app.press('Learn from the reviews');
  await app.press('Use it on this run');
  await app.press('Score it as shipped');
  await expect(app.button('Use it on this run')).toBeEnabled();
  await app.choose('Open a saved profile', profile);
  await app.sees('This run is scored by profile');
  await app.go(run);
  await app.sees('10 of 30 answers were flagged');
  expect((await app.exported('Markdown')).text).toContain('from 30 labels');
});
