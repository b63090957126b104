import { InputError } from '../core/errors';
import { at, inTurn } from '../core/lists';
import { CHECKER_NAMES } from '../core/ports';
import { scoresOf, type Cells } from '../core/score';
import type { ResultRow } from '../export/tables';
import { describeDataset } from '../import/dataset';
import { readRubric } from '../import/rubric';
import { printableJson } from '../text/controls';
import { assignment, commaList, oneOf, parseFlags, type Flags } from './flags';
import { checkGate, parseGates } from './gates';
import { readInput, readSettingsFile } from './input';
import { readJudgePrompts } from './judge-prompts';
import { serverSettings } from './judges';
import { plannedOutputs, writeOutputs } from './outputs';
import { scoreDataset } from './scoring';
import { setupOf, type Settings } from './session';
import { columnsLine, summaryLines } from './summary';
import { printLine, rowProgress, say } from './terminal';

async function settingsOf(flags: Flags<'eval'>): Promise<Settings> {
  const mode = oneOf('mode', flags.mode, ['quick', 'judge']) ?? 'quick';
  const metrics = commaList(flags.metrics).map((id) => id.toLowerCase());
  if (!metrics.length && !flags.rubric)
    throw new InputError('Name the metrics, such as --metrics grounded,answer_relevance. See: chambers eval --help');
  if (mode === 'quick' && (flags.judge ?? flags['judge-url']) && !flags['second-opinion']) {
    throw new InputError('Quick mode uses no judge. Add --mode judge, or --second-opinion.');
  }
  const rubrics = await inTurn(flags.rubric ?? [], (path) => readSettingsFile(path, readRubric));
  const judgeFormat = oneOf('judge-format', flags['judge-format'], ['chat', 'prometheus']);
  const promptsPath = flags['judge-prompts'];
  return {
    metrics,
    mode,
    rubrics,
    options: Object.fromEntries((flags.set ?? []).map((pair) => assignment('set', pair, 'grounded.threshold=0.6'))),
    method: {
      secondOpinion: flags['second-opinion'],
      feedbackFirst: flags['feedback-first'],
      rewordQuestion: flags['reword-question'],
      judgeFormat,
      ...(promptsPath && { prompts: await readJudgePrompts(promptsPath, judgeFormat) }),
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
  // Evidence is bulky, so it is kept only when a file is to be written.
  const rows: ResultRow[] = outputs.length ? input.samples.map((sample) => ({ sample, cells: {} })) : [];
  const [pausing, show] = [new AbortController(), rowProgress(dataset.rowCount)];
  let isUnwanted = false;
  const onRow = async (row: number, cells: Cells): Promise<void> => {
    const sample = at(input.samples, row);
    if (!row) process.once('SIGINT', () => pausing.abort());
    if (outputs.length) rows[row] = { sample, cells };
    const isHeard = await printLine(printableJson({ id: sample.id, scores: scoresOf(cells) }));
    if ((isUnwanted = !isHeard && !gates.length && !outputs.length)) pausing.abort();
    show(row + 1);
  };
  const { run, briefs, summaries } = await scoreDataset(
    { dataset, samples: input.samples },
    planned,
    { ...settings, signal: pausing.signal },
    { onRow, onWarning: (warning) => say(`Warning: ${warning}`) },
  );
  if (isUnwanted) return 0;
  const checks = gates.map((gate) => checkGate(gate, summaries));
  for (const line of [...summaryLines(run, briefs, summaries, input.samples), ...checks.map(({ message }) => message)])
    say(line);
  if (run.state !== 'paused') await writeOutputs(outputs, { dataset, run, rows });
  const isWhole = run.state === 'finished';
  if (!isWhole)
    say(
      `Stopped after ${briefs.length} of ${run.size} rows. ${run.fault ?? 'It was interrupted.'} Run the same command to go on.`,
    );
  if (!isWhole || summaries.some(({ failed }) => failed)) return 3;
  return checks.every(({ passed }) => passed) ? 0 : 1;
}
