import { accountsOf, mayBeIdle } from '../../analysis/standing';
import { verdictsOf, type Checks } from '../../analysis/verdict';
import { InputError } from '../../core/errors';
import { at } from '../../core/lists';
import { pause } from '../../core/pause';
import type { Dataset, Setup } from '../../core/run';
import { FIELDS } from '../../core/sample';
import type { Cells } from '../../core/score';
import { rulesToCheck } from '../../core/test-set';
import { portsNeeded, withChecker } from '../../evaluation/plan';
import { gateMessage, type GateResult } from '../../export/build/gate-result';
import { blottedScore } from '../../export/masking';
import { outcomeRecord, type ResultRow, type Results } from '../../export/tables';
import { printableJson } from '../../text/safety/control-characters';
import { blotted, type Discretion } from '../../text/safety/outgoing';
import { checkComparing, judgeAgainst, readRun } from '../gates/baseline';
import { parseFlags, type Flags } from './flags';
import { checkGate, judgeGates, parseGates } from '../gates/score-gates';
import type { Input } from '../input/data-file';
import { rowsToScore } from '../input/rows-to-score';
import { filesAmong, partOf, readParts } from '../input/several-files';
import { agreementLines, labelColumn, labelsIn } from '../input/labels';
import { onInterruption } from '../interruption';
import { decisionLines, passRateLines } from '../output/comparison';
import { discretionOf, plannedOutputs, withdrawVerdicts, writeOutputs } from '../output/result-files';
import { settingsOf } from '../input/project-file';
import { scoreDataset } from '../run/score-dataset';
import { settingsFor, setupOf } from '../run/settings';
import { columnsLine, summaryLines } from '../output/summary';
import { printLine, rowProgress, say, setDiscretion } from '../output/terminal';
import { topicsFor } from '../run/topics';

const UNSCORED: GateResult = { name: 'every row is scored', passed: false, finding: 'some rows could not be scored.' };

/** Stands in for the file until it has been read, so that a slip in the flags is told at once. */
const ANY_ROWS = { filled: Object.fromEntries(FIELDS.map((field) => [field, 1])), foreignShare: 0 };

/** An encoder or a plugin can keep the thread busy for seconds, during which no listener for Ctrl-C would run. */
const mayHoldThread = (setup: Setup): boolean =>
  setup.plugins !== undefined ||
  portsNeeded(withChecker(setup, { checker: 'standard' })).some((port) => port !== 'judge');

function lineFor({ sample, cells }: ResultRow, checks: Checks, discretion: Discretion): string {
  const scores = Object.entries(cells).map(([id, { score }]) => [id, blottedScore(score, sample, discretion)] as const);
  return printableJson({
    id: blotted(sample.id, discretion),
    ...outcomeRecord(cells, checks),
    scores: Object.fromEntries(scores),
  });
}

/** The steps that `chambers test` puts around an evaluation. */
export interface Testing {
  /** Called once the flags are known to be sound. */
  answers(): Promise<Input>;
  /** What the new run is to be set against, of the earlier one. */
  comparable(old: Results, current: Results): Results;
  /** Called for a run that was scored to its end. */
  keep(results: Results, hasPassed: boolean): Promise<void>;
}

export function evalCommand(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseFlags('eval', args);
  return evaluateFile(flags, positionals);
}

