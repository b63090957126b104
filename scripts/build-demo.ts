// Scores the demo's two versions and its conversations with the real models, and writes the bundle that the app opens.
import { readFileSync, writeFileSync } from 'node:fs';
import { openEvaluator } from '../src/cli/run/open-evaluator';
import { setupOf } from '../src/cli/run/settings';
import { sha256 } from '../src/core/hash';
import { inTurn } from '../src/core/lists';
import { newRun } from '../src/evaluation/new-run';
import { topicsOf } from '../src/evaluation/topics';
import { entriesOf, writeBundle } from '../src/export/bundle';
import { describeDataset } from '../src/import/dataset';
import { readRecords } from '../src/import/records';
import { quickPorts } from '../training/ports';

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
const blocks = read('answers.txt')
  .split('\n\n')
  .map((block) => block.split('\n').map((line) => line.split(' ‖ ')));

/** A data set and its run, as a bundle's entries. */
async function scored(key, samples, metrics, names) {
  const settings = { metrics, cache: false };
  const evaluator = await openEvaluator(setupOf(settings), settings, samples);
  const rows = await inTurn(samples, async (sample) => ({ sample, cells: await evaluator.scoreRow(sample) }));
  // Other scores get another id, so that a browser which holds an earlier demo takes this one too.
  const id = `demo-${key}-${(await sha256(JSON.stringify(rows))).slice(0, 8)}`;
  const described = await describeDataset(new Blob([JSON.stringify(samples)]), `ferry-assistant-${key}.json`, {
    samples,
    mapping: {},
  });
  const dataset = { ...described, id, name: `Demo: fictional ferry ${names.data}` };
  const run = {
    ...newRun(dataset, evaluator.setup),
    id,
    name: `Ferry assistant, ${names.run}`,
    state: 'finished',
    models: evaluator.records,
    topics: await topicsOf(samples, embedder, () => true),
  };
  return [...entriesOf({ dataset, run, rows })];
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
  return scored(version, samples, ['grounded', 'answer_match', 'context_recall', 'context_precision'], names);
});
const chats = await scored(
  'chats',
  readRecords(
    read('conversations.jsonl')
      .split('\n')
      .map((line) => JSON.parse(line)),
  ).samples,
  ['grounded', 'tool_arguments', 'unbacked_action', 'conversation_consistency', 'goal_reached'],
  { data: 'conversations', run: 'conversations' },
);
writeFileSync(
  'public/demo.chambers',
  Buffer.from(await (await writeBundle([...versions.flat(), ...chats])).arrayBuffer()),
);
