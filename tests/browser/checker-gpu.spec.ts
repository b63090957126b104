// The standard checker, whose publisher's weights have 16 bits, on a software adapter that has no 16-bit arithmetic.
import { symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { build } from 'vite';
import { CHECKERS } from '../../src/models/catalogue';
import { launch } from '../support/browser';
import { files } from '../support/models';
import { jsonLines, node, ROOT, scratch } from '../support/processes';
import { staticHost } from '../support/static-host';
import { expect, test } from './fixtures';

const page = {
  windows: [['A ticket is $9.'], ['No dogs.']],
  question: { text: 'Cost?', hints: [{ start: 0, end: 5, hint: 'question' }] },
  sentences: [
    { text: 'It is $9.', hints: [{ start: 6, end: 8, hint: 'stated' }] },
    { text: 'Dogs are free.', hints: [{ start: 9, end: 13, hint: 'new_word' }] },
  ],
};

test('on WebGPU without shader-f16, a checker gives the CPU’s numbers', async ({ using }) => {
  const site = scratch();
  using({ stop: site.remove });
  await build({
    configFile: false,
    logLevel: 'error',
    base: './',
    publicDir: false,
    root: ROOT,
    build: {
      outDir: site('site'),
      assetsInlineLimit: 0,
      minify: false,
      rolldownOptions: { input: 'tests/support/checker-page.ts', output: { entryFileNames: 'page.js' } },
    },
  });
  site('site/index.html', '<!doctype html><script type="module" src="page.js"></script>');
  symlinkSync(join(ROOT, 'public'), site('site/public'), 'junction');
  symlinkSync(files.pathOf(CHECKERS.standard.id, ''), site(`site/${CHECKERS.standard.id}`), 'junction');
  const host = using(await staticHost(site('site')));
  const context = await launch(site('profile'), { webgpu: true });
  using({ stop: () => context.close() });
  // Hides the feature on a machine that has it.
  await context.addInitScript(`
    const { has } = GPUSupportedFeatures.prototype;
    GPUSupportedFeatures.prototype.has = function (name) { return name !== 'shader-f16' && has.call(this, name); };`);
  const tab = await context.newPage();
  await tab.goto(host.url);

  const { readings, dispatches, hasHalves } = await tab.evaluate(
    (given) => globalThis.readOnGpu('standard', given),
    page,
  );
  const onCpu = await node([
    '--import',
    'tsx',
    'tests/support/read-in-32-bits.ts',
    site('page.json', jsonLines([page])),
  ]);
  const numbers = (all) => all.flatMap(({ odds, contradiction, roles }) => [odds, contradiction, ...roles]);
  expect([hasHalves, dispatches > 500]).toEqual([false, true]);
  expect(numbers(readings)).toEqual(numbers(onCpu.lines()).map((value) => expect.closeTo(value, 2)));
});
