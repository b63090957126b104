import { expect, test } from './fixtures';

test('the demo opens with no model, and its tour ends', async ({ open }) => {
  const app = await open();
  const asked = [];
  app.context.on('request', (request) => asked.push(request.url()));
  await app.link('Open the demo').click();
  await app.sees('Fictional case, real scores');
  for (const step of [1, 2, 3, 4, 5, 6, 7, 8]) {
    await app.sees(`${step} of 8`);
    await expect(app.page.locator('.toured')).toBeVisible();
    await app.press(step < 8 ? 'Next' : 'Done');
  }
  expect(asked).toContain(`${app.url}demo.chambers`);
  expect(asked.filter((url) => url.includes('/models/'))).toEqual([]);
});

test('the arrow keys turn the slides', async ({ open }) => {
  const app = await open();
  await app.demo();
  await app.link('Present').click();
  await app.sees(/^1 of \d$/);
  await app.page.keyboard.press('ArrowRight');
  await app.sees('The scores');
});

test('charts, chips, slices and search filter the table, and Back undoes each', async ({ open }) => {
  const app = await open();
  await app.demo();
  const table = app.page.getByRole('table', { name: 'Rows' });
  const shows = (count) => expect(table).toHaveAttribute('aria-rowcount', String(count + 1));
  await shows(60);
  expect(await table.locator('tr.row').count()).toBeLessThan(30);
  for (const name of [/^Flagged \d/, /^Show \d+ rows$/, /^0.00 to 0.10/]) {
    const control = app.page.getByRole('button', { name }).first();
    const [, count] = /(?:^|Flagged |Show |: )(\d+)(?: |$)/.exec(
      (await control.getAttribute('aria-label')) ?? (await control.innerText()).replace(/\s+/g, ' '),
    );
    await control.click();
    await shows(Number(count));
    await app.page.reload();
    await shows(Number(count));
    await app.page.goBack();
    await shows(60);
  }
  await app.page.getByLabel('Slice by a column').selectOption('topic');
  const slice = app.page.getByRole('row', { name: /\d+ of \d+/ }).first();
  await slice.getByRole('button').click();
  const topic = await slice.getByRole('button').innerText();
  await shows((await app.stored('previews'))[0].filter(({ extra }) => extra.topic === topic).length);
  await app.page.getByLabel('Search the rows').fill('zzz');
  await app.sees('No row passes these filters.');
  expect(app.page.url()).not.toMatch(new RegExp(`zzz|${topic}`));
});

test('a new threshold recomputes a run with no model', async ({ open }) => {
  const app = await open();
  await app.demo();
  await app.press('Thresholds');
  await app.page.getByLabel('Pass mark: at least').first().fill('0');
  await app.press('Recompute');
  await expect(app.page.getByRole('article', { name: 'Grounded' })).toContainText('scored, 0 flagged');
});

test('random reviews by keyboard correct the rate, reach the report, and travel in a bundle', async ({ open }) => {
  const app = await open();
  await app.demo();
  await app.link('Review').click();
  const review = async (key, done) => {
    const heading = await app.page.getByRole('heading', { level: 1 }).innerText();
    await app.page.keyboard.press(key);
    await app.sees(new RegExp(`${done} rows? done`));
    await expect(app.page.getByRole('heading', { level: 1 })).not.toHaveText(heading);
  };
  await app.sees('The checker');
  await app.page.getByLabel('Comment').fill('Ask the harbour office');
  await app.page.keyboard.press('Enter');
  for (const [index, key] of [...'aada'].entries()) await review(key, index + 1);
  await app.sees('It takes 10 random reviews.');
  for (const [index, key] of [...'aaaada'].entries()) await review(key, index + 5);
  await app.press('Most doubtful first');
  await app.sees('These rows teach the checker most');
  await review('d', 11);
  await app.sees('corrected by 10 random reviews');
  await app.link('Ferry assistant, version 1').click();
  expect((await app.exported('Web page')).text).toContain('Corrected by 10 reviews');

  const other = await open();
  await other.choose('Choose a file', (await app.exported('Bundle')).path);
  await other.sees('Corrected by 10 reviews');
  expect(await other.stored('reviews')).toEqual(await app.stored('reviews'));
  expect((await other.exported('CSV')).text).toBe((await app.exported('CSV')).text);
});

test('pasted cells are read, and a sparse column of labels corrects the rate', async ({ open }) => {
  const app = await open();
  const lines = [
    ['Answer', 'Reference', 'Wrong'],
    ...[...Array(18).fill(''), ...'111111110000'].map((wrong, index) => [`Bay ${index}`, `Bay ${index}`, wrong]),
  ];
  await app.sees('Drop a file');
  await app.page.evaluate(
    (text) => {
      const clipboardData = new DataTransfer();
      clipboardData.setData('text/plain', text);
      document.body.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true }));
    },
    lines.map((cells) => cells.join('\t')).join('\n'),
  );
  await app.page.getByText('More fields').click();
  await app.page.getByLabel('Column “Wrong”').selectOption('label');
  await app.page.getByLabel('stand for a fault').check();
  await app.press('Continue');
  await app.evaluate(['exact_match']);
  await app.sees('Corrected by 12 imported labels, taken as a random sample, the failure rate is 67%');
});
