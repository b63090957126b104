// Choosing a checker, and answers in Markdown.
import { mkdirSync, symlinkSync } from 'node:fs';
import { CHECKERS } from '../../src/models/catalogue';
import { files } from '../support/models';
import { scratch } from '../support/processes';
import { depotRows } from '../support/rows';
import { expect, test } from './fixtures';

const ANSWER = `Happy to help! ![chart](https://images.invalid/chart.png)

| Plan | Monthly price |
|---|---|
| Basic | **$12** |
| Pro | **$45** |

- Basic comes to $144 a year.

<img src="https://images.invalid/pixel.png">`;
const SOURCE = '| Plan | Per month |\n|---|---|\n| Basic | $12 |\n| Pro | $30 |';

test('Markdown is drawn with its marks, in the row and the report, and nothing in it loads', async ({ open }) => {
  const app = await open();
  await app.bring([{ question: 'What do the plans cost?', answer: ANSWER, contexts: [SOURCE] }]);
  await expect(app.page.locator('[name=model][value=standard]')).toBeChecked();
  const run = await app.evaluate(['grounded']);
  await app.finished();
  const { text: report } = await app.exported('Web page');
  expect(report).toMatch(/<td><span class="bad"><mark><strong>\$45</);
  expect(report).not.toContain('<img');

  await app.go(`run/${run}/row/1`);
  const answer = app.page.getByRole('region', { name: 'Answer' });
  await answer
    .getByRole('cell')
    .getByRole('button', { name: /\$45.*Wrong figure/ })
    .click();
  await expect(answer).toContainText('Plan: Pro; Per month: $30');
  await answer.getByRole('listitem').getByRole('button').click();
  await expect(answer).toContainText(/Worked out: .*= \$144/);
  await expect(answer.locator('.no_fact').first()).toHaveText('Happy to help!');
  await expect(answer).toContainText('<img src=');
  await expect(app.page.locator('.marked :is(img, a)')).toHaveCount(0);
});

test('the data’s language picks the checker, and each shows its size and errors', async ({ open }) => {
  const app = await open();
  await app.bring([
    { question: 'Où est la gare ?', answer: 'Elle est au bout de la rue.', contexts: ['La gare est au nord.'] },
  ]);
  await expect(app.page.getByRole('radio', { name: /Multilingual checker.*Flagged \d+%.*574 MB/ })).toBeChecked();
});

test('a German row in an English file gets its own checker, and a tool’s result is lit as a source', async ({
  open,
}) => {
  const app = await open();
  const call = { name: 'get_order', arguments: { id: 5512 }, result: '{"carrier": "DHL", "arrives": "Friday"}' };
  await app.bring([
    { question: 'Where is order 5512?', answer: 'It arrives on Friday with DHL.', contexts: [], tool_calls: [call] },
    { question: 'Wann öffnet das Lager?', answer: 'Es öffnet um 9 Uhr.', contexts: ['Das Lager öffnet um 7 Uhr.'] },
  ]);
  await expect(app.page.getByRole('radio', { name: /By each row’s language/ })).toBeChecked();
  const run = await app.evaluate(['grounded']);
  await app.finished();
  await app.sees('1 of 2 answers was flagged');
  const { rows } = JSON.parse((await app.exported('JSON')).text);
  expect(rows.flatMap(({ scores }) => scores.grounded.by.models)).toEqual([
    CHECKERS.standard.id,
    CHECKERS.multilingual.id,
  ]);
  await app.go(`run/${run}/row/1`);
  await expect(app.page.getByRole('region', { name: 'Sources' }).locator('.lit').first()).toContainText('DHL');
});

test('a machine that has only the fast checker runs with it when it is picked, and says so', async ({
  open,
  using,
}) => {
  const home = scratch();
  using({ stop: home.remove });
  mkdirSync(home('models'));
  symlinkSync(files.pathOf(CHECKERS.fast.id, ''), home(`models/${CHECKERS.fast.id}`), 'junction');
  const app = await open({ args: ['--models', home('models')] });
  await app.bring(depotRows(3));
  await expect(app.page.locator('[name=model][value=standard]')).toBeChecked();
  await app.evaluate(['grounded'], 'quick', 'fast');
  await app.finished();
  await app.sees('1 of 3 answers was flagged');
  await app.sees('This run uses the fast checker');
  await app.sees(/the fast checker wrongly flagged \d+% of the good ones/);
});
