// Journeys that need a judge's verdicts to make sense, with a mock on a server.
import { readFileSync } from 'node:fs';
import { mockJudge, topTokens } from '../support/mock-judge';
import { serve } from '../support/processes';
import { depotRows } from '../support/rows';
import { expect, test } from './fixtures';

test('a rubric is written, tried, exported, imported and run', async ({ openJudged }) => {
  const { app, mock } = await openJudged();
  await app.bring(depotRows(2));
  await app.go('rubrics/edit');
  await app.page.getByLabel('Name').fill('Plain words');
  await app.page.getByLabel('What is being graded?').fill('Is it plain?');
  for (const grade of [1, 2, 4, 5]) await app.page.getByLabel(`Grade ${grade}`).fill(`Level ${grade}`);
  await app.press('Save');
  await app.sees('level 3 is empty');
  await app.page.getByLabel('Grade 3').fill('Level 3');
  await app.page.getByLabel('Take the row from').selectOption('rows');
  await app.sees(`Your text will be sent to ${mock.url}/v1`);
  await app.press('Grade it');
  await app.sees('written before the score');
  await app.press('Save');

  const [download] = await Promise.all([
    app.page.waitForEvent('download'),
    app.page.getByRole('article', { name: 'Plain words' }).getByText('Export').click(),
  ]);
  await app.choose(
    'Import',
    app.path('copy.json', readFileSync(await download.path(), 'utf8').replace('Plain words', 'Copy')),
  );
  await app.sees('Copy');
  await app.link('Duplicate').first().click();
  await app.press('Save');
  await expect.poll(() => app.stored('rubrics')).toHaveLength(3);

  await app.go('');
  await app.link('New run').click();
  await app.evaluate(['custom_copy']);
  await app.finished();
  await app.sees(`This run’s text is sent to your judge: server at ${mock.url}`);
  await app.page.locator('tr.row a').first().click();
  await expect(app.page.getByRole('list', { name: 'Grades' })).toContainText(/Level 4\s*100%/);
  await app.press('Ask the judge why');
  await app.sees('written after the score');
});

test('a failed cell is shown, left out of the mean, and retried', async ({ openJudged }) => {
  let isFaulty = true;
  const { app } = await openJudged({
    fault: ({ prompt, response }) =>
      isFaulty && prompt.includes('101') && response.writeHead(400).end('context length'),
  });
  await app.bring(depotRows(2));
  await app.evaluate(['grounded'], 'judge');
  await app.sees('1 score could not be computed');
  await app.sees('1 of 2 scored');
  isFaulty = false;
  await app.press('Retry');
  await app.sees('2 of 2 scored');
});

test('a judge that fails its check scores only when asked to, and a report is masked unasked', async ({
  openJudged,
}) => {
  const { app } = await openJudged({
    fault: ({ prompt, response }) => prompt.includes('Orsay') && response.end(topTokens({ Yes: 0.9, No: 0.1 })),
  });
  const rows = [{ answer: 'Your card is _4111 1111 1111 1111_.', contexts: ['We open at nine.'] }];
  await app.bring(rows);
  await app.evaluate(['grounded'], 'judge');
  await app.sees('so it gives no score');
  expect(await app.stored('cells')).toEqual([]);
  await app.go('');
  await app.link('New run').click();
  await app.allowFailedJudge();
  await app.evaluate(['grounded'], 'judge');
  await app.finished();
  await app.sees('easy test questions right');
  const { text } = await app.exported('Markdown');
  expect([text.includes('Your card is'), text.includes('4111 1111')]).toEqual([true, false]);
});

test('a judge is checked beside quick mode', async ({ openJudged }) => {
  const { app } = await openJudged();
  await app.go('judge-check');
  await app.press('Run the check');
  // The mock knows only quotations, so it rejects every claim.
  await expect(app.page.getByRole('region', { name: 'The judge' })).toContainText('Agrees on 12 of 24');
  await expect(app.page.getByRole('region', { name: 'Quick mode' })).toContainText(
    /Agrees on (1[6-9]|2\d) of 24.*answers a second/s,
  );
});

test('two runs go head to head', async ({ openJudged }) => {
  const { app } = await openJudged();
  await app.demo();
  await app.link('Compare').click();
  await app.page.getByRole('checkbox', { name: /version 2/ }).check();
  await app.press('Have a judge pick the better answers');
  await app.evaluate();
  await app.finished();
  // The mock always picks the first answer, so every row is a tie.
  await app.sees('Answer A wins 50% of the time');

  await app.go('');
  await app.press('Delete Demo: fictional ferry answers, version 2');
  await app.press('Delete');
  await expect
    .poll(() => app.stored('datasets'))
    .toMatchObject(
      [/^Demo.*version 1$/, /^Demo.*conversations$/, /^Demo.*logs$/].map((name) => ({
        name: expect.stringMatching(name),
      })),
    );
});

test('a run asks the server that Chambers has now, not the one that it had', async ({ openJudged, using }) => {
  const { app } = await openJudged();
  const judged = async () => {
    await app.evaluate(['grounded'], 'judge');
    await app.finished();
  };
  await app.bring(depotRows(1));
  await judged();
  await app.server.stop();
  const other = using(await mockJudge());
  app.server = await serve(['--port', new URL(app.url).port, '--judge-url', other.url]);
  await app.go('');
  await app.link('New run').click();
  await judged();
  await app.sees(`server at ${other.url}`);
  expect(other.requests.some(({ prompt }) => prompt.includes('Depot 100'))).toBe(true);
});
