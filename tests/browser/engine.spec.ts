// The real WebLLM engine, in the app's own worker. The two-layer test model cannot judge, so no test expects it to.
// Loading it is slow on a software adapter, so the steps share one journey.
import { cpSync } from 'node:fs';
import { testJudge } from '../support/judge/convert';
import { depotRows } from '../support/rows';
import { expect, test } from './fixtures';

const contexts = ['The gate is red. The roof is slate.'];

async function bringToJudge(app, rows, folder, name) {
  await app.bring(rows);
  await app.page.locator('[name=checker][value=judge]').check();
  await app.choose('Use a model from a folder', folder);
  await expect(app.page.getByRole('radio', { name }).and(app.page.locator(':not([name=checker])'))).toBeChecked();
  await app.allowFailedJudge();
}

async function claimsOf(app, run) {
  await app.finished();
  const { run: exported, rows } = JSON.parse((await app.exported('JSON')).text);
  expect(exported.id).toBe(run);
  return rows[0].scores.grounded.evidence;
}

test('a judge from a folder scores, explains, survives a lost device, and gives way to another', async ({ open }) => {
  test.slow();
  const app = await open({ webgpu: true });

  const rolledBack = await test.step('it scores a row, and gives its reasons', async () => {
    await bringToJudge(
      app,
      [{ answer: 'The gate is blue. The roof is slate.', contexts }],
      await testJudge(),
      /smollm2-tiny/,
    );
    const claims = await claimsOf(app, await app.evaluate(['grounded']));
    await app.sees('easy test questions right');
    expect((await app.stored('runs'))[0].models.judge).toMatchObject({ id: 'smollm2-tiny', rollback: true });
    expect(claims).toMatchObject([{ by: 'judge' }, { by: 'judge' }]);
    await app.page.locator('tr.row a').click();
    await app.press('Ask the judge why');
    await app.sees('The judge, asked afterwards:');
    return claims[1];
  });

  await test.step('a lost GPU device stops the run, and one click continues it', async () => {
    await app.bring(depotRows(4));
    await app.allowFailedJudge();
    await app.evaluate(['grounded'], 'judge');
    await app.scoredRows(2);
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
    await app.finished();
    expect(await app.stored('cells')).toEqual(expect.arrayContaining(before));
  });

  await test.step('a copy of the judge frees the device, and its fresh read equals the rollback', async () => {
    await app.worker.evaluate(() => {
      const { destroy } = GPUDevice.prototype;
      GPUDevice.prototype.destroy = function () {
        globalThis.wasFreed = true;
        return destroy.call(this);
      };
    });
    cpSync(await testJudge(), app.path('second'), { recursive: true });
    await bringToJudge(app, [{ answer: 'The roof is slate.', contexts }], app.path('second'), /^second on/);

    const [fresh] = await claimsOf(app, await app.evaluate(['grounded']));
    expect(await app.worker.evaluate(() => globalThis.wasFreed)).toBe(true);
    // A judge that fails its check fills no cache, so the verdict was computed.
    expect(await app.stored('calls')).toEqual([]);
    expect(rolledBack.probability).toBeGreaterThan(0.001);
    expect(fresh.probability / rolledBack.probability).toBeCloseTo(1, 2);
  });
});
