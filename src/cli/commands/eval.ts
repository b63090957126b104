import { InputError } from '../../core/errors';
import { at } from '../../core/lists';
import { ruleId } from '../../core/rules';
import { extraColumns } from '../../core/sample';
import { scoresOf, type Cells } from '../../core/score';
import type { ResultRow } from '../../export/tables';
import { describeDataset } from '../../import/dataset';
import { lackingColumns } from '../../metrics/rules/rule';
import { printableJson } from '../../text/safety/control-characters';
import { judgeAgainst, readRun } from '../gates/baseline';
import { parseFlags } from './flags';
import { checkGate, parseGates } from '../gates/score-gates';
import { readInput } from '../input/data-file';
import { agreementLines, labelColumn, labelsIn } from '../input/labels';
import { asShown, plannedOutputs, writeOutputs } from '../output/result-files';
import { settingsOf } from '../input/project-file';
import { scoreDataset } from '../run/score-dataset';
import { setupOf } from '../run/settings';
import { columnsLine, summaryLines } from '../output/summary';
import { printLine, rowProgress, say } from '../output/terminal';
import { topicsFor } from '../run/topics';

export async function evalCommand(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseFlags('eval', args);
  const { settings, gates: bounds } = await settingsOf(flags);
  const planned = setupOf(settings);
  const [gates, outputs] = [parseGates(bounds, planned), plannedOutputs(flags, positionals)];
  if ((flags.strict ?? flags['allow-mismatch']) && !flags.baseline)
    throw new InputError('--strict and --allow-mismatch need --baseline.');
  const old = flags.baseline ? await readRun(flags.baseline) : undefined;
  const input = await readInput(positionals, flags);
  say(columnsLine(input.mapping));
  const labels = flags.labels ? labelsIn(input.samples, flags.labels) : undefined;
  const dataset = await describeDataset(input.file, input.name, input);
  if (flags.labels) dataset.kept = { [labelColumn(input.samples, flags.labels)]: 'label' };
  // Evidence is bulky, so it is kept only when a file is to be written, or a baseline compared.
  const keepsRows = outputs.length > 0 || old !== undefined;
  const rows: ResultRow[] = keepsRows ? input.samples.map((sample) => ({ sample, cells: {} })) : [];
  const [pausing, show] = [new AbortController(), rowProgress(dataset.rowCount)];
  let isUnwanted = false;
  const onRow = async (row: number, cells: Cells): Promise<void> => {
    const sample = at(input.samples, row);
    if (!row) process.once('SIGINT', () => pausing.abort());
    if (keepsRows) rows[row] = { sample, cells };
    const isHeard = await printLine(printableJson({ id: sample.id, scores: scoresOf(cells) }));
    if ((isUnwanted = !isHeard && !gates.length && !keepsRows)) pausing.abort();
    show(row + 1);
  };
  const { run, briefs, summaries } = await scoreDataset(
    { dataset, samples: input.samples },
    planned,
    { ...settings, signal: pausing.signal },
    { onRow, onWarning: (warning) => say(`Warning: ${warning}`) },
  );
  if (isUnwanted) return 0;
  const [results, isWhole] = [{ dataset, run, rows }, run.state === 'finished'];
  const judged = old && judgeAgainst(asShown(old, flags), asShown(results, flags), flags);
  const columns = extraColumns(input.samples);
  const conditional = (run.setup.rules ?? [])
    .filter((rule) => rule.when && !lackingColumns(rule, columns).length)
    .map(ruleId);
  const checks = [...gates.map((gate) => checkGate(gate, summaries, conditional)), ...(judged?.gates ?? [])];
  const lines = [
    ...summaryLines(run, briefs, summaries, input.samples),
    ...(labels ? agreementLines(labels, briefs, summaries) : []),
    ...(judged?.lines ?? []),
  ];
  for (const line of [...lines, ...checks.map(({ message }) => message)]) say(line);
  const isScored = isWhole && !summaries.some(({ failed }) => failed);
  if (!isScored)
    checks.push({ name: 'every row is scored', passed: false, message: 'Gate FAILED: some rows could not be scored.' });
  if (isWhole && (flags.report ?? flags.summary ?? flags.bundle))
    run.topics = await topicsFor(run, input.samples, briefs, settings);
  if (run.state !== 'paused') await writeOutputs(outputs, { results, gates: checks, baseline: judged?.baseline });
  if (!isWhole)
    say(
      `Stopped after ${briefs.length} of ${run.size} rows. ${run.fault ?? 'It was interrupted.'} Run the same command to go on.`,
    );
  if (!isScored) return 3;
  return checks.every(({ passed }) => passed) ? 0 : 1;
}
