// Quick mode, with the real encoders.
import { join } from 'node:path';
import { chambers, node, ROOT } from '../support/processes';
import { depotRows } from '../support/rows';
import { expect, test } from './fixtures';

const EXAMPLE = join(ROOT, 'public/example.csv');

/** Each score of the app's run, beside the same score from Node. */
function sideBySide({ rows, run }, theirs) {
  const values = (some) => some.flatMap(({ scores }) => run.setup.metrics.map(({ id }) => scores[id].value ?? -1));
  return values(rows).map((value, index) => [value, values(theirs)[index]]);
}

const largestGap = (pairs) => Math.max(...pairs.map(([ours, theirs]) => Math.abs(ours - theirs)));

test('a file goes to evidence by keyboard', async ({ open }) => {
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
  await app.sees(/^4 of [78] answers were flagged/);
  await app.sees(/1 (other )?declined to answer/);
  await tabTo(app.link('What is the fine for a late book?'));
  await expect(page.getByRole('region', { name: 'Answer' })).toContainText('Wrong figure');
  await tabTo(page.getByRole('button', { name: /capped at/ }));
  await expect(page.locator('.lit')).toContainText('up to $6 for each book');
});

test('the default run gives nearly the scores of the command line', async ({ open }) => {
  const app = await open();
  await app.bring(EXAMPLE);
  await app.evaluate();
  await app.finished();
  const ours = JSON.parse((await app.exported('JSON')).text);
  const theirs = await chambers(['eval', EXAMPLE, '--no-cache']);
  // The two runtimes round a checker's 8-bit inputs differently: see docs/checkers.md.
  expect(largestGap(sideBySide(ours, theirs.lines()))).toBeLessThan(0.05);
});

test('in 32 bits, the app and Node give the same scores to three places', async ({ open }) => {
  const [app, metrics] = [await open(), ['grounded', 'answer_match', 'answer_relevance']];
  await app.context.route('**/checker-fast-8bit.onnx', (route) =>
    route.fulfill({ path: join(ROOT, 'public/graphs/checker-fast.onnx') }),
  );
  await app.bring(EXAMPLE);
  await app.evaluate(metrics, 'quick', 'fast');
  await app.finished();
  const ours = JSON.parse((await app.exported('JSON')).text);
  const theirs = await node(['--import', 'tsx', 'tests/support/score-in-32-bits.ts', EXAMPLE, ...metrics]);
  expect(largestGap(sideBySide(ours, theirs.lines()))).toBeLessThan(0.0005);
});

test('a row from the command line’s bundle is edited and checked again', async ({ open }) => {
  const app = await open();
  await chambers(['eval', EXAMPLE, '--metrics', 'grounded', '--no-cache', '--bundle', app.path('cli.chambers')]);
  await app.choose('Choose a file', app.path('cli.chambers'));
  await app.sees('4 of 7 answers were flagged');
  await app.link('What is the fine for a late book?').last().click();
  await app.link('Edit and check again').click();
  await app.press(/^Check$/);
  await expect(app.page.getByRole('region', { name: 'Result' })).toContainText('Wrong figure');
  await app.page.getByLabel('Answer', { exact: true }).first().fill('Late books are fined 20 cents a day.');
  await expect(app.page.getByRole('region', { name: 'Result' })).toContainText(/Grounded: [\d.]+, passes/);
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
  await app.sees('random rows first');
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
