// Usage: npm run bench -- sharing FILE [ROWS] [ROUNDS]. The file needs answers and passages.
import { basename } from 'node:path';
import { readInput } from '../src/cli/input/data-file';
import { inTurn, range } from '../src/core/lists';
import { METRICS } from '../src/metrics';
import { App } from '../tests/support/app';
import { realModels } from '../tests/support/models';
import { depotRows } from '../tests/support/rows';
import { evaluatorOn } from '../tests/support/scoring';
import { printHead, printRow } from './harness';
import { median, seconds } from './probes';

/** Each round starts with an empty cache. The median is given, since one round can be off by a third. */
const ROUNDS = Number(process.argv[4] ?? 3);
const QUICK = METRICS.filter(({ uses }) => uses.quick).map(({ id }) => id);

async function underNode(samples, metrics) {
  const evaluator = await evaluatorOn(realModels(), metrics);
  return seconds(() => inTurn(samples, (sample) => evaluator.scoreRow(sample)));
}

async function inChromium(samples, metrics) {
  const app = await new App().start();
  const run = (ids) => app.evaluate(ids).then(() => app.finished());
  // Other rows load the models first, so that loading counts on neither side.
  await app.bring(depotRows(1));
  await run(['faithfulness', 'answer_relevance']);
  await app.bring(samples.map((sample) => ({ ...sample, extra: undefined })));
  await app.pick(metrics);
  return seconds(run).finally(() => app.stop());
}

printHead('File', 'Rows', 'Where', '`faithfulness`, seconds', 'Every quick metric that applies', 'Ratio');
const file = process.argv[2];
const samples = (await readInput([file], {})).samples.slice(0, Number(process.argv[3] ?? 100));
for (const [where, timed] of [
  ['Chromium', inChromium],
  ['Node', underNode],
]) {
  const rounds = await inTurn(range(ROUNDS), () => inTurn([['faithfulness'], QUICK], (ids) => timed(samples, ids)));
  const [one, all] = range(2).map((side) => median(rounds.map((round) => round[side])));
  printRow(basename(file), samples.length, where, one.toFixed(1), all.toFixed(1), (all / one).toFixed(1));
}
