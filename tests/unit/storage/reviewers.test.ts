// The two fixtures were written by the release in which a reviewer was only a name.
import '../../support/store';
import { readFileSync } from 'node:fs';
import { gunzipSync } from 'node:zlib';
import { openDB } from 'idb';
import { beforeEach, describe, expect, it } from 'vitest';
import { commentsIn, labelOf, opinionsIn } from '../../../src/core/review';
import { readBundle } from '../../../src/import/saved/bundle';
import { eraseAll } from '../../../src/storage/backup';
import { uncopiedWork } from '../../../src/storage/copies';
import { renameDataset } from '../../../src/storage/datasets';
import { MIGRATIONS } from '../../../src/storage/migrations';
import {
  joinReviewers,
  listReviewers,
  nameOwnReviewer,
  renameReviewer,
  reviewerCalled,
  reviewUnderName,
} from '../../../src/storage/reviewers';
import { changeReviews, clearing, getReviews } from '../../../src/storage/reviews';
import { getRun, listRuns, updateRun } from '../../../src/storage/runs';
import { reviews } from '../../../src/workers/data/reviews';
import { storedRuns } from '../../../src/workers/data/stored-runs';

const bytesOf = (name) => readFileSync(new URL(`../../fixtures/${name}.chambers`, import.meta.url));
const [REVIEWED, RETURNED] = ['v1-reviewed', 'v1-returned'].map((name) => new Blob([bytesOf(name)]));
const asWritten = (name, type) =>
  String(gunzipSync(bytesOf(name)))
    .trim()
    .split('\n')
    .flatMap((line) => JSON.parse(line)[type] ?? []);
const [{ id: RUN }] = asWritten('v1-reviewed', 'run');

const open = (file) => storedRuns.restore(file, () => {});
const say = (row, change, runId = RUN) => changeReviews(runId, [{ row, metric: 'grounded', change }]);
const idOf = async (name) => (await listReviewers()).all.find((one) => one.name.toLowerCase() === name).id;
/** For each reviewed row, each person's verdict. */
const verdicts = async () =>
  (await getReviews(RUN)).map((review) =>
    Object.fromEntries(opinionsIn(review).map(({ reviewer, good }) => [reviewer.name.toLowerCase(), good])),
  );
const AS_RELEASED = [{ '': false, dana: true }, { dana: true, omar: false }, { '': true }];

async function expectAsReleased() {
  const stored = await getReviews(RUN);
  expect(await verdicts()).toEqual(AS_RELEASED);
  expect(stored.map(labelOf)).toEqual([false, undefined, true]);
  expect(stored.map(({ drawn }) => drawn)).toEqual(['random', 'random', 'chosen']);
  expect(commentsIn(stored[0]).split(' / ').sort()).toEqual(['Dana: Close enough.', 'The hour is wrong.']);
  expect(stored.flatMap(({ opinions }) => opinions.flatMap(({ claims }) => Object.entries(claims)))).toEqual([
    ['0', true],
    ['0', false],
  ]);
  expect((await listReviewers()).all).toHaveLength(3);
}

// It comes first, since the store opens its database once.
it('a database of version 2 keeps every review, and its own old backup doubles none', async () => {
  const db = await openDB('chambers', 2, { upgrade: (old) => MIGRATIONS.slice(0, 2).forEach((step) => step(old)) });
  for (const review of asWritten('v1-reviewed', 'review')) await db.put('reviews', review);
  for (const name of ['v1-reviewed', 'v1-returned']) await db.put('runs', asWritten(name, 'run')[0]);
  db.close();
  await expectAsReleased();
  expect((await listRuns()).flatMap(({ handout }) => handout?.reviewer.id ?? [])).toEqual([await idOf('omar')]);
  await nameOwnReviewer('Lee');
  await open(REVIEWED);
  expect(await verdicts()).toEqual([{ lee: false, dana: true }, AS_RELEASED[1], { lee: true }]);
});

