// The real WebLLM engine under Node. The two-layer test model cannot judge, so the test does not expect it to.
import { existsSync, realpathSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { findChrome } from '../support/browser';
import { testJudge } from '../support/judge/convert';
import { chambers, jsonLines, node, scratch } from '../support/processes';

/** On Linux, Chromium brings a Vulkan loader and a driver that needs no graphics device. */
const DRIVER = 'vk_swiftshader_icd.json';
const folder = [dirname(realpathSync(findChrome())), '/usr/lib/chromium'].find((one) => existsSync(join(one, DRIVER)));
const env = folder ? { LD_LIBRARY_PATH: folder, VK_ICD_FILENAMES: join(folder, DRIVER) } : {};

const PROBE = "process.exit((await (await import('webgpu')).create([]).requestAdapter()) ? 0 : 1)";
const hasAdapter = (await node(['--input-type=module', '-e', PROBE], { env })).code === 0;

const path = scratch();
afterAll(path.remove);

it.skipIf(!hasAdapter)('eval judges with a model from a folder, and prints nothing but its scores', async () => {
  const row = { answer: 'The gate is blue. The roof is slate.', contexts: ['The gate is red. The roof is slate.'] };
  const file = path('rows.jsonl', jsonLines([row]));
  const judge = ['--mode', 'judge', '--judge', await testJudge(), '--models', path('models'), '--no-cache'];
  const { code, lines, stderr } = await chambers(
    ['eval', file, '--metrics', 'grounded', '--allow-failed-judge', ...judge],
    { env },
  );
  expect(code, stderr).toBe(0);
  expect(stderr).toContain('Do not rely on its scores');
  expect(lines()).toHaveLength(1);
  const verdicts = lines()[0].scores.grounded.evidence;
  expect(verdicts).toMatchObject([{ by: 'judge' }, { by: 'judge' }]);
  // Each claim has a probability of its own, though this model's lie close together.
  expect(new Set(verdicts.map(({ probability }) => probability).filter((one) => one > 0 && one < 1)).size).toBe(2);
});

it.skipIf(!hasAdapter)('a program that used a local judge twice ends by itself', async () => {
  const settings = {
    metrics: ['grounded'],
    mode: 'judge',
    judge: await testJudge(),
    models: path('own'),
    cache: false,
    method: { allowFailedJudge: true },
  };
  const program = `
    import { evaluate } from 'chambers';
    for (const answer of ['It is red.', 'It is blue.']) {
      const { summary } = await evaluate([{ answer, contexts: ['It is red.'] }], ${JSON.stringify(settings)});
      console.log('scored', summary.grounded.scored);
    }
    setTimeout(() => process.exit(9), 20_000).unref();`;
  const { code, stdout, stderr } = await node(['--input-type=module', '-e', program], { env });
  expect([code, stdout.match(/scored 1/g)?.length], stderr).toEqual([0, 2]);
});
