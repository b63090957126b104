// Keeps the table from which the app decides which checks count, and quotes their figures.
import { readFileSync, writeFileSync } from 'node:fs';
import { shortfallOf } from '../src/analysis/qualification';
import { round } from '../src/core/numbers';
import { auroc, errorRates } from '../src/stats/agreement';
import { valued } from './baselines';
import { intervalOf, printHead, printRow, withInterval } from './harness';

const TABLE = new URL('../src/analysis/measured-checks.json', import.meta.url);

export const printChecksHead = () =>
  printHead('Check', 'Checker', 'Good', 'Bad', 'AUROC', 'No model', 'Good flagged', 'Bad missed', 'Qualifies');

/**
 * Prints a check's figures, and with --write stores them. A row has `good`, `group`, the `value` that the check gave it
 * and a `baseline` that takes no model; higher is better in both. `on` names the rows to a user.
 */
export function recordCheck(checker, metric, on, rows, threshold = 0.5) {
  const baselineOf = (some) => auroc(valued(some, ({ baseline }) => baseline));
  const [leastLead] = intervalOf(rows, (some) => auroc(some) - baselineOf(some));
  const exact = { auroc: auroc(rows), baseline: baselineOf(rows), leastLead, ...errorRates(rows, threshold) };
  const rounded = Object.fromEntries(Object.entries(exact).map(([name, value]) => [name, round(value, 3)]));
  const figures = { on, rows: rows.length, ...rounded };
  const sizes = [true, false].map((good) => rows.filter((row) => row.good === good).length);
  const rates = [figures.baseline, figures.falseAlarms, figures.misses];
  printRow(metric, checker, ...sizes, withInterval(rows, auroc), ...rates, shortfallOf(figures) ?? 'yes');
  if (!process.argv.includes('--write')) return;
  const table = JSON.parse(readFileSync(TABLE, 'utf8'));
  table[checker][metric] = figures;
  writeFileSync(TABLE, `${JSON.stringify(table, null, 2)}\n`);
}