describe('with an old bundle opened', () => {
  beforeEach(async () => {
    await eraseAll();
    await open(REVIEWED);
  });

  it('every review is there, and opening it again changes nothing', async () => {
    await expectAsReleased();
    expect((await open(REVIEWED)).counts.unchanged.reviews).toBe(3);
  });

  it('a verdict without a time does not overwrite a later one, and is noted', async () => {
    await say(2, { good: false });
    await open(REVIEWED);
    expect((await getReviews(RUN))[2].opinions).toMatchObject([
      { good: false, comment: '[An opened file calls this answer good.]' },
    ]);
  });

  it('one person stays one through a name, its correction, and a backup from before it', async () => {
    await nameOwnReviewer('Lea');
    const earlier = await storedRuns.backup();
    await nameOwnReviewer('Lee');
    const later = await storedRuns.backup();
    await eraseAll();
    for (const file of [later, earlier]) await open(file);
    await say(2, { good: false });
    expect((await verdicts())[2]).toEqual({ lee: false });
    expect((await listReviewers()).all).toHaveLength(3);
  });

  it('a colleague’s backup does not change who reviews here', async () => {
    const theirs = await storedRuns.backup();
    await eraseAll();
    await nameOwnReviewer('Kim');
    await open(theirs);
    expect((await listReviewers()).own.name).toBe('Kim');
    expect(await verdicts()).toEqual(AS_RELEASED);
  });

  it('a file that was out finds its reviewer after a renaming and a join', async () => {
    await renameReviewer(await idOf('omar'), 'O. Said');
    await joinReviewers(await idOf('dana'), await idOf('o. said'));
    await open(RETURNED);
    expect(await verdicts()).toEqual([AS_RELEASED[0], { dana: false }, { '': true, dana: true }]);
    expect(await listRuns()).toHaveLength(1);
  });

  it('a join keeps both comments, also when the old file is opened again', async () => {
    await joinReviewers(await idOf(''), await idOf('dana'));
    const [{ opinions }] = await getReviews(RUN);
    expect(opinions).toMatchObject([{ good: true, claims: { 0: true } }]);
    await open(REVIEWED);
    const [again] = await getReviews(RUN);
    for (const comment of ['Close enough.', 'The hour is wrong.'])
      expect([opinions[0].comment, commentsIn(again)].map((all) => all.split(comment).length)).toEqual([2, 2]);
  });

  it('what was cleared is not brought back by an older backup', async () => {
    await reviewUnderName('Dana');
    const earlier = await storedRuns.backup();
    await say(1, clearing((await getReviews(RUN))[1].opinions[0]));
    await open(earlier);
    expect((await verdicts())[1]).toEqual({ omar: false });
  });

  it('a blind hand-out holds no score, and is noted on its run once', async () => {
    const handout = { runId: RUN, rows: [0], reviewer: await reviewerCalled('Legal'), metric: 'grounded' };
    const typesIn = async (isBlind) =>
      (await readBundle(await reviews.handOut({ ...handout, isBlind }))).map(({ type }) => type);
    expect(await typesIn(false)).toContain('cells');
    expect(await typesIn(true)).toEqual(['dataset', 'row', 'run']);
    expect((await getRun(RUN)).handedOut).toMatchObject([{ rows: [0] }]);
  });

  it('work counts as not backed up from its change until a file holds it', async () => {
    await storedRuns.backup();
    expect(await uncopiedWork()).toEqual({ stored: 5, uncopied: {} });
    await say(1, { good: true });
    expect((await uncopiedWork()).uncopied).toEqual({ reviews: 1 });
    const file = await storedRuns.bundle(RUN);
    expect((await uncopiedWork()).uncopied).toEqual({});
    await eraseAll();
    await open(file);
    expect(await uncopiedWork()).toEqual({ stored: 5, uncopied: {} });
  });

  it('new names and hand-outs are work to back up too', async () => {
    const handout = { runId: RUN, rows: [1], reviewer: await reviewerCalled('Sales'), metric: 'grounded' };
    for (const [change, kind] of [
      [() => updateRun(RUN, { name: 'March' }), 'runs'],
      [async () => renameDataset((await getRun(RUN)).datasetId, 'Spring'), 'datasets'],
      [async () => renameReviewer(await idOf('omar'), 'Omar K.'), 'reviews'],
      [() => reviews.handOut({ ...handout, isBlind: true }), 'runs'],
    ]) {
      await storedRuns.backup();
      expect((await uncopiedWork()).uncopied).toEqual({});
      await change();
      expect(Object.keys((await uncopiedWork()).uncopied)).toEqual([kind]);
    }
  });
});

it('a returned file waits for its run, and does not make its reader the reviewer', async () => {
  await eraseAll();
  await open(RETURNED);
  expect(await listRuns()).toMatchObject([{ handout: { isReturned: true } }]);
  expect((await listReviewers()).own).toBeUndefined();
  await open(REVIEWED);
  expect((await verdicts())[2]).toEqual({ '': true, omar: true });
});
