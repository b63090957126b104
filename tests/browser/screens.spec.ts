// Screenshots of every screen are left in the test's output folder.
import { pathToFileURL } from 'node:url';
import { AxeBuilder } from '@axe-core/playwright';
import { expect, test } from './fixtures';

const LOOKS = {
  light: { colorScheme: 'light' },
  dark: { colorScheme: 'dark' },
  phone: { colorScheme: 'light', viewport: { width: 390, height: 800 } },
};

for (const [name, options] of Object.entries(LOOKS)) {
  test(`every screen passes axe and fits its width: ${name}`, async ({ open }) => {
    const app = await open({ ...options, serviceWorkers: 'allow' });
    async function check(screen, text) {
      await app.sees(text);
      await app.page.screenshot({ path: test.info().outputPath(`${screen}.png`), fullPage: true });
      const { violations } = await new AxeBuilder({ page: app.page }).setLegacyMode().analyze();
      const serious = violations.filter(({ impact }) => ['serious', 'critical'].includes(impact));
      expect
        .soft(
          serious.map(({ id, nodes }) => `${id}: ${nodes[0].html}`),
          screen,
        )
        .toEqual([]);
      expect
        .soft(await app.page.evaluate(() => document.documentElement.scrollWidth - innerWidth), screen)
        .toBeLessThanOrEqual(0);
    }
    await check('start', 'Drop a file');
    await app.press('Try a small example');
    await check('columns', 'The first rows');
    await app.press('Continue');
    await app.page.getByText(/^All metrics/).click();
    await check('setup', 'How should it check?');
    await app.go('');
    const run = await app.demo();
    const ids = (await app.stored('runs')).map(({ id }) => id);
    for (const [screen, path, text] of [
      ['stored', '', 'In this browser'],
      ['results', `run/${run}?by=0`, 'Pets and luggage'],
      ['row', `run/${run}/row/2`, 'likely to be supported'],
      ['passages', `run/${run}/row/2?show=context_precision`, /^useful$/],
      ['review', `run/${run}/review`, 'Do you agree about this sentence?'],
      ['present', `run/${run}/present?slide=2`, 'The scores'],
      ['compare', `compare?runs=${ids.slice(0, 2)}`, 'Closest source'],
      ['trend', `trend?runs=${ids[3]}`, 'Questions behind it'],
      ['set', 'set/demo-test-set', '6 cases'],
      ['check', 'check', 'Add a source'],
      ['lab', 'lab', 'The pipeline'],
      ['rubrics', 'rubrics', 'built in'],
      ['editor', 'rubrics/edit?from=rubric_correctness', 'Try it on a row'],
      ['metrics', 'metrics', 'what it cannot see'],
      ['models', 'models', /ready offline/i],
      ['judge-check', 'judge-check', 'Run the check'],
      ['privacy', 'privacy', 'What is not protected'],
    ]) {
      await app.go(path);
      await check(screen, text);
    }
    await app.go(`run/${run}`);
    await app.press('Thresholds');
    await check('thresholds', 'Recompute');
    await app.press('Close');
    await app.press('Export');
    await check('export', 'The whole run');
    await app.page.goto(pathToFileURL(await app.download('Web page')).href);
    await check('report', 'Scores and targets');
  });
}

test('markup stays text on every screen, and other scripts keep their direction', async ({ openJudged }) => {
  const { app } = await openJudged();
  const markup = '<img src=x onerror=alert(1)><marquee>';
  const rows = [
    {
      question: markup,
      answer: `${markup} is here.`,
      contexts: [`${markup} was there.`],
      reference: markup,
      [markup]: markup,
    },
    {
      question: 'متى يفتح المتحف؟',
      answer: 'يفتح المتحف في الساعة 9 صباحا.',
      contexts: ['يفتح المتحف في الساعة 10 صباحا.'],
    },
    {
      question: '保修多久？',
      answer: '保修期为两年。电池除外。',
      contexts: ['保修期为两年。', '보증 기간은 2년입니다.'],
    },
  ];
  async function staysText() {
    await expect(app.page.locator('main').getByText(markup).filter({ visible: true }).first()).toBeVisible();
    await expect(app.page.locator('main img, marquee')).toHaveCount(0);
  }
  await app.choose('Choose a file', app.path('rows.json', JSON.stringify(rows)));
  await staysText();
  await app.press('Continue');
  const run = await app.evaluate(['grounded'], 'judge');
  await app.finished();
  await app.press(/^Rename/);
  await app.page.getByLabel('Name', { exact: true }).fill(markup);
  await app.press('Save');
  const report = await app.exported('Web page');
  for (const path of [
    '',
    `run/${run}?by=0`,
    `run/${run}/row/1`,
    `run/${run}/review`,
    `run/${run}/present`,
    `compare?runs=${run}`,
  ]) {
    await app.go(path);
    await staysText();
  }
  for (const [row, direction] of [
    [2, 'rtl'],
    [3, 'ltr'],
  ]) {
    await app.go(`run/${run}/row/${row}`);
    await app.sees(rows[row - 1].question);
    await expect(app.page.locator('.claim').first()).toHaveCSS('direction', direction);
    await app.page.screenshot({ path: test.info().outputPath(`script-${row}.png`) });
  }
  await app.page.goto(pathToFileURL(report.path).href);
  await staysText();
});
