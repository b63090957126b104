// Scores the demo's two versions and its conversations with the real models, and writes the bundle that the app opens.
import { readFileSync, writeFileSync } from 'node:fs';
import { readDocuments } from '../src/cli/input/documents';
import { openEvaluator } from '../src/cli/run/open-evaluator';
import { settingsFor, setupOf } from '../src/cli/run/settings';
import { sha256 } from '../src/core/hash';
import { inTurn } from '../src/core/lists';
import { newRun } from '../src/evaluation/new-run';
import { defaultMetrics } from '../src/evaluation/plan';
import { topicsOf } from '../src/evaluation/topics';
import { entriesOf, writeBundle } from '../src/export/bundle';
import { describeDataset } from '../src/import/dataset';
import { readRecords } from '../src/import/records';
import { quickPorts } from '../training/ports';
import { productionOf } from './demo/production';

const { embedder } = await quickPorts('standard');
const read = (name) =>
  readFileSync(new URL(`demo/${name}`, import.meta.url), 'utf8')
    .replace(/^#.*\n/gm, '')
    .trim();
const withBreaks = (text) => text.replaceAll('\\n', '\n');
const passages = Object.fromEntries(
  read('handbook.txt')
    .split('\n')
    .map((line) => /^(\w+) (.*)/.exec(line).slice(1)),
);
const handbook = await readDocuments(
  Object.entries(passages).map(([key, text]) => ({ name: `handbook/${key}.md`, text: withBreaks(text) })),
  console.warn,
);
const blocks = read('answers.txt')
  .split('\n\n')
  .map((block) => block.split('\n').map((line) => line.split(' ‖ ')));

/** A data set and its run. */
async function scored(key, samples, names, { more = [], documents = undefined }) {
  const described = await describeDataset(new Blob([JSON.stringify(samples)]), `ferry-assistant-${key}.json`, {
    samples,
    mapping: {},
  });
  const settings = settingsFor(described, {
    metrics: [...defaultMetrics(described), ...more],
    documents,
    cache: false,
  });
  const setup = { ...setupOf(settings), documents: documents?.map((document) => document.sha256) };
  const evaluator = await openEvaluator(setup, settings, samples, undefined, documents);
  const rows = await inTurn(samples, async (sample) => ({ sample, cells: await evaluator.scoreRow(sample) }));
  // Other scores get another id, so that a browser which holds an earlier demo takes this one too.
  const id = `demo-${key}-${(await sha256(JSON.stringify(rows))).slice(0, 8)}`;
  const dataset = { ...described, id, name: `Demo: fictional ferry ${names.data}` };
  const run = {
    ...newRun(dataset, evaluator.setup),
    id,
    name: `Ferry assistant, ${names.run}`,
    state: 'finished',
    models: evaluator.records,
    topics: await topicsOf(samples, embedder, () => true),
  };
  return { dataset, run, rows };
}

const versions = await inTurn([1, 2], (version) => {
  const samples = blocks.map(([[topic, question, reference], ...answers], index) => {
    const [keys, answer] = answers[version - 1];
    return {
      id: String(index + 1),
      question,
      answer: withBreaks(answer),
      contexts: keys.split(' ').map((key) => withBreaks(passages[key])),
      reference: [reference],
      extra: { topic },
    };
  });
  const names = { data: `answers, version ${version}`, run: `version ${version}` };
  return scored(version, samples, names, { more: ['context_precision'], documents: handbook });
});
const chats = await scored(
  'chats',
  readRecords(
    read('conversations.jsonl')
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).samples,
  { data: 'conversations', run: 'conversations' },
  { more: ['tool_arguments', 'conversation_consistency'] },
);
const entries = [...versions, chats, await productionOf(...versions)].flatMap((results) => [...entriesOf(results)]);
writeFileSync('public/demo.chambers', Buffer.from(await (await writeBundle(entries)).arrayBuffer()));
