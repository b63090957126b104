import { summariseRun } from '../analysis/summary';
import { count, duration } from '../analysis/words';
import { Halt, InputError, messageOf } from '../core/errors';
import { inTurn } from '../core/lists';
import { CHECKER_NAMES } from '../core/ports';
import type { Run } from '../core/run';
import { briefsOf, scoresOf, type Briefs } from '../core/score';
import { newRun } from '../evaluation/new-run';
import { inOrder } from '../evaluation/order';
import { warningsFor } from '../evaluation/warnings';
import type { ResultRow } from '../export/tables';
import { describeDataset } from '../import/dataset';
import { readRubric } from '../import/rubric';
import { rowsAtOnce } from '../models/source';
import { printableJson } from '../text/controls';
import { assignment, commaList, oneOf, parseFlags, type Flags } from './flags';
import { checkGate, parseGates } from './gates';
import { openFile, readInput } from './input';
import { serverSettings } from './judges';
import { plannedOutputs, writeOutputs } from './outputs';
import { openEvaluator, setupOf, type Settings } from './session';
import { columnsLine, summaryLines } from './summary';
import { printLine, progressLine, say } from './terminal';

async function settingsOf(flags: Flags<'eval'>): Promise<Settings> {
  const mode = oneOf('mode', flags.mode, ['quick', 'judge']) ?? 'quick';
  const metrics = commaList(flags.metrics).map((id) => id.toLowerCase());
  if (!metrics.length && !flags.rubric)
    throw new InputError('Name the metrics, such as --metrics grounded,answer_relevance. See: chambers eval --help');
  if (mode === 'quick' && (flags.judge ?? flags['judge-url']) && !flags['second-opinion']) {
    throw new InputError('Quick mode uses no judge. Add --mode judge, or --second-opinion.');
  }
  const rubrics = await inTurn(flags.rubric ?? [], async (path) =>
    readRubric(await openFile(path)).catch((error: unknown) => {
      throw new InputError(`${path}: ${messageOf(error)}`);
    }),
  );
  return {
    metrics,
    mode,
    rubrics,
    options: Object.fromEntries((flags.set ?? []).map((pair) => assignment('set', pair, 'grounded.threshold=0.6'))),
    method: {
      secondOpinion: flags['second-opinion'],
      feedbackFirst: flags['feedback-first'],
      rewordQuestion: flags['reword-question'],
      judgeFormat: oneOf('judge-format', flags['judge-format'], ['chat', 'prometheus']),
    },
    checker: oneOf('checker', flags.checker, CHECKER_NAMES),
    embedder: flags.embedder,
    judge: flags.judge,
    judgeLibrary: flags['judge-library'],
    server: serverSettings(flags),
    models: flags.models,
    cache: flags['no-cache'] ? false : flags.cache,
  };
}

export async function evalCommand(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseFlags('eval', args);
  const settings = await settingsOf(flags);
  const planned = setupOf(settings);
  const [gates, outputs] = [parseGates(flags, planned), plannedOutputs(flags, positionals[0] ?? '')];
  const input = await readInput(positionals, flags);
  say(columnsLine(input.mapping));
  const dataset = await describeDataset(input.file, input.name, input);
  const evaluator = await openEvaluator(planned, settings, input.samples);
  for (const warning of warningsFor(dataset, evaluator.setup, evaluator.records)) say(`Warning: ${warning}`);

  const run: Run = { ...newRun(dataset, evaluator.setup), models: evaluator.records, state: 'finished' };
  // Evidence is bulky, so it is kept only when a file is to be written.
  const rows: ResultRow[] = outputs.length ? input.samples.map((sample) => ({ sample, cells: {} })) : [];
  const briefs: Briefs[] = [];
  const [show, began] = [progressLine(), Date.now()];
  try {
    const results = inOrder(input.samples, rowsAtOnce(run.setup, settings.server), async (sample) => ({
      sample,
      cells: await evaluator.scoreRow(sample),
    }));
    for await (const row of results) {
      const isHeard = await printLine(printableJson({ id: row.sample.id, scores: scoresOf(row.cells) }));
      if (!isHeard && !gates.length && !outputs.length) return 0;
      if (outputs.length) rows[briefs.length] = row;
      const done = briefs.push(briefsOf(row.cells));
      show(
        () =>
          `${count(done)} of ${count(run.size)} rows, about ${duration((((Date.now() - began) / done) * (run.size - done)) / 1000)} left`,
      );
    }
  } catch (error) {
    if (!(error instanceof Halt)) throw error;
    Object.assign(run, { state: 'halted', fault: error.message });
  }

  const summaries = summariseRun(briefs, run.setup);
  const checks = gates.map((gate) => checkGate(gate, summaries));
  for (const line of [...summaryLines(run, briefs, summaries), ...checks.map(({ message }) => message)]) say(line);
  await writeOutputs(outputs, { dataset, run, rows });
  if (run.fault) say(`Stopped after ${briefs.length} of ${run.size} rows. ${run.fault} Run the same command to go on.`);
  if (run.fault ?? summaries.some(({ failed }) => failed)) return 3;
  return checks.every(({ passed }) => passed) ? 0 : 1;
}
