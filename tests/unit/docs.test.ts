import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { metricsPage } from '../../scripts/metrics-page';
import { ROOT } from '../support/processes';

const read = (path) => readFileSync(path, 'utf8').replaceAll('\r\n', '\n');
const PAGES = [
  'README.md',
  ...readdirSync(join(ROOT, 'docs'), { recursive: true }).map((name) => `docs/${name}`),
].filter((name) => name.endsWith('.md'));
const anchors = (path) =>
  Array.from(read(path).matchAll(/^#+ (.*)/gm), ([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );

test('the metrics page says what the app says', () => {
  expect(read(join(ROOT, 'docs/metrics.md'))).toBe(metricsPage());
});

test.each(PAGES)('every link in %s leads somewhere', (name) => {
  const page = join(ROOT, name);
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)#?([^)]*)\)/g)].filter(([, file, anchor]) => {
    const target = file ? join(dirname(page), file) : page;
    return !existsSync(target) || (anchor && !anchors(target).includes(anchor));
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});