export async function evaluateFile(flags: Flags<'eval'>, positionals: string[], testing?: Testing): Promise<number> {
  const discretion = discretionOf(flags);
  setDiscretion(discretion);
  const paths = filesAmong(positionals);
  const outputs = plannedOutputs(flags, paths);
  await withdrawVerdicts(outputs);
  const { settings: given, gates: bounds } = await settingsOf(flags);
  function planFor(dataset: Pick<Dataset, 'filled' | 'foreignShare'>, needed: string[] = []) {
    const usual = settingsFor(dataset, given);
    const checksLeaks = needed.includes('personal_data') && !given.metrics?.length;
    const settings = checksLeaks ? { ...usual, metrics: [...(usual.metrics ?? []), 'personal_data'] } : usual;
    const planned = setupOf(settings);
    return { settings, planned, gates: parseGates(bounds, planned) };
  }
  const hasGates = planFor(ANY_ROWS).gates.length > 0;
  if ((flags.strict ?? flags.unpaired ?? flags['allow-mismatch']) && !flags.baseline)
    throw new InputError('--strict, --unpaired and --allow-mismatch need --baseline.');
  checkComparing(flags);
  if (flags['min-coverage'] && !hasGates) throw new InputError('--min-coverage needs --min, --max or --max-flagged.');
  const old = flags.baseline ? await readRun(flags.baseline) : undefined;
  const read = async () => (testing ? [await partOf(await testing.answers())] : readParts(paths, flags));
  const { dataset, samples } = await rowsToScore(read, flags);
  say(columnsLine(dataset.mapping));
  const labels = flags.labels ? labelsIn(samples, flags.labels) : undefined;
  const needed = rulesToCheck(samples);
  const { settings, planned, gates } = planFor(dataset, needed);
  const lacking = needed.filter((id) => !planned.metrics.some((choice) => choice.id === id));
  if (lacking.length)
    say(`Warning: some cases were added for ${lacking.join(', ')}, which this run lacks. See --rules and --metrics.`);
  if (flags.labels) dataset.kept = { [labelColumn(samples, flags.labels)]: 'label' };
  // Evidence is bulky, so it is kept only when a file is to be written, or a baseline compared.
  const keepsRows = outputs.length > 0 || old !== undefined || testing !== undefined;
  const rows: ResultRow[] = keepsRows ? samples.map((sample) => ({ sample, cells: {} })) : [];
  const [pausing, show] = [new AbortController(), rowProgress(dataset.rowCount)];
  let isUnwanted = false;
  let stopListening: (() => void) | undefined;
  const onRow = async (row: number, cells: Cells, deciding: Checks): Promise<void> => {
    const sample = at(samples, row);
    if (!row && !mayHoldThread(planned)) stopListening = onInterruption(() => pausing.abort());
    if (keepsRows) rows[row] = { sample, cells };
    // Programs read this, so it keeps its personal data unless told otherwise.
    const isHeard = await printLine(
      lineFor({ sample, cells }, deciding, { ...discretion, masks: flags.mask === true }),
    );
    if ((isUnwanted = !isHeard && !gates.length && !keepsRows)) pausing.abort();
    show(row + 1);
    if (row + 1 < samples.length) return;
    // A signal that has come is heard first.
    await pause(0);
    stopListening?.();
  };
  const { run, briefs, summaries } = await scoreDataset(
    { dataset, samples },
    planned,
    { ...settings, signal: pausing.signal },
    { onRow, onWarning: (warning) => say(`Warning: ${warning}`) },
  );
  stopListening?.();
  if (isUnwanted) return 0;
  run.assistant = flags.assistant?.trim() || undefined;
  const results = { dataset, run, rows };
  if (run.state !== 'finished' || pausing.signal.aborted) {
    const finding = `the run stopped after ${briefs.length} of ${run.size} rows.`;
    say(
      `Stopped after ${briefs.length} of ${run.size} rows. ${run.fault ?? 'It was interrupted.'} Run the same command to go on.`,
    );
    // Part of a run must not take the place of a whole one, but a build is told how far it came.
    const told = outputs.filter(({ meanwhile }) => meanwhile && run.state === 'halted');
    await writeOutputs(told, { results, gates: [{ ...UNSCORED, finding }] });
    return 3;
  }

  const judged = old && judgeAgainst(testing?.comparable(old, results) ?? old, results, flags, discretion);
  const scored = { setup: run.setup, samples, rows: briefs, hasAnswerColumn: Boolean(dataset.mapping.answer?.length) };
  const [accounts, idle] = [judged?.baseline?.accounts ?? (gates.length ? accountsOf(scored) : []), mayBeIdle(scored)];
  const checks = [
    ...gates.map((gate) => checkGate(gate, accounts, idle.has(gate.metric))),
    ...(judged?.gates ?? (gates.length ? judgeGates(run) : [])),
  ];
  const lines = [
    ...summaryLines(run, briefs, summaries, samples),
    ...(labels ? agreementLines(labels, briefs, summaries) : []),
    ...passRateLines(samples, verdictsOf(briefs, run.setup), discretion),
    ...decisionLines({ compared: judged?.compared, gates: checks }, discretion),
    ...(judged?.lines ?? []),
  ];
  for (const line of [...lines, ...checks.map(gateMessage)]) say(line);
  const isScored = !summaries.some(({ failed }) => failed);
  if (flags.report ?? flags.summary ?? flags.bundle) run.topics = await topicsFor(run, samples, briefs, settings);
  await writeOutputs(outputs, {
    results,
    gates: isScored ? checks : [...checks, UNSCORED],
    baseline: judged?.baseline,
    compared: judged?.compared,
  });
  if (!isScored) return 3;
  const hasPassed = checks.every(({ passed }) => passed);
  await testing?.keep(results, hasPassed);
  return hasPassed ? 0 : 1;
}
