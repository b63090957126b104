// Usage: npm run bench -- lab FOLDER_OF_LABELLED_SETS [--judge-url URL | --test-judge]
// With a judge, it also writes the answers, grades them by the three rubrics, and leaves a report and a table in test-results.
import { cpSync } from 'node:fs';
import { join } from 'node:path';
import { inTurn, mean, range } from '../src/core/lists';
import { randomFrom } from '../src/evaluation/order';
import { buildIndex } from '../src/lab/search';
import { sentences, textAt } from '../src/text/structure/sentences';
import { App } from '../tests/support/app';
import { llamaServer } from '../tests/support/llama-server';
import { realModels } from '../tests/support/models';
import { labelledFolder, printHead, printRow } from './harness';
import { labelled } from '../training/labelled';
import { median, seconds } from './probes';

const llama = process.argv.includes('--test-judge') ? await llamaServer() : undefined;
const judge = llama ? ['--judge-url', llama.url] : process.argv.slice(3);
const app = await new App().start({ args: judge });
await app.go('lab');
await app.choose(app.button('Add from a table').first(), join(labelledFolder(), 'pubmedqa-100.jsonl'));
await app.press('Add');
await app.sees('Added 100 documents');

async function variant(metrics) {
  await app.press(/make a data set$/i);
  await app.page.waitForURL(/#\/data\//, { timeout: 0 });
  if (llama && metrics.some((id) => id.startsWith('rubric_'))) await app.allowFailedJudge();
  await app.evaluate(metrics);
  await app.finished();
  const { rows } = JSON.parse((await app.exported('JSON')).text);
  const values = (id) => rows.flatMap(({ scores }) => scores[id].value ?? []);
  return metrics.map((id) => `${mean(values(id)).toFixed(2)} on ${values(id).length} rows`);
}

printHead('Retriever, on 100 abstracts', 'Recall at 3');
for (const retriever of ['both', 'bm25', 'embeddings']) {
  await app.page.getByLabel('Retriever').selectOption(retriever);
  printRow(retriever, ...(await variant(['recall_at_k'])));
  await app.go('lab');
}

if (judge.length) {
  const rubrics = ['rubric_correctness', 'rubric_relevance', 'rubric_logic'];
  await app.page.getByLabel('Have a model answer').check();
  printHead(...rubrics);
  printRow(...(await variant(rubrics)));
  for (const [format, name] of [
    ['Web page', 'lab.html'],
    ['CSV', 'lab.csv'],
  ])
    cpSync((await app.exported(format)).path, join('test-results', name));
}
await app.stop();
await llama?.stop();

// A search costs the same whatever the vectors hold, so the chunks' are random. The question's is real.
const [rows, random, { model }] = [
  labelled(labelledFolder(), 'pubmedqa-100'),
  randomFrom(1),
  await realModels().embedder(),
];
const pool = rows.flatMap(({ reference_contexts: [text] }) => sentences(text).map((span) => textAt(text, span)));
const chunks = range(50_000).map(() => ({
  text: range(4)
    .map(() => pool[Math.floor(random() * pool.length)])
    .join(' '),
}));
const embedder = {
  embed: async (texts) => (texts.length === 1 ? model.embed(texts) : texts.map(() => range(384).map(random))),
};
printHead('Search over 50,000 chunks, under Node', 'Median', 'Slowest of 30');
for (const retriever of ['embeddings', 'bm25', 'both']) {
  const index = await buildIndex(chunks, retriever, embedder);
  const times = await inTurn(rows.slice(0, 30), ({ question }) => seconds(() => index.search(question, 3)));
  printRow(retriever, ...[median(times), Math.max(...times)].map((time) => `${Math.round(1000 * time)} ms`));
}
