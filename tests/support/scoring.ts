import { setupOf } from '../../src/cli/run/settings';
import { memoryCache } from '../../src/evaluation/cached-models';
import { Evaluator } from '../../src/evaluation/evaluator';
import { newRun } from '../../src/evaluation/new-run';
import { withChecker } from '../../src/evaluation/plan';
import { describeDataset } from '../../src/import/dataset';

export const sample = (fields) => ({ id: '1', extra: {}, ...fields });

/** With a source that has no entailer, the run loads no checker. */
export function evaluatorOn(source, metrics, settings = {}, cache = memoryCache()) {
  const setup = setupOf({ metrics, ...settings });
  const ready = source.entailer
    ? withChecker(setup, { checker: settings.checker ?? 'standard', byLanguage: settings.byLanguage })
    : setup;
  return new Evaluator({ ...ready, hasAnswers: settings.hasAnswers }, source, cache).load();
}

/** One metric's score for one row. */
export async function scoreOn(source, id, fields, settings = {}) {
  return (await (await evaluatorOn(source, [id], settings)).scoreRow(sample(fields)))[id].score;
}

/** A whole run, as the exports take it. */
export async function resultsOn(source, metrics, samples, settings = {}) {
  const evaluator = await evaluatorOn(source, metrics, settings);
  const dataset = await describeDataset(new Blob([JSON.stringify(samples)]), 'answers.csv', { samples, mapping: {} });
  const rows = [];
  for (const one of samples) rows.push({ sample: one, cells: await evaluator.scoreRow(one) });
  return { dataset, run: { ...newRun(dataset, evaluator.setup), state: 'finished', models: evaluator.records }, rows };
}

export const scored = (value, pass = value >= 0.5) => ({ status: 'scored', value, pass });
export const slice = (text, { start, end }) => text.slice(start, end);
