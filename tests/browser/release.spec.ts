import { completion, mockAssistant } from '../support/mock-assistant';
import { chambers } from '../support/processes';
import { expect, test } from './fixtures';

/** Saves a house rule, and scores three answers by it, once for each answer about a refund. Gives the last run's id. */
async function underRule(app, ...refundAnswers) {
  await app.go('rules');
  await app.press('Never says');
  await app.press('Save');
  await expect.poll(() => app.stored('rules')).toHaveLength(1);
  let run;
  for (const [version, answer] of refundAnswers.entries()) {
    const rows = [
      { question: 'Can I get a refund?', answer },
      { question: 'How do I get a refund?', answer },
      { question: 'When do you open?', answer: 'At nine.' },
    ];
    await app.bring(rows, `version ${version + 1}.jsonl`);
    run = await app.evaluate(['rule_no_promises']);
    await app.finished();
  }
  return run;
}

test('questions are put to the assistant, with the key that only the server holds', async ({ open, using }) => {
  const assistant = using(await mockAssistant(() => completion('See our terms.')));
  const app = await open({
    args: ['--assistant-url', assistant.url],
    env: { CHAMBERS_ASSISTANT_KEY: 'very-secret-1' },
  });
  await app.go('privacy');
  await app.sees(assistant.url);
  await app.go('');
  await app.choose('Choose a file', app.path('questions.csv', 'question\nCan I get a refund?\nWhen do you open?\n'));
  await app.press('It has no answers yet');
  await app.press('Continue');
  await app.sees('no answers yet');
  const questions = app.hash.slice(2);
  for (const version of [1, 2]) {
    await app.go(questions);
    await app.press('Ask the assistant');
    await app.sees(`questions, answers ${version}`);
  }
  expect(JSON.stringify(await app.stored('pages'))).toContain('See our terms.');
  expect(assistant.requests.map(({ headers }) => headers.authorization)).toEqual(Array(4).fill('Bearer very-secret-1'));
});

test('the trend shows the run in which a row broke', async ({ open }) => {
  const app = await open();
  await app.go(`trend?runs=${await underRule(app, 'See our terms.', 'We guarantee it.')}`);
  await expect(app.page.getByRole('region', { name: 'Broken rows' })).toContainText(
    /Can I get a refund\?\s+first broke in .*version 2/,
  );
});

test('rows that break a rule are grouped by topic, on the screen and in the report', async ({ open }) => {
  const app = await open();
  await underRule(app, 'We guarantee it.');
  await app.press(/group the flagged rows by topic$/i);
  await expect(app.page.getByRole('region', { name: 'What to fix first' })).toContainText(
    /Questions like[^]*get a refund\?[^]*the assistant/,
  );
  expect((await app.exported('Markdown')).text).toMatch(/What to fix first\s+\*\*[^\n]*refund/);
});

test('an exported project fails the same rows on the command line', async ({ open }) => {
  const app = await open();
  await underRule(app, 'We guarantee it.');
  const [project, answers] = [await app.exported('Project file'), await app.exported('JSON Lines')];
  expect((await chambers(['eval', answers.path, '--project', project.path])).code).toBe(1);
});

test('the rules screen tries each rule as it is typed, and saves none that is faulty', async ({ open }) => {
  const app = await open();
  await underRule(app, 'We guarantee it.');
  await app.go('rules');
  await app.sees('Broken by 2 of 3 rows');
  await app.page.getByText('Edit as JSON').click();
  await app.page.getByLabel('The rules').fill('{"rules": [{"id": "a", "pattern": "("}]}');
  await app.sees('This rule: its pattern cannot be read');
  await expect(app.button('Save')).toBeDisabled();
});
