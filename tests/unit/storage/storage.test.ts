// The store's operations, on an IndexedDB in memory. Two tabs are two callers whose operations overlap.
import '../../support/store';
import fc from 'fast-check';
import { beforeEach, expect, it } from 'vitest';
import { mergedSentences } from '../../../src/analysis/merge-summary';
import { range } from '../../../src/core/lists';
import { parseRubric } from '../../../src/core/rubric';
import { eraseAll, everything } from '../../../src/storage/backup';
import { database, write } from '../../../src/storage/database';
import { deleteDataset, saveDataset } from '../../../src/storage/datasets';
import { changeQuestion, listQuestions } from '../../../src/storage/lab';
import { merge } from '../../../src/storage/merge';
import { deleteRubric, listRubrics, saveRubric } from '../../../src/storage/preferences';
import { changeReviews, getReviews } from '../../../src/storage/reviews';
import { deleteRun, getAllCells, listRuns, rewriteRun, saveCells, saveRun } from '../../../src/storage/runs';

const ROWS = 3;
const run = { id: 'run', datasetId: 'data', name: 'Run', size: ROWS, state: 'paused', setup: { threshold: 0.5 } };
const cells = (value) => ({ grounded: { score: { status: 'scored', value, pass: true, evidence: [] } } });
const keyOf = (row) => ({ runId: 'run', row, metric: 'grounded' });
const changeReview = ({ runId, ...key }, change) => changeReviews(runId, [{ ...key, change }]);
const rubric = (name, criterion = 'Is it?') => parseRubric({ name, criterion, levels: [...'abcde'] });
const bundleOf = (entries) => ({ count: entries.length, runIds: ['run'], handouts: [], entries: () => entries });
const open = (entries) => merge(bundleOf(entries), () => {});

/** Opens a file as a tab does that is killed after so many of its entries. */
function openUntilKilled(entries, count) {
  function* dying() {
    yield* entries.slice(0, count);
    throw new Error('Killed');
  }
  return merge({ ...bundleOf(entries), entries: dying }, () => {});
}

async function backup() {
  const entries = [];
  for await (const entry of everything()) entries.push(entry);
  return entries;
}

async function reset() {
  await eraseAll();
  await saveDataset(
    { id: 'data', rowCount: ROWS },
    range(ROWS).map((row) => ({ id: String(row), extra: {} })),
  );
  await saveRun(run);
}
beforeEach(reset);

it('keeps a verdict from one tab and a comment from another', async () => {
  await Promise.all([
    changeReview(keyOf(0), { good: false, claims: { 0: true }, drawn: 'random' }),
    changeReview(keyOf(0), { comment: 'Wrong hour.', claims: { 1: false } }),
  ]);
  expect(await getReviews('run')).toMatchObject([
    {
      ...keyOf(0),
      opinions: [{ good: false, comment: 'Wrong hour.', claims: { 0: true, 1: false } }],
      drawn: 'random',
    },
  ]);
});

it('refuses a change to what was deleted, and leaves no orphan', async () => {
  await deleteDataset('data');
  const changes = [
    saveRun(run),
    saveCells('run', 0, cells(1)),
    changeReview(keyOf(0), { good: true }),
    changeQuestion(99, { question: 'Why?' }),
    saveRubric(rubric('New'), rubric('Gone')),
  ];
  await Promise.all(changes.map((change) => expect(change).rejects.toThrow(/deleted/)));
  const db = await database();
  expect(await Promise.all([...db.objectStoreNames].map((name) => db.count(name)))).not.toContain(1);
});

it('does not save a rubric over another, or over a change from another tab', async () => {
  await saveRubric(rubric('One'));
  await saveRubric(rubric('Two'));
  await expect(saveRubric(rubric('Two', 'Other?'), rubric('One'))).rejects.toThrow(/already/);
  await saveRubric(rubric('One', 'Theirs?'), rubric('One'));
  await expect(saveRubric(rubric('One', 'Mine?'), rubric('One'))).rejects.toThrow(/changed/);
  expect(await listRubrics()).toEqual([rubric('One', 'Theirs?'), rubric('Two')]);
});

