// Prints a file's scores as `chambers eval --checker fast` does, but from the 32-bit graph. Usage: FILE METRIC...
import { readRows } from '../../src/cli/library';
import { scoresOf } from '../../src/core/score';
import { wideModels } from './models';
import { evaluatorOn } from './scoring';

const [file, ...metrics] = process.argv.slice(2);
const evaluator = await evaluatorOn(wideModels('fast'), metrics, { checker: 'fast' });
for (const row of await readRows(file))
  console.log(JSON.stringify({ scores: scoresOf(await evaluator.scoreRow(row)) }));
