import { openAsBlob } from 'node:fs';
import { expect, it } from 'vitest';
import { readBundle } from '../../src/import/saved/bundle';
import { metricById } from '../../src/metrics';
import { realModels } from '../support/models';

// Otherwise what is taught on the demo is refused everywhere else. `npm run demo` scores it again.
it('the demo was scored by today’s checker and metrics', async () => {
  const entries = await readBundle(await openAsBlob(new URL('../../public/demo.chambers', import.meta.url)));
  const { record } = await realModels().entailer();
  const runs = entries.filter(({ type }) => type === 'run').map(({ run }) => run);
  expect(runs.map(({ models }) => models.entailer.adapter)).toEqual(Array(4).fill(record.adapter));
  for (const { setup } of runs)
    for (const { id, version } of setup.metrics) expect(version, id).toBe(metricById(id, setup).version);
});