it('takes the scores, verdicts and comments of a newer file, and says so', async () => {
  await changeReview(keyOf(0), { good: true, comment: 'Mine.' });
  const older = await backup();
  await changeReview(keyOf(0), { good: false, comment: 'Theirs.' });
  await saveCells('run', 1, cells(1));
  const newer = await backup();
  await eraseAll();
  await open(older);
  expect(mergedSentences(await open(newer))).toMatch(/Added: 1 scored row\. Updated: 1 review\..*1 data set, 1 run\./);
  expect(await getReviews('run')).toMatchObject([{ opinions: [{ good: false, comment: 'Theirs.' }] }]);
  expect((await open(newer)).counts).toMatchObject({ unchanged: { reviews: 1, scoredRows: 1 } });
});

it('keeps a run with other thresholds beside the stored one, once', async () => {
  await saveCells('run', 0, cells(1));
  const file = await backup();
  await rewriteRun(
    'run',
    () => ({ threshold: 0.9 }),
    () => cells(0),
  );
  for (const attempt of range(2)) expect((await open(file)).runIds, `attempt ${attempt}`).toEqual(['run-2']);
  expect([(await getAllCells('run', 1))[0], (await getAllCells('run-2', 1))[0]]).toEqual([cells(0), cells(1)]);
});

it('restores two questions of one wording', async () => {
  const twins = [{ question: 'Why?' }, { question: 'Why?' }, { question: 'Why?', reference: ['So.'] }];
  await write(['questions'], (tx) => Promise.all(twins.map((twin) => tx.objectStore('questions').add(twin))));
  const file = await backup();
  await eraseAll();
  await open(file);
  await open(file);
  expect((await listQuestions()).map(([, question]) => question)).toEqual(twins);
});

it('loses and doubles nothing, whatever two tabs do between backups, restores, deletions and kills', () => {
  const row = fc.nat(ROWS - 1);
  const edit = fc.oneof(
    fc.record({ does: fc.constantFrom('score', 'judge', 'comment'), row }),
    fc.record({ does: fc.constantFrom('addRubric', 'dropRubric'), row }),
  );
  const step = fc.oneof(fc.tuple(edit, edit), fc.constantFrom('backUp', 'restore', 'deleteRun'), fc.nat(12));
  // The model is a set of facts. A restore adds the file's facts to it.
  const apply = ({ does, row }, facts) => {
    if (does === 'dropRubric') return (facts.delete(`addRubric ${row}`), deleteRubric(`custom_r${row}`));
    if (does === 'addRubric' || facts.has('run')) facts.add(`${does} ${row}`);
    if (does === 'addRubric') return saveRubric(rubric(`r${row}`));
    if (does === 'score') return saveCells('run', row, cells(row));
    return changeReview(keyOf(row), does === 'judge' ? { good: true } : { comment: `On ${row}.` });
  };
  const storedFacts = async () => [
    ...(await listRuns()).map(({ id }) => id),
    ...(await listRubrics()).map(({ name }) => `addRubric ${name.slice(1)}`),
    ...(await getAllCells('run', ROWS)).flatMap((some, row) => (some.grounded ? [`score ${row}`] : [])),
    ...(await getReviews('run')).flatMap(({ row, opinions: [{ good, comment }] }) => [
      ...(good ? [`judge ${row}`] : []),
      ...(comment ? [comment === `On ${row}.` ? `comment ${row}` : comment] : []),
    ]),
  ];
  return fc.assert(
    fc.asyncProperty(fc.array(step, { maxLength: 15, size: 'max' }), async (steps) => {
      await reset();
      let [facts, file] = [new Set(['run']), { entries: [], facts: [] }];
      for (const next of steps) {
        if (typeof next === 'number') await expect(openUntilKilled(file.entries, next)).rejects.toThrow('Killed');
        else if (next === 'backUp') file = { entries: await backup(), facts: [...facts] };
        else if (next === 'restore') facts = (await open(file.entries), new Set([...facts, ...file.facts]));
        else if (next === 'deleteRun')
          facts = (await deleteRun('run'), new Set([...facts].filter((fact) => /Rubric/.test(fact))));
        else await Promise.allSettled(next.map((one) => apply(one, facts)));
        expect((await storedFacts()).sort()).toEqual([...facts].sort());
      }
    }),
    { numRuns: 40 },
  );
});
