// Deciding a release, and watching production.
import { inTurn, range } from '../../src/core/lists';
import { completion, lastAsked, mockAssistant } from '../support/mock-assistant';
import { chambers, jsonLines } from '../support/processes';
import { dayOfLogs } from '../support/rows';
import { expect, test } from './fixtures';

const picture = (app, name) => app.page.screenshot({ path: test.info().outputPath(`${name}.png`), fullPage: true });
const decision = (app) => app.page.getByRole('region', { name: 'Decision' });

test('the demo’s comparison leads with a decision, as do its slides and report, and its logs show a rise', async ({
  open,
}) => {
  const app = await open();
  await app.demo();
  await app.link('Compare').click();
  await app.page.getByRole('checkbox', { name: /version 2/ }).check();
  await expect(decision(app)).toContainText(/Ship it[^]*\d+ fixed, \d+ broken, \d+ unchanged/);
  const reason = await decision(app).getByRole('heading').textContent();
  await app.sees('Closest source');
  await picture(app, 'comparison');
  expect((await app.exported('Web page')).text).toContain(reason);
  await app.link('Present').click();
  await app.sees(/^1 of \d+$/);
  await expect(decision(app)).toContainText(reason);
  await app.press('Next slide');
  await app.sees('Closest source');
  await picture(app, 'slide');
  await app.go('');
  await app.link('See its trend').click();
  await expect(app.page.getByRole('region', { name: 'A change' })).toContainText(/rose[^]*channel is “kiosk”/);
  await picture(app, 'demo-trend');
});

test('two bundles give their rates, and more a chart, with a twin counted once and a bad file named', async ({
  open,
}) => {
  const app = await open();
  const bundles = await inTurn(range(3), async (day) => {
    const [log, bundle] = [
      app.path('log.jsonl', jsonLines(dayOfLogs(day + 1, 300, day === 2))),
      app.path(`${day}.chambers`),
    ];
    await chambers(['eval', log, '--metrics', 'personal_data', '--models', app.path(), '--bundle', bundle]);
    return bundle;
  });
  await app.sees('Drop a file');
  await app.drop(bundles[2], bundles[1]);
  await expect(decision(app)).toContainText(/It is worse[^]*from 2% to 10%/);
  await picture(app, 'rates');
  await app.drop(...bundles, bundles[0], app.path('cut.chambers', 'oops'));
  await app.sees('cut.chambers was not opened');
  await expect(decision(app)).toContainText('rose from 2% to 10% on 3 Mar 2025');
  await app.page.getByText('The chart’s figures').click();
  await expect(app.page.getByRole('row', { name: /^1 Mar 2025/ })).toContainText('6 of 300');
  await app.press('Gather under a name');
  await app.page.getByLabel('The assistant’s name').fill('Parcel desk');
  await app.press('Save');
  await expect(app.page.getByRole('heading', { level: 1 })).toHaveText('Parcel desk');
  await app.press('By hour');
  await expect(app.button('By hour')).toHaveAttribute('aria-pressed', 'true');
  await expect(decision(app)).toContainText(/rose.*3 Mar 2025, 00:00/);
  await picture(app, 'trend');
  await app.page
    .getByRole('link', { name: /Where is parcel 3-/ })
    .first()
    .click();
  await app.sees('mailbox.org');
});

test('several logs open as one, and a sample takes whole conversations', async ({ open }) => {
  const app = await open();
  const logs = [1, 2].map((day) => app.path(`day${day}.jsonl`, jsonLines(dayOfLogs(day, 50))));
  await app.choose('Choose a file', [...logs, app.path('empty.csv', '')]);
  await app.sees('has 100 rows');
  await app.sees('empty.csv was not opened');
  await app.press('Continue');
  await app.page.getByLabel('random rows first').check();
  await app.sees(/10 whole conversations, with 20 rows\.\s+Expect the flagged share to within ±\d+ points/);
  await picture(app, 'sample');
  await app.evaluate(['personal_data']);
  await app.finished();
  const rows = (await app.stored('values')).map(({ row }) => row >> 1);
  expect([rows.length, new Set(rows).size]).toEqual([20, 10]);
});

test('a question that is asked several times gets a pass rate', async ({ open, using }) => {
  let tries = 0;
  const reply = (body) => (/refund/.test(lastAsked(body)) && !tries++ ? 'Ask jo.berg@mailbox.org.' : 'See our terms.');
  const assistant = using(await mockAssistant((body) => completion(reply(body))));
  const app = await open({ args: ['--assistant-url', assistant.url] });
  await app.choose('Choose a file', app.path('questions.csv', 'question\nCan I get a refund?\nWhen do you open?\n'));
  await app.press('It has no answers yet');
  await app.press('Continue');
  await app.page.getByLabel('Tries of each').fill('3');
  await app.press('Ask the assistant');
  await app.sees('questions, answers 1');
  await app.evaluate(['personal_data']);
  await app.finished();
  await expect(app.page.getByRole('region', { name: 'Pass rates' })).toContainText(/refund\?\s*passed 2 of 3/);
  await picture(app, 'pass-rates');
});
