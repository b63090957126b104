// Coming back to work: comparing it, changing it, and finding it as it was left.
import { fileURLToPath } from 'node:url';
import { completion, mockAssistant } from '../support/mock-assistant';
import { depotRows } from '../support/rows';
import { expect, test } from './fixtures';

const file = (name) => fileURLToPath(new URL(`../fixtures/files/${name}`, import.meta.url));
const picture = (app, name) => app.page.screenshot({ path: test.info().outputPath(`${name}.png`), fullPage: true });

async function withPassMark(app, mark) {
  await app.press('Thresholds');
  await app.page.getByLabel('Pass mark: at least').first().fill(mark);
  await app.press('Recompute');
  await expect(app.button('Recompute')).toBeHidden();
}

test('the older run comes before, at the newer one’s pass mark, and a changed rule is not compared', async ({
  open,
}) => {
  const app = await open();
  for (const [name, word] of [
    ['ten1.csv', 'omega'],
    ['ten2.csv', 'two'],
  ]) {
    await app.go('rules');
    await app.page.getByText('Edit as JSON').click();
    await app.page.getByLabel('The rules').fill(JSON.stringify({ rules: [{ id: 'plain', never: word }] }));
    await app.press('Save');
    await expect.poll(() => app.stored('rules')).toMatchObject([{ never: [word] }]);
    await app.bring(file(name));
    await app.evaluate(['token_f1', 'rule_plain']);
    await app.finished();
  }
  await withPassMark(app, '0.95');
  await app.link('Compare').click();
  await app.page.getByRole('checkbox', { name: /ten1/ }).check();
  await expect(app.page.getByRole('checkbox', { name: /ten1.*before/ })).toBeChecked();
  await app.button('Got worse 8').waitFor();
  await app.sees('both runs are held to the pass mark 0.95');
  await app.sees(/Not compared.*The rule “plain” has changed/s);
  await app.sees('Worse on 1 of 1 metric');
  await picture(app, 'compare');
});

test('an imported rule joins the others, and Back finds the set-up as it was', async ({ open }) => {
  const app = await open();
  await app.bring(depotRows(50));
  await app.pick(['exact_match']);
  await app.link('Rules').click();
  await app.press('Never says');
  await app.choose('Import', app.path('rules.json', '{"rules": [{"id": "short", "max_words": 40}]}'));
  await app.sees('Added 1 rule to your 1.');
  await app.press('Save');
  await expect.poll(() => app.stored('rules')).toHaveLength(2);
  await app.page.goBack();
  await app.sees('All metrics (3 chosen)');
  await app.page.getByLabel('random rows first').check();
  await app.evaluate();
  await app.press('Score the rest');
  await app.sees('Quick run of rows');
});

test('the demo reopens as it was left, and a tab hears that it was deleted', async ({ open }) => {
  const app = await open();
  const [run, first] = [await app.demo(), app.page];
  await withPassMark(app, '0.1');
  await app.link('Present').click();
  await app.press('Full screen');
  await app.page.keyboard.press('Space');
  await app.sees(/^2 of \d$/);
  await app.newTab();
  expect(await app.demo()).toBe(run);
  expect(await app.stored('runs')).toHaveLength(4);
  await app.go('');
  await app.press(/^Delete Demo.*version 1$/);
  await app.press('Delete');
  await expect(first.getByText('has been deleted, in this tab or another')).toBeVisible();
});

test('slices count conversations, and an edited turn keeps its conversation', async ({ open }) => {
  const app = await open();
  const turn = (conversation, answer) => ({
    conversation_id: conversation,
    question: 'Yes',
    answer,
    reference: 'Right.',
    team: 'North',
  });
  await app.bring([turn('a', 'Right.'), turn('a', 'Wrong.'), turn('a', 'Worse.'), turn('b', 'Right.')]);
  const run = await app.evaluate(['exact_match']);
  await app.finished();
  await app.press('By conversation');
  await app.page.getByLabel('Slice by a column').selectOption('team');
  await expect(app.page.getByRole('row', { name: /North/ })).toContainText('1 of 2');
  await app.go(`run/${run}/row/3`);
  await expect(app.page.locator('.bubble.user')).toHaveCount(3);
  await app.link('Edit and check again').click();
  await app.page.getByText('that it is checked with').click();
  await app.sees('Wrong.');
});

test('questions that got no answer say why and are asked again, without the lab’s passages', async ({
  open,
  using,
}) => {
  let isRefusing = true;
  const assistant = using(await mockAssistant(() => (isRefusing ? { status: 401, body: {} } : completion('At 7.'))));
  const app = await open({ args: ['--assistant-url', assistant.url] });
  await app.go('lab');
  await app.choose('Add text, Markdown or PDF', app.path('depot.txt', 'The depot opens at 7.'));
  await app.page.getByLabel('New questions').fill('When does the depot open?\tAt 7.');
  await app.press('Add these');
  await app.page.getByLabel('Retriever').selectOption('bm25');
  await app.press('Make a data set');
  await app.press('Ask the assistant');
  await app.sees(/1 row: .*401/);
  isRefusing = false;
  await app.press('Ask these again');
  await app.sees('answers 2');
  const answered = (await app.stored('pages')).flat().filter(({ answer }) => answer);
  expect(answered.map(({ answer, contexts }) => [answer, contexts])).toEqual([['At 7.', undefined]]);
});

test('the lab’s failed rows count as failed, and only they are asked again', async ({ openJudged }) => {
  let isFailing = true;
  const isAnswering = ({ prompt }) => prompt.includes('Answer the question');
  const fault = ({ prompt, response }) =>
    isFailing &&
    isAnswering({ prompt }) &&
    prompt.includes('When does depot 101') &&
    response.writeHead(400).end('{"error":"No room."}');
  const { app, mock } = await openJudged({ fault });
  await app.go('lab');
  await app.choose('Add text, Markdown or PDF', app.path('depots.txt', 'Depot 100 opens at 7. Depot 101 opens at 8.'));
  await app.page.getByLabel('New questions').fill('When does depot 100 open?\nWhen does depot 101 open?');
  await app.press('Add these');
  await app.page.getByLabel('Retriever').selectOption('bm25');
  await app.page.getByLabel('Have a model answer').check();
  await app.press('Make a data set');
  await app.evaluate(['personal_data']);
  await app.finished();
  await app.sees('1 row failed, and went unchecked');
  await app.sees(/1 row: .*No room/);
  await expect(app.button('Retry')).toHaveCount(0);
  await picture(app, 'unanswered');
  [isFailing, mock.requests.length] = [false, 0];
  await app.press('Ask these again');
  await app.sees(', asked again');
  expect(mock.requests.filter(isAnswering)).toHaveLength(1);
  expect((await app.stored('datasets')).map(({ filled }) => filled.answer).sort()).toEqual([1, 2]);
});
