import { cpus } from 'node:os';
import { grouped } from '../src/core/lists';
import { randomFrom } from '../src/evaluation/order';

export const HARDWARE = `${cpus().length} cores of ${cpus()[0].model}`;

export function labelledFolder() {
  if (!process.argv[2]) throw new Error('Give the folder of the labelled sets.');
  return process.argv[2];
}

/** A statistic's 95% interval, from 1,000 resamples of whole groups. */
export function intervalOf(rows, statistic) {
  const groups = [...grouped(rows, ({ group }) => group).values()];
  const random = randomFrom(1);
  const resample = () => groups.flatMap(() => groups[Math.floor(random() * groups.length)]);
  const values = Array.from({ length: 1000 }, () => statistic(resample()))
    .filter(Number.isFinite)
    .sort((a, b) => a - b);
  return [0.025, 0.975].map((share) => values[Math.floor(share * values.length)]);
}

export function withInterval(rows, statistic) {
  const [low, high] = intervalOf(rows, statistic).map((end) => end?.toFixed(2));
  return `${statistic(rows).toFixed(3)} (${low} to ${high})`;
}

export const printRow = (...cells) => console.log(`| ${cells.join(' | ')} |`);

export function printHead(...cells) {
  console.log();
  printRow(...cells);
  printRow(...cells.map(() => '---'));
}
