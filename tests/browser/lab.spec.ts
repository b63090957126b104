import { jsonLines } from '../support/processes';
import { CHINESE_FONT, pdf } from '../support/pdf';
import { depotRows } from '../support/rows';
import { expect, test } from './fixtures';

const ADD = 'Add text, Markdown or PDF';

test('documents are added, and each one that cannot be read is named', async ({ open }) => {
  const app = await open();
  await app.go('lab');
  const documents = {
    'kilns.pdf': pdf(['A kiln takes nine hours to cool.']),
    'warranty.pdf': pdf(['<b1a3d0de>'], { font: CHINESE_FONT }),
    'bees.md': '# Bees\nA hive needs 18 kg of honey in winter.',
    'copy.txt': '# Bees\n\nA hive needs 18 kg of honey in winter.',
    'scan.pdf': pdf([]),
    'locked.pdf': pdf(['Secret.'], { locked: true }),
    'broken.pdf': '%PDF-1.4 cut',
  };
  await app.choose(
    ADD,
    Object.entries(documents).map((entry) => app.path(...entry)),
  );
  for (const text of [
    'Added 3 documents, and skipped 1',
    /scan.pdf.*may be a scan/,
    /locked.pdf.*encrypted/,
    /broken.pdf.*broken PDF/,
  ])
    await app.sees(text);
});

test('a search finds a passage by its meaning', async ({ open }) => {
  const app = await open();
  await app.go('lab');
  await app.choose(ADD, [
    app.path('bees.md', 'A hive needs 18 kg of honey in winter.'),
    app.path('kilns.pdf', pdf(['A kiln takes nine hours to cool.'])),
  ]);
  await app.sees('Added 2 documents');
  await app.page.getByLabel('Try a search').fill('How long before pottery is cold?');
  await app.press('Search');
  await expect(app.page.getByRole('list', { name: 'Retrieved' }).getByRole('listitem').first()).toContainText(
    'nine hours',
  );
});

test('two retrievers give data sets that compare, with no judge', async ({ open }) => {
  const app = await open();
  await app.go('lab');
  const table = depotRows(5).map(({ question, contexts }) => ({ question, reference_contexts: contexts.slice(0, 1) }));
  await app.choose(app.button('Add from a table').first(), app.path('table.jsonl', jsonLines(table)));
  await app.press('Add');
  await app.sees('Added 5 documents. Added 5 questions.');
  for (const retriever of ['both', 'bm25']) {
    await app.page.getByLabel('Retriever').selectOption(retriever);
    await app.press('Make a data set');
    await app.evaluate(['recall_at_k']);
    await app.finished();
    await app.sees('None of 5 rows was flagged');
    await app.go('lab');
  }
  await app.link('Compare them').click();
  await app.sees('on the 5 questions that they share');
});

test('a model drafts questions and answers them, resuming after a cancel', async ({ openJudged }) => {
  const { app, mock } = await openJudged({ latency: 200 }, ['--judge-concurrency', '1']);
  const answered = () => mock.requests.filter(({ prompt }) => prompt.includes('Answer the question')).length;
  await app.go('lab');
  await app.choose(
    ADD,
    depotRows(10).map(({ id, contexts }) => app.path(`${id}.txt`, contexts[0])),
  );
  await app.press('Have a model draft some');
  await app.press('Draft them');
  await app.sees('Drafted 10 questions');
  await app.press('Close');
  await app.sees('generated');
  await app.page.getByLabel('Question 1', { exact: true }).fill('When does a depot open?');
  await app.page.keyboard.press('Tab');
  await app.sees('Is this still the passage that answers it?');
  await app.page.screenshot({ path: test.info().outputPath('questions.png') });
  await app.press('Drop it');

  await app.page.getByLabel('Retriever').selectOption('bm25');
  await app.page.getByLabel('Have a model answer').check();
  await app.press('Make a data set');
  await app.sees(/Answering: [3-6] of 10/);
  await app.press('Cancel');
  await app.press('Make a data set');
  await app.sees('What do you want to find out?');
  await expect(app.page.getByText('also judges them')).toHaveCount(0);
  // Two rows were in flight at the cancel.
  expect(answered()).toBeLessThanOrEqual(12);
  await app.evaluate(['rubric_correctness', 'rubric_relevance', 'rubric_logic']);
  await app.finished();
  await app.sees('also judges them');
  await app.sees('When does a depot open?');
  await app.page.getByText('How this run was made').click();
  // The question that was rewritten is the user's own.
  await app.sees('9 questions drafted by a model');
});
