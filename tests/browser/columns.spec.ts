import { fixture } from '../support/reading';
import { expect, test } from './fixtures';

async function bring(app, name) {
  await app.go('');
  await app.choose('Choose a file', app.path(name, fixture(`tables/${name}`)));
}

async function store(app) {
  await app.press('Continue');
  await app.page.waitForURL(/#\/data\//);
}

test('a correction changes only what was corrected', async ({ open }) => {
  const app = await open();
  const picker = (name) => app.page.getByLabel(name, { exact: true });
  await bring(app, 'four.csv');
  await picker('Answer').selectOption('kb');
  await app.sees('cannot be both the answer and the retrieved passages');
  await expect(app.button('Continue')).toBeDisabled();
  await picker('Answer').selectOption('said');
  await app.sees('the text under "gold_txt" is not used');
  await expect(picker('Question')).toHaveValue('asked');
  await expect(picker('Retrieved passages')).toHaveValue('kb');

  await bring(app, 'nohead.csv');
  await app.sees('has 5 rows');
  await app.page.getByLabel('It has no header').uncheck();
  await app.sees('has 4 rows');
});

test('the next file is split as the last one was, and its answers are not hidden', async ({ open }) => {
  const app = await open();
  const passages = app.page.getByRole('region', { name: 'Preview' }).getByRole('listitem');
  await bring(app, 'week1.csv');
  await app.press('Yes, use these');
  await app.page.getByText('More fields').click();
  await app.page.getByLabel('Or at this text').fill('~~');
  await app.page.keyboard.press('Enter');
  await expect(passages).toHaveCount(12);
  await store(app);
  await bring(app, 'week2.csv');
  await app.sees('The passages were split at “~~”');
  await expect(passages).toHaveCount(12);
  await app.press('Undo the split');
  await expect(passages).toHaveCount(4);

  await bring(app, 'noans1.csv');
  await app.press('It has no answers yet');
  await store(app);
  await bring(app, 'noans2.csv');
  await app.sees('"Bot said" holds the answer');
});
