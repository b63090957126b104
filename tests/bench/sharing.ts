// Usage: npm run bench -- sharing FILE... Each file needs answers and passages.
import { basename } from 'node:path';
import { readInput } from '../../src/cli/input';
import { inTurn, range } from '../../src/core/lists';
import { METRICS } from '../../src/metrics';
import { realModels } from '../support/models';
import { evaluatorOn } from '../support/scoring';
import { printHead, printRow } from './harness';
import { median, seconds } from './probes';

/** Each round starts with an empty cache. The median is given, since one round can be off by a third. */
const ROUNDS = 3;
const QUICK = METRICS.filter(({ uses }) => uses.quick).map(({ id }) => id);

printHead('File', 'Rows', '`faithfulness`, seconds', 'Every quick metric that applies', 'Ratio');
for (const file of process.argv.slice(2)) {
  const samples = (await readInput([file], {})).samples.slice(0, 100);
  const rounds = await inTurn(range(ROUNDS), () =>
    inTurn([['faithfulness'], QUICK], async (metrics) => {
      const evaluator = await evaluatorOn(realModels(), metrics);
      return seconds(() => inTurn(samples, (sample) => evaluator.scoreRow(sample)));
    }),
  );
  const [one, all] = range(2).map((side) => median(rounds.map((round) => round[side])));
  printRow(basename(file), samples.length, one.toFixed(1), all.toFixed(1), (all / one).toFixed(1));
}
