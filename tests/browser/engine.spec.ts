// The real WebLLM engine, in the app's own worker. The two-layer test model cannot judge, so no test expects it to.
import { cpSync } from 'node:fs';
import { testJudge } from '../support/judge/convert';
import { depotRows } from '../support/rows';
import { expect, test } from './fixtures';

const contexts = ['The gate is red. The roof is slate.'];

async function openWithJudge(open, rows) {
  const app = await open({ webgpu: true });
  await app.bring(rows);
  await app.page.locator('[name=checker][value=judge]').check();
  await app.choose('Use a model from a folder', await testJudge());
  await expect(app.page.getByRole('radio', { name: /smollm2-tiny/ })).toBeChecked();
  return app;
}

test('a judge from a folder scores a row, and a rollback gives what a fresh read does', async ({ open }) => {
  const app = await openWithJudge(open, [{ answer: 'The gate is blue. The roof is slate.', contexts }]);
  await app.evaluate(['grounded']);
  await app.finished();
  await app.sees('easy test questions right on this device');
  const [rolledBack] = await app.stored('cells');
  expect((await app.stored('runs'))[0].models.judge).toMatchObject({ id: 'smollm2-tiny', rollback: true });
  expect(rolledBack.cells.grounded.score.evidence).toMatchObject([{ by: 'judge' }, { by: 'judge' }]);

  await app.page.locator('tr.row a').click();
  await app.press('Ask the judge why');
  await app.sees('The judge, asked afterwards:');

  // With the cached calls deleted and a new worker, the second claim is now read from the start.
  await app.go('');
  await app.press('Delete rows');
  await app.press('Delete');
  await expect.poll(() => app.stored('calls')).toEqual([]);
  await app.page.reload();
  await app.bring([{ answer: 'The roof is slate.', contexts }]);
  await app.evaluate(['grounded'], 'judge');
  await app.finished();
  const [fresh] = (await app.stored('calls')).map(({ value }) => value);
  const { probability } = rolledBack.cells.grounded.score.evidence[1];
  expect(probability).toBeGreaterThan(0.001);
  expect((fresh[0] + fresh[1]) / probability).toBeCloseTo(1, 2);
});

test('a lost GPU device stops the run, one click continues it, and a second judge frees the device', async ({
  open,
}) => {
  const app = await openWithJudge(open, depotRows(4));
  await app.evaluate(['grounded']);
  await app.scoredRows(1);
  await app.worker.evaluate(() => {
    const { createCommandEncoder } = GPUDevice.prototype;
    GPUDevice.prototype.createCommandEncoder = function () {
      this.destroy();
      return createCommandEncoder.call(this);
    };
  });
  await app.sees('The graphics device was lost');
  const before = await app.stored('cells');
  await app.press('Continue');
  await expect(app.page.getByRole('alert')).toBeHidden();
  await app.sees('4 of 4 scored');
  expect(await app.stored('cells')).toEqual(expect.arrayContaining(before));

  await app.worker.evaluate(() => {
    const { destroy } = GPUDevice.prototype;
    GPUDevice.prototype.destroy = function () {
      globalThis.wasFreed = true;
      return destroy.call(this);
    };
  });
  cpSync(await testJudge(), app.path('second'), { recursive: true });
  await app.go('');
  await app.link('New run').click();
  await app.page.locator('[name=checker][value=judge]').check();
  await app.choose('Use a model from a folder', app.path('second'));
  await expect(
    app.page.getByRole('radio', { name: /second/ }).and(app.page.locator(':not([name=checker])')),
  ).toBeChecked();
  await app.evaluate(['grounded']);
  await app.finished();
  expect(await app.worker.evaluate(() => globalThis.wasFreed)).toBe(true);
});
