import { readFileSync } from 'node:fs';
import { assistant, chatLog, langfuseTrace, otlpFile, otlpSpans, user } from '../support/logs';
import { chambers } from '../support/processes';
import { fixture } from '../support/reading';
import { expect, test } from './fixtures';

const chat = { messages: [...chatLog.messages, user('Thanks!'), assistant('You are welcome.')] };

for (const [name, content] of Object.entries({ chat, langfuse: langfuseTrace(), otlp: otlpFile(otlpSpans) })) {
  test(`a ${name} file goes from drop to marked claims, and eval agrees`, async ({ open }) => {
    const app = await open();
    const file = app.path(`${name}.json`, JSON.stringify(content));
    await app.bring(file);
    const run = await app.evaluate();
    await app.finished();
    const inApp = JSON.parse((await app.exported('JSON Lines')).text.split('\n', 1)[0]);
    await app.go(`run/${run}/row/1`);
    await expect(app.page.locator('.claim.good')).toContainText('41 metres deep');
    await expect(app.page.locator('.claim:not(.good)')).toContainText('freezes over');
    const [{ scores, verdict }] = (await chambers(['eval', file, '--no-cache'])).lines();
    expect(scores.grounded.value).toBeCloseTo(inApp.scores.grounded.value, 1);
    expect([verdict, Object.keys(scores).sort()]).toEqual([inApp.verdict, Object.keys(inApp.scores).sort()]);
  });
}

test('whole conversations are counted, on the screen and in the report', async ({ open }) => {
  const app = await open();
  await app.demo();
  await app.go('');
  await app.page.getByRole('link', { name: /Ferry assistant, conversations/ }).click();
  await app.press('By conversation');
  await app.sees(/of 4 conversations were flagged/);
  await expect(app.page.getByRole('table', { name: 'Rows' }).getByRole('link')).toHaveCount(4);
  expect(readFileSync((await app.exported('Markdown')).path, 'utf8')).toMatch(
    /of 4 conversations[^]*Earlier, the user/,
  );
});

test('a conversation reads as a chat, and F goes to its first fault', async ({ open }) => {
  const app = await open();
  await app.demo();
  const { id } = (await app.stored('runs')).find(({ name }) => name.endsWith('conversations'));
  await app.go(`run/${id}/row/3?show=unbacked_action`);
  await app.sees('Turn 3 of 3');
  await expect(app.page.getByRole('region', { name: 'Conversation' })).toContainText(
    /get a refund[^]*get_booking[^]*Yes please[^]*refund_booking/,
  );
  await app.page.keyboard.press('f');
  await app.sees('The call to refund_booking failed.');
});

test('a guess from the cells is confirmed, and the header can be moved', async ({ open }) => {
  const app = await open();
  await app.choose('Choose a file', app.path('tickets.csv', fixture('category-cell.csv')));
  await expect(app.button('Continue')).toBeDisabled();
  await app.press('Yes, use these');
  await expect(app.button('Continue')).toBeEnabled();
  await app.page.getByLabel('The header is in line').fill('2');
  await app.page.keyboard.press('Enter');
  await app.sees('has 14 rows');
});

test('a sheet without data is not taken', async ({ open }) => {
  const app = await open();
  await app.choose('Choose a file', app.path('months.xlsx', fixture('first-sheet-unfilled.xlsx')));
  await app.page.getByLabel('Sheet').selectOption('Jan');
  await app.sees('The sheet "Jan" has no rows of data.');
  await expect(app.page.getByLabel('Sheet')).toHaveValue('Feb');
});
