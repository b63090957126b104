import { completion, lastAsked, mockAssistant } from '../support/mock-assistant';
import { chambers } from '../support/processes';
import { expect, test } from './fixtures';

test('questions are asked twice under a house rule, and the trend shows the row that broke', async ({
  open,
  using,
}) => {
  let promises = false;
  const assistant = using(
    await mockAssistant((body) =>
      completion(promises && /refund/.test(lastAsked(body)) ? 'We guarantee it.' : 'See our terms.'),
    ),
  );
  const app = await open({
    args: ['--assistant-url', assistant.url],
    env: { CHAMBERS_ASSISTANT_KEY: 'very-secret-1' },
  });
  await app.go('rules');
  await app.press('Never says');
  await app.press('Save');
  await expect.poll(() => app.stored('rules')).toHaveLength(1);

  await app.go('');
  await app.choose('Choose a file', app.path('questions.csv', 'question\nCan I get a refund?\nWhen do you open?\n'));
  await app.press('It has no answers yet');
  await app.press('Continue');
  await app.sees('no answers yet');
  const questions = app.hash.slice(2);
  let run;
  for (promises of [false, true]) {
    await app.go(questions);
    await app.press('Ask the assistant');
    await app.sees(/questions, answers \d/);
    run = await app.evaluate(['rule_no_promises']);
    await app.finished();
  }
  expect(assistant.requests.map(({ headers }) => headers.authorization)).toEqual(Array(4).fill('Bearer very-secret-1'));
  await app.press(/group the flagged rows by topic$/i);
  await expect(app.page.getByRole('region', { name: 'What to fix first' })).toContainText(/refund[^]*break a rule/);
  expect((await app.exported('Markdown')).text).toMatch(/What to fix first\s+\*\*[^\n]*refund/);
  const [project, answers] = [await app.exported('Project file'), await app.exported('JSON Lines')];
  expect((await chambers(['eval', answers.path, '--project', project.path])).code).toBe(1);

  await app.go(`run/${run}/trend`);
  await expect(app.page.getByRole('region', { name: 'Broken rows' })).toContainText(
    /Can I get a refund\?\s+first broke in .*answers 2/,
  );
  await app.go('rules');
  await app.sees('Broken by 1 of 2 rows');
  await app.page.getByLabel('The rules').fill('{"rules": [{"id": "a", "pattern": "("}]}');
  await app.sees('The rule "a": its pattern cannot be read');
  await expect(app.button('Save')).toBeDisabled();
  await app.go('privacy');
  await app.sees(assistant.url);
});
