import { fileURLToPath } from 'node:url';
import { scratch } from '../support/processes';
import { expect, test } from './fixtures';

const fixture = (name) => fileURLToPath(new URL(`../fixtures/${name}.chambers`, import.meta.url));
const picture = (app, name) => app.page.screenshot({ path: test.info().outputPath(`${name}.png`), fullPage: true });

async function named(page, name) {
  await page.getByLabel('Your name').fill(name);
  await page.keyboard.press('Enter');
  await page.getByLabel('Your name').blur();
}

test('one person stays one reviewer in every tab, and can look over, change and clear', async ({ open }) => {
  const app = await open();
  const queue = `#/run/${await app.demo()}/review`;
  await app.newTab(queue);
  const first = app.page;
  await app.newTab(queue);
  await app.button('Agree').waitFor();
  await app.page.keyboard.down('a');
  await app.sees('1 row done');
  for (let repeat = 0; repeat < 15; repeat++) await app.page.keyboard.down('a');
  await app.page.keyboard.up('a');
  await named(app.page, 'Dnaa');
  await expect(first.getByLabel('Your name')).toHaveValue('Dnaa');
  await named(first, 'Dana');
  await expect(app.page.getByLabel('Your name')).toHaveValue('Dana');
  await app.page.reload();
  await app.sees('1 row done');
  await app.press('Back');
  await expect(app.button('Agree')).toHaveAttribute('aria-pressed', 'true');
  await app.press('Disagree');
  await expect(app.button('Disagree')).toHaveAttribute('aria-pressed', 'false');
  await app.press('Agree');
  await app.page.getByText('Your verdicts (2)').click();
  expect(await app.stored('reviewers')).toMatchObject([{ name: 'Dana' }]);
  await app.button('Not backed up').waitFor();
  await picture(app, 'queue');
  await app
    .button(/^Clear row/)
    .first()
    .click();
  await app.sees('1 row done');
  await app.press('Clear all your verdicts');
  await app.press('Clear them');
  await app.sees('0 rows done');
});

test('a key that comes before the next row shows changes no verdict, and the count waits for that row', async ({
  open,
}) => {
  const app = await open();
  await app.go(`run/${await app.demo()}/review?blind=1`);
  await app.button('Good').waitFor();
  const headings = await app.page.evaluate(async () => {
    const heading = () => document.querySelector('h1').textContent;
    const first = heading();
    const counted = new Promise((resolve) =>
      new MutationObserver(() => document.body.textContent.includes('1 row done') && resolve(heading())).observe(
        document.body,
        { subtree: true, characterData: true, childList: true },
      ),
    );
    for (const key of 'gb') dispatchEvent(new KeyboardEvent('keydown', { key }));
    return [first, await counted];
  });
  expect(headings[1]).not.toBe(headings[0]);
  await app.press('Back');
  await expect(app.button('Good')).toHaveAttribute('aria-pressed', 'true');
});

test('a returned file waits for its run, and reviewers are joined', async ({ open }) => {
  const app = await open();
  await app.choose('Choose a file', fixture('v1-returned'));
  await app.sees('is not in this browser');
  await picture(app, 'returned');
  await app.drop(fixture('v1-reviewed'));
  await app.link('Review').click();
  await expect(app.page.getByRole('row', { name: /Omar and the checker/ })).toContainText('2');
  await app.press('Rename or join reviewers');
  await app.page.getByLabel('Join Unnamed reviewer with').selectOption({ label: 'Omar' });
  await picture(app, 'reviewers');
  await app.press('Join them');
  await expect(app.page.getByLabel('Your name')).toHaveValue('Omar');
  expect(await app.stored('reviewers')).toHaveLength(2);
});

test('the name that an earlier version kept is still the reviewer’s', async ({ open }) => {
  const app = await open();
  await app.choose('Choose a file', fixture('v1-reviewed'));
  await app.link('Review').click();
  await app.page.evaluate(() => localStorage.setItem('reviewer', 'omar'));
  await app.page.reload();
  await expect(app.page.getByLabel('Your name')).toHaveValue('Omar');
  await app.sees('1 row done');
});

test('work without a backup is named until it has one', async ({ open, using }) => {
  const home = scratch();
  using({ stop: home.remove });
  home('ports', '5151');
  const app = await open({ env: { CHAMBERS_HOME: home() } });
  await app.sees(/Looking for earlier work\?.*localhost:5151.*localhost:4747/s);
  await app.bring([{ answer: 'Nine.', reference: 'Nine.' }]);
  await app.evaluate(['exact_match']);
  await app.finished();
  await app.go('');
  await app.sees('Only this browser holds: 1 data set, 1 run.');
  await picture(app, 'start');
  await app.download('Back up now');
  await app.press('Storage may be cleared');
  await app.sees('All your work is in a saved file too.');
});
