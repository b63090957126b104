import { GYM_DOCUMENTS, GYM_ROWS } from '../support/gym';
import { expect, test } from './fixtures';

const documentsIn = (app) => GYM_DOCUMENTS.map(({ name, text }) => app.path(name, text));

test('documents that are added to a run tell a miss of the search from a gap', async ({ open }) => {
  const app = await open();
  const { page } = app;
  await app.bring(GYM_ROWS);
  await expect(page.getByRole('checkbox', { name: /Is it right\?.*no reference answer/ })).not.toBeChecked();
  const run = await app.evaluate();
  await app.finished();
  await app.sees('5 of 8 answers were flagged.');
  const causes = page.getByRole('region', { name: 'Where the fault lies' });
  await expect(causes).toContainText(/The search or the documents\s*Show 2 rows/);

  await app.choose('Add documents', documentsIn(app));
  await app.press('Search the documents');
  await expect(page.getByRole('region', { name: 'What the documents lack' }).getByRole('link')).toHaveText([
    'Is there a crèche for toddlers?',
  ]);
  await app.finished();
  await page.screenshot({ path: test.info().outputPath('causes.png'), fullPage: true });
  await causes.getByRole('listitem').filter({ hasText: 'did not return it' }).getByRole('button').click();
  await expect(page.getByRole('table', { name: 'Rows' }).getByRole('link')).toHaveText(['do u take paypal']);
  await app.link('do u take paypal').click();
  await expect(page.getByRole('region', { name: 'This row’s verdict' })).toContainText(
    /Cause: the search[^]*should have found this, in paying.md[^]*PayPal is not accepted/,
  );
  await page.screenshot({ path: test.info().outputPath('missed.png'), fullPage: true });

  await app.go(`run/${run}/present`);
  await app.sees('5 of 8 answers were flagged.');
});

test('documents that are given at set-up are searched in the run', async ({ open }) => {
  const app = await open();
  await app.bring(GYM_ROWS.slice(6, 8));
  await app.choose('Add documents', documentsIn(app));
  await app.sees('4 documents');
  await app.evaluate();
  await app.finished();
  const { rows } = JSON.parse((await app.exported('JSON')).text);
  expect(rows.map(({ cause }) => cause)).toEqual(['retrieval', 'documents']);
});
