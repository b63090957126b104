// Usage: npm run bench -- quick-speed FOLDER_OF_LABELLED_SETS [ROWS]. $PYTHON needs torch, transformers and onnx.
import { readFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { inTurn, sum } from '../src/core/lists';
import { estimateTime } from '../src/evaluation/estimate';
import { rowOrder } from '../src/evaluation/order';
import { CHECKERS } from '../src/models/catalogue';
import { loadEntailer } from '../src/models/encoders';
import { loadTokenizer } from '../src/models/encoders/tokenizer';
import { App } from '../tests/support/app';
import { files } from '../tests/support/models';
import { jsonLines, scratch } from '../tests/support/processes';
import { evaluatorOn, sample } from '../tests/support/scoring';
import { claimsOf } from '../training/claims';
import { labelled } from '../training/labelled';
import { bareRuntime } from './bare-runtime';
import { labelledFolder, printHead, printRow } from './harness';
import { inTab, peer, seconds } from './probes';

const all = labelled(labelledFolder(), 'faithfulness-qa');
const shuffled = rowOrder(all.length, 1).map((row) =>
  (({ question, answer, contexts }) => ({ question, answer, contexts }))(all[row]),
);
const [warmUp, rows] = [shuffled.slice(0, 1), shuffled.slice(22, 22 + Number(process.argv[3] ?? 20))];

async function underNode(checker) {
  const { model, record, unload } = await loadEntailer(checker, files, 'cpu');
  const [tokenizer, texts] = [await loadTokenizer(record.id, files), []];
  function read(pages) {
    for (const { windows, question, sentences } of pages)
      texts.push(...windows.flat(), ...[question, ...sentences].map(({ text }) => text));
    return model.read(pages);
  }
  const evaluator = await evaluatorOn({ entailer: async () => ({ model: { read }, record }) }, ['grounded'], {
    checker,
  });
  const time = await seconds(() => inTurn(rows, (row) => evaluator.scoreRow(sample(row))));
  await unload();
  return { time, tokens: sum(texts.map((text) => tokenizer.placed(text).length)) };
}

const showing = ({ page }, text) =>
  page.waitForFunction((wanted) => wanted.test(document.body.innerText), text, { polling: 100, timeout: 300_000 });

/** The first run stores the model and learns the device's speed. The timed one starts from a reloaded page. */
async function inChromium(checker) {
  const app = await new App().start();
  await app.bring(warmUp);
  await app.evaluate(['grounded'], 'quick', checker).then(() => app.finished());
  await app.page.reload();
  await app.bring(rows);
  await app.pick(['grounded']);
  const speeds = JSON.parse(await app.page.evaluate(() => localStorage.getItem('speeds')));
  const marks = {};
  const { time, memory } = await inTab(app, async () => {
    const began = performance.now();
    await app.evaluate(undefined, 'quick', checker);
    await showing(app, /^Scoring/m);
    marks.loaded = (performance.now() - began) / 1000;
    await showing(app, /· [1-9]\d* of \d+ rows/);
    marks.firstRow = (performance.now() - began) / 1000;
    await app.finished();
  });
  const [[{ setup }], datasets] = [await app.stored('runs'), await app.stored('datasets')];
  const dataset = datasets.find(({ rowCount }) => rowCount === rows.length);
  const [guess, estimate] = [{}, speeds].map((known) => estimateTime(setup, dataset, rows.length, known).seconds);
  await app.stop();
  return { ...marks, whole: time, time: time - marks.loaded, memory, guess, estimate };
}

async function inPyTorch(checker) {
  const path = scratch();
  const split = rows.map(({ question, answer, contexts }) => ({
    contexts,
    sentences: claimsOf(answer, question).map(({ text }) => text),
  }));
  const file = path('rows.jsonl', jsonLines(split));
  return Number(await peer('pytorch_entailment.py', files.pathOf(CHECKERS[checker].id, ''), file).finally(path.remove));
}

const columns = await inTurn(['standard', 'fast'], async (checker) => {
  const config = JSON.parse(readFileSync(files.pathOf(CHECKERS[checker].id, 'config.json'), 'utf8'));
  const [node, app, pytorch] = [await underNode(checker), await inChromium(checker), await inPyTorch(checker)];
  const bare = await bareRuntime(CHECKERS[checker], config.hidden_size, availableParallelism());
  // A layer has 12 square matrices' worth of weights. The last one computes little for the sources.
  const operations = 2 * node.tokens * config.hidden_size ** 2 * (12 * (config.num_hidden_layers - 1) + 3);
  const perRow = (time) => (time / rows.length).toFixed(2);
  return {
    'Seconds a row under Node': perRow(node.time),
    'Seconds a row in Chromium': perRow(app.time),
    'Seconds a row in PyTorch': perRow(pytorch),
    'Tokens read a row': Math.round(node.tokens / rows.length),
    'Bare loading, seconds': bare.loading.toFixed(1),
    'From Evaluate until scoring begins': app.loaded.toFixed(1),
    'From Evaluate to the first row': app.firstRow.toFixed(1),
    'The whole run, seconds': app.whole.toFixed(0),
    'Its first guess': app.guess.toFixed(0),
    'Its estimate after a run of one row': app.estimate.toFixed(0),
    'Peak memory of the tab': app.memory,
    'Bare 8-bit rate, billions of operations a second': (bare.operations / 1e9).toFixed(0),
    'Share of that rate that the run reaches': (operations / app.time / bare.operations).toFixed(2),
  };
});

printHead(`\`grounded\` on ${rows.length} rows`, 'standard', 'fast');
for (const name of Object.keys(columns[0])) printRow(name, ...columns.map((column) => column[name]));
