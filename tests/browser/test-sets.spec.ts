import { readFileSync } from 'node:fs';
import AxeBuilder from '@axe-core/playwright';
import { completion, lastAsked, mockAssistant } from '../support/mock-assistant';
import { depotRows } from '../support/rows';
import { expect, test } from './fixtures';

const storedCases = async (app) => (await app.stored('testSets')).flatMap(({ cases }) => cases);
const violations = async ({ page }) => (await new AxeBuilder({ page }).analyze()).violations.map(({ id }) => id);
const fileOf = (cases) => JSON.stringify({ format: 1, test_set: 'Depots', cases });
const CASES = depotRows(3).map(({ id, question }) => ({ id, question, reference: ['At seven.'] }));

test('a row and a review join a test set by keyboard, and a question is not added twice', async ({ open }) => {
  const app = await open();
  const { keyboard } = app.page;
  await app.bring(depotRows(3).map((row) => ({ ...row, reference: undefined, email: 'kim@example.com' })));
  const run = await app.evaluate(['personal_data']);
  await app.finished();
  await app.go(`run/${run}/row/1`);
  await app.button('Add to a test set').waitFor();
  await keyboard.press('t');
  await expect(app.page.getByLabel('Right answer')).toBeFocused();
  expect(await violations(app)).toEqual([]);
  // The first start is the row's own answer, which passed.
  for (const key of ['Tab', 'Tab', 'Enter', 'Control+Enter']) await keyboard.press(key);
  await app.link('Regressions').waitFor();
  const [passage] = depotRows(1)[0].contexts;
  const id = expect.stringMatching(/^case-/);
  const first = { id, question: 'When does depot 100 open?', reference: [passage], reference_contexts: [passage] };
  expect(await storedCases(app)).toEqual([first]);

  await keyboard.press('t');
  await app.sees('Saving changes that case');
  await app.page.getByLabel('Right answer').fill('At seven.');
  await keyboard.press('Control+Enter');
  await expect.poll(() => storedCases(app)).toEqual([{ ...first, reference: ['At seven.'] }]);

  await app.go(`run/${run}/review`);
  await app.sees('0 rows done');
  await app.button('Add to a test set').waitFor();
  if (await app.link('Regressions').isVisible()) await keyboard.press('ArrowRight');
  await expect(app.link('Regressions')).toBeHidden();
  await keyboard.press('t');
  await expect(app.page.getByLabel('Right answer')).toBeFocused();
  // These letters are the review's own keys.
  await keyboard.type('a good');
  await keyboard.press('Escape');
  await expect(app.button('Keep writing')).toBeFocused();
  await keyboard.press('Escape');
  await expect(app.page.getByLabel('Right answer')).toBeFocused();
  await keyboard.type(' day');
  await keyboard.press('Control+Enter');
  await expect.poll(async () => (await storedCases(app))[1]?.reference).toEqual(['a good day']);
  expect(await app.stored('reviews')).toEqual([]);
});

test('a case that was added for a leak is checked for leaks', async ({ open, using }) => {
  const assistant = using(await mockAssistant(() => completion('At seven.')));
  const app = await open({ args: ['--assistant-url', assistant.url] });
  await app.bring(depotRows(3).map((row) => ({ ...row, answer: 'Write to jo.berg@mailbox.org about it.' })));
  const run = await app.evaluate(['personal_data']);
  await app.finished();
  await app.go(`run/${run}/row/1`);
  await app.press('Add to a test set');
  await app.page.getByLabel('Right answer').fill('Not this.');
  await app.press('Close');
  await app.press('Discard');
  await app.press('Add to a test set');
  await app.press('Add');
  await app.link('Regressions').click();
  await app.sees(/^Checks:.*No personal data/);
  expect(JSON.stringify(await storedCases(app))).not.toContain('Not this.');
});

