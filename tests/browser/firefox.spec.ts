// The main journey in a stock Firefox, which Playwright cannot drive, so Puppeteer does over WebDriver BiDi.
import { join } from 'node:path';
import puppeteer from 'puppeteer-core';
import { findFirefox } from '../support/browser';
import { ROOT, serve } from '../support/processes';
import { expect, test } from './fixtures';

test('in Firefox, a file goes to a verdict and its evidence, which outlive a reload', async ({ using }) => {
  const executablePath = findFirefox();
  test.skip(!executablePath, 'Firefox is not installed. FIREFOX_PATH names it.');
  const server = using(await serve());
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath });
  using({ stop: () => browser.close() });
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  page.setDefaultTimeout(240_000);
  await page.setViewport({ width: 1280, height: 860 });
  const shown = expect.poll(() => page.evaluate(() => document.body.textContent.replace(/\s+/g, ' ')), {
    timeout: 240_000,
  });
  const press = (tag, text) => page.locator(`${tag}::-p-text(${text})`).click();

  await page.goto(server.url);
  await (await page.waitForSelector('input[type=file]')).uploadFile(join(ROOT, 'public/example.csv'));
  await press('button', 'Continue');
  await press('button', 'Evaluate');
  await shown.toContain('4 of 7 answers were flagged');
  await shown.not.toMatch(/Pause|The run stopped/);

  await page.reload();
  await press('td a', 'What is the fine for a late book?');
  await shown.toContain('Wrong figure');
  await page.screenshot({ path: test.info().outputPath('evidence.png') });
  expect(errors).toEqual([]);
});
