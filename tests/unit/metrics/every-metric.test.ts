import { expect, it } from 'vitest';
import { CellFailure } from '../../../src/core/errors';
import { METRICS } from '../../../src/metrics';
import { atomicClaims } from '../../../src/metrics/shared/atomic-claims';
import { fakeModels } from '../../support/fakes';
import { evaluatorOn, sample, scoreOn } from '../../support/scoring';

const judged = (id, fields, script?, options?) => scoreOn(fakeModels(script), id, fields, { mode: 'judge', options });

it.each([
  ['copies the question', ['When does it open?', 'The shop opens at 9.', 'The shop closes at 5.'], 2],
  ['drops a figure', ['The shop opens at 9.'], 1],
  ['runs on', undefined, 1],
])('a judge that %s in splitting a sentence loses no fact', async (_, lines, count) => {
  const text = 'The shop opens at 9, and closes at 5.';
  const write = async () => lines ?? Promise.reject(new CellFailure('bad_reply', 'It ran on.'));
  const claims = await atomicClaims([{ start: 0, end: text.length, text, own: text }], 'When does it open?', { write });
  expect([claims.length, claims.map((claim) => claim.text).join(' ')]).toEqual([
    count,
    expect.stringMatching(/^The shop opens at 9.*closes at 5\.$/),
  ]);
});

it('skips a metric whose field is missing, and names the field', async () => {
  const evaluator = await evaluatorOn(
    fakeModels(),
    METRICS.map(({ id }) => id),
    { mode: 'judge' },
  );
  const cells = await evaluator.scoreRow(sample({}));
  expect(new Set(Object.values(cells).map(({ score }) => score.reason))).toEqual(
    new Set(['missing_field', 'nothing_to_check']),
  );
  expect((await judged('grounded', { answer: 'Yes.' })).detail).toBe('This row has no retrieved passages.');
});

it('has a quick form of every metric but the rubrics and pairwise', () => {
  expect(METRICS.filter(({ uses }) => !uses.quick)).toEqual(METRICS.filter(({ group }) => group === 'rubric'));
});
