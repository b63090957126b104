// Scores the invented support logs, whose causes are known, as `chambers eval` does with no metrics named.
import { fileURLToPath } from 'node:url';
import { evaluate, readRows } from '../src/cli/library';
import { readLines } from '../training/labelled';

export const folderOf = (log) => fileURLToPath(new URL(`data/support-logs/${log}`, import.meta.url));

/** Each row as it is read, with its labels. */
export async function logRows(log) {
  const labels = readLines(folderOf(log), 'log');
  return (await readRows(`${folderOf(log)}/log.jsonl`)).map((row, index) => ({ row, truth: labels[index] }));
}

/** Adds what each row came to, as `found`. */
export async function scoredRows(cases, settings, scorer = { evaluate }) {
  const { rows } = await scorer.evaluate(
    cases.map(({ row }, index) => ({ ...row, id: String(index) })),
    settings,
  );
  return cases.map((one, index) => ({ ...one, found: rows[index], group: one.truth.id }));
}
