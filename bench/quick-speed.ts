// Usage: npm run bench -- quick-speed FOLDER_OF_LABELLED_SETS [CHECKER] [ROWS]
// With the fast checker it also times PyTorch on the same model, for which $PYTHON needs torch and transformers.
import { rowOrder } from '../src/evaluation/order';
import { claimsOf } from '../training/example';
import { App } from '../tests/support/app';
import { labelledFolder, printHead, printRow } from './harness';
import { labelled } from '../training/labelled';
import { inTab, peer } from './probes';

const [checker = 'standard', size = 200] = process.argv.slice(3);
const all = labelled(labelledFolder(), 'faithfulness-qa');
const shuffled = rowOrder(all.length, 1).map((row) =>
  (({ question, answer, contexts }) => ({ question, answer, contexts }))(all[row]),
);
const [warmUp, few, many] = [
  shuffled.slice(0, 2),
  shuffled.slice(2, 2 + size / 10),
  shuffled.slice(22, 22 + Number(size)),
];
const app = await new App().start();

async function timed(label, rows) {
  await app.bring(rows);
  await app.pick(['grounded']);
  const before = (await app.stored('calls')).length;
  const cost = await inTab(app, () => app.evaluate(undefined, 'quick', checker).then(() => app.finished()));
  const calls = (await app.stored('calls')).length - before;
  printRow(
    label,
    rows.length,
    cost.time.toFixed(1),
    (rows.length / cost.time).toFixed(2),
    calls,
    cost.memory,
    cost.stall,
  );
}

printHead('`grounded`', 'Rows', 'Seconds', 'Rows a second', 'Pairs read', 'Peak memory', 'Longest stall');
await timed('Chromium, storing and loading the model', warmUp);
await timed('Chromium', few);
await timed('Chromium', many);
await timed('Chromium, the same rows again', many);
await app.context.close();

if (checker === 'fast') {
  const split = many.map(({ question, answer, contexts }) => ({
    contexts,
    sentences: claimsOf(answer, question).map(({ text }) => text),
  }));
  const time = Number(await peer('pytorch_entailment.py', app.path('split.json', JSON.stringify(split))));
  const pairs = split.reduce((total, { sentences, contexts }) => total + sentences.length * contexts.length, 0);
  printRow(
    'PyTorch, each sentence against each passage',
    many.length,
    time.toFixed(1),
    (many.length / time).toFixed(2),
    pairs,
    '',
    '',
  );
}
await app.stop();
