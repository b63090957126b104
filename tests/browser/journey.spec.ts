// Quick mode, with the real encoders.
import { join } from 'node:path';
import { chambers, ROOT } from '../support/processes';
import { depotRows } from '../support/rows';
import { expect, test } from './fixtures';

test('a file goes to evidence by keyboard, with the scores of the command line', async ({ open }) => {
  const app = await open();
  const { page } = app;
  async function tabTo(target) {
    await expect(target).toBeEnabled();
    for (
      let presses = 0;
      presses < 150 && !(await target.evaluate((element) => element === document.activeElement));
      presses++
    )
      await page.keyboard.press('Tab');
    await expect(target).toBeFocused();
    await page.keyboard.press('Enter');
  }
  await tabTo(app.button('Try a small example'));
  await tabTo(app.button('Continue'));
  await tabTo(app.button('Evaluate'));
  await page.waitForURL(/#\/run\//);
  await app.finished();
  await app.sees('4 of 7 answers were flagged');
  await app.sees('1 other declined');

  const { rows, run } = JSON.parse((await app.exported('JSON')).text);
  const metrics = run.setup.metrics.map(({ id }) => id);
  const theirs = await chambers([
    'eval',
    join(ROOT, 'public/example.csv'),
    '--metrics',
    metrics.join(),
    '--no-cache',
    '--bundle',
    app.path('cli.chambers'),
  ]);
  const values = (some) => some.flatMap(({ scores }) => metrics.map((id) => scores[id].value ?? -1));
  // The two runtimes round the standard checker's 8-bit inputs differently: see docs/checkers.md.
  expect(Math.max(...values(rows).map((value, index) => Math.abs(value - values(theirs.lines())[index])))).toBeLessThan(
    0.05,
  );

  await tabTo(app.link('What is the fine for a late book?'));
  await expect(page.getByRole('region', { name: 'Answer' })).toContainText('Wrong figure');
  await tabTo(page.getByRole('button', { name: /capped at/ }));
  await expect(page.locator('.lit')).toContainText('up to $6 for each book');

  await tabTo(app.link('Edit and check again'));
  await app.sees('Wrong figure');
  await page.getByLabel('Answer', { exact: true }).first().fill('Late books are fined 20 cents a day.');
  await expect(page.getByRole('region', { name: 'Result' })).toContainText(/Grounded: [\d.]+, passes/);

  await app.go('');
  await app.choose('Choose a file', app.path('cli.chambers'));
  await app.sees('4 of 7 answers were flagged');
});

test('the fast checker, which computes in 32 bits, gives the scores of the command line to three places', async ({
  open,
}) => {
  const [app, metrics] = [await open(), ['grounded', 'answer_match', 'answer_relevance']];
  const file = join(ROOT, 'public/example.csv');
  await app.bring(file);
  await app.evaluate(metrics, 'quick', 'fast');
  await app.finished();
  const { rows } = JSON.parse((await app.exported('JSON')).text);
  const theirs = await chambers(['eval', file, '--metrics', metrics.join(), '--checker', 'fast', '--no-cache']);
  const values = (some) => some.flatMap(({ scores }) => metrics.map((id) => scores[id].value ?? -1));
  expect(values(rows)).toEqual(values(theirs.lines()).map((value) => expect.closeTo(value, 3)));
});

test('words with stops inside them are read as on the command line', async ({ open }) => {
  const rows = [{ answer: 'It shuts at 5 p.m., says example.org.', reference: 'The U.S. office shuts at 5 pm.' }];
  const app = await open();
  await app.bring(rows);
  await app.evaluate(['token_f1', 'rouge_l']);
  await app.finished();
  const [{ scores }] = JSON.parse((await app.exported('JSON')).text).rows;
  const [theirs] = (await chambers(['eval', app.path('rows.jsonl'), '--metrics', 'token_f1,rouge_l'])).lines();
  expect(scores).toEqual(theirs.scores);
});

test('a pause, a reload and a crashed worker lose no row and redo none', async ({ open }) => {
  const app = await open();
  await app.context.addInitScript(
    () =>
      (new BroadcastChannel('chambers').onmessage = ({ data }) =>
        data.about === 'row' && console.debug(`saved ${data.row}`)),
  );
  const saved = [];
  app.page.on('console', (message) => message.text().startsWith('saved') && saved.push(message.text()));
  await app.page.reload();
  await app.bring(depotRows(60));
  await app.sees('Try 20 random rows first');
  await app.evaluate(['grounded'], 'quick', 'fast');

  const dieBetweenSavingAndTelling = () => void (BroadcastChannel.prototype.postMessage = () => close());
  const interruptions = [
    [() => app.press('Pause'), 'This run was paused'],
    [() => app.page.reload(), 'This run was interrupted'],
    [() => app.worker.evaluate(dieBetweenSavingAndTelling), 'The worker that does the heavy work stopped'],
  ];
  let before = [];
  for (const [interrupt, message] of interruptions) {
    await app.scoredRows(before.length + 3);
    await interrupt();
    await app.sees(message);
    const now = await app.stored('cells');
    expect(now).toEqual(expect.arrayContaining(before));
    expect(now.length).toBeLessThan(60);
    before = now;
    await app.press('Continue');
  }
  await app.finished();
  await app.sees('20 of 60 answers were flagged');
  expect(saved.length).toBeGreaterThan(55);
  expect(saved).toEqual([...new Set(saved)]);
});

test('bad files get their cause, and nothing is stored', async ({ open }) => {
  const app = await open();
  for (const [content, message] of [
    ['', 'The file is empty.'],
    [Buffer.from([0x89, 0x50, 0, 0xff]), 'The file is binary'],
    ['[{"answer":\n"cut', 'at line 2 it ends too soon'],
    ['question,score\nq,1\n', 'No column holds answers'],
  ]) {
    await app.choose('Choose a file', app.path('bad.csv', content));
    await app.sees(message);
  }
  await expect(app.button('Continue')).toBeDisabled();
  expect([await app.stored('datasets'), await app.stored('pages')]).toEqual([[], []]);
});

test('the columns screen asks, remembers, and goes on without a bad row', async ({ open }) => {
  const app = await open();
  const file = app.path(
    'own.csv',
    Buffer.from('question;answer;response;reference;ok\nq;a;café;café;yes\nq2;b;tea;milk;no\nq3;"cut', 'latin1'),
  );
  for (const isKnown of [false, true]) {
    await app.go('');
    await app.choose('Choose a file', file);
    await app.page.getByLabel('Encoding').selectOption('windows-1252');
    if (!isKnown) {
      await app.press('Use response');
      await app.page.getByText('More fields').click();
      await app.page.getByLabel('Column “ok”').selectOption('label');
    }
    await app.sees(isKnown ? 'as you chose them' : 'Line 4 opens a quote');
    await expect(app.page.getByRole('region', { name: 'Preview' })).toContainText('café');
    await app.press('Continue without 1 bad row');
    await app.sees('has 2 rows. The checks that fit');
  }
  await app.evaluate(['exact_match']);
  await app.sees('Corrected by 2 imported labels');
});

test('passages joined by blank lines are split when the user says so', async ({ open }) => {
  const app = await open();
  await app.choose('Choose a file', app.path('joined.csv', 'question,answer,context\nq,a,"one\n\ntwo"\n'));
  const passages = app.page.getByRole('region', { name: 'Preview' }).getByRole('listitem');
  await expect(passages).toHaveCount(1);
  await expect(app.button('Continue')).toBeEnabled();
  await app.press('Split at blank lines');
  await expect(passages).toHaveText(['one', 'two']);
  await expect(app.button('Split at blank lines')).toBeHidden();
});

test('without WebGPU the app says why, and what still works', async ({ open }) => {
  const app = await open();
  await app.context.addInitScript(() => delete Navigator.prototype.gpu);
  await app.page.reload();
  await app.bring(depotRows(1));
  await app.page.locator('[name=checker][value=judge]').check();
  await app.sees(/no WebGPU.*Quick mode still works/);
  await expect(app.button(/evaluate$/i)).toBeDisabled();
});
