import { expect, it } from 'vitest';
import { isSameModel } from '../../../src/core/same-model';
import { memoryCache } from '../../../src/evaluation/cached-models';
import { identityInCache } from '../../../src/evaluation/judge-identity';

const judge = (files, answers = [0.9, 0.1]) => ({ id: 'judge', revision: 'main', fingerprint: { files, answers } });

it('takes a judge whose odds move a little for the same one', async () => {
  const [before, now, cache] = [judge('weights'), judge('weights', [0.87, 0.13]), memoryCache()];
  expect(isSameModel(before, now)).toBe(true);
  expect(await identityInCache(before, cache)).toEqual(await identityInCache(now, cache));
});

it('takes a judge with other files for another, though it answers alike', () => {
  expect(isSameModel(judge('weights'), judge('tuned weights'))).toBe(false);
});

it('keeps the calls of a judge with other files apart', async () => {
  const cache = memoryCache();
  const first = await identityInCache(judge('weights'), cache);
  expect(await identityInCache(judge('tuned weights'), cache)).not.toEqual(first);
});