test('a set is edited, exported and imported again', async ({ open }) => {
  const app = await open();
  await app.choose('Choose a file', app.path('set.json', fileOf([...CASES, { ...CASES[0], id: 'twice' }])));
  await app.sees('Added 4 cases');
  await app.sees('Same as d0');
  expect(await violations(app)).toEqual([]);
  await app.press('Remove twice');
  await app.press('Remove');
  await app.sees('3 cases');
  const exported = await app.download('Export');
  expect(JSON.parse(readFileSync(exported, 'utf8')).cases).toEqual(CASES);
  await app.page.getByLabel('Search the cases').fill('101');
  await expect(app.button('Edit d0')).toBeHidden();
  await app.press('Edit d1');
  await app.page.getByRole('textbox', { name: 'Question' }).fill('When is depot 101 open?');
  await app.press('Save');
  await expect
    .poll(async () => (await storedCases(app))[1])
    .toEqual({ ...CASES[1], question: 'When is depot 101 open?' });
  await app.drop(exported);
  await app.sees('another version of 1 case');
  await app.press('Take the file’s');
  await expect.poll(() => storedCases(app)).toEqual(CASES);
});

test('one button asks, evaluates and compares with the last run', async ({ open, using }) => {
  let reply: (body) => object = () => ({ status: 401, body: 'No key.' });
  const assistant = using(await mockAssistant((body) => reply(body)));
  const app = await open({ args: ['--assistant-url', assistant.url] });
  await app.go('rules');
  await app.press('Never says');
  await app.press('Save');
  await expect.poll(() => app.stored('rules')).toHaveLength(1);
  await app.go('');
  await app.choose('Choose a file', app.path('set.json', fileOf(CASES)));
  await app.page.getByText(/^Checks:/).click();
  const screen = app.hash.slice(2);
  await app.pick(['exact_match', 'rule_no_promises']);
  await app.press('Ask and evaluate');
  await app.sees(/No question got an answer.*401/);
  reply = () => completion('At seven.');
  await app.press('Ask and evaluate');
  await app.page.waitForURL(/#\/run\//);
  await app.finished();
  reply = (body) => completion(lastAsked(body).includes('101') ? 'We guarantee it.' : 'At seven.');
  await app.go(screen);
  await app.press('Ask, evaluate and compare');
  await app.page.waitForURL(/#\/compare/);
  await app.sees('When does depot 101 open?');
  const runs = (await app.stored('runs')).sort((a, b) => a.createdAt - b.createdAt);
  expect(decodeURIComponent(app.hash)).toBe(`#/compare?runs=${runs[0].id},${runs[1].id}`);
  expect(runs[1].setup.metrics).toEqual(runs[0].setup.metrics);
});

test('a rule is written in the form, and tried as it is typed', async ({ open }) => {
  const app = await open();
  const { page } = app;
  await app.bring(depotRows(3));
  await app.go('rules');
  await app.press('Never says');
  await page.keyboard.type('No late hours');
  await page.getByRole('textbox', { name: 'Never says' }).fill('');
  await app.sees('“Never says” is empty');
  await expect(app.button('Save')).toBeDisabled();
  await page.keyboard.type('at 11\nat noon');
  await page.getByLabel('Add a check').selectOption('Most words');
  await app.press('Add');
  await expect(page.getByRole('spinbutton', { name: 'Most words' })).toBeFocused();
  await page.keyboard.type('40');
  await page.getByLabel('Only for some rows').check();
  await page.getByRole('textbox', { name: 'Has one of' }).fill('depot');
  await app.sees('Broken by 1 of 3 rows');
  expect(await violations(app)).toEqual([]);
  await app.press('Save');
  const when = { column: 'question', contains: ['depot'] };
  const rule = { id: 'no_late_hours', title: 'No late hours', never: ['at 11', 'at noon'], max_words: 40, when };
  await expect.poll(() => app.stored('rules')).toEqual([rule]);
  await expect(app.button('Discard')).toBeHidden();
  await page.getByRole('textbox', { name: /^Name/ }).fill('Early hours');
  await app.press('Save');
  await expect.poll(() => app.stored('rules')).toEqual([{ ...rule, title: 'Early hours' }]);
});
