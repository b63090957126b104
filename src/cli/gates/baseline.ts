import type { Side } from '../../analysis/compare';
import { againstBaseline, type Baseline } from '../../analysis/regression';
import { figure, plural, signed, span } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import { at } from '../../core/lists';
import { briefsOf } from '../../core/score';
import { faultsIn, type GateResult } from '../../export/build-outcome';
import type { Results } from '../../export/tables';
import { readBundle } from '../../import/saved/bundle';
import type { Flags } from '../commands/flags';
import { readSettingsFile } from '../input/data-file';

const LISTED_ROWS = 20;

/** The one run in a bundle. */
export const readRun = (path: string): Promise<Results> =>
  readSettingsFile(path, async (file) => {
    const entries = await readBundle(file);
    const runs = entries.flatMap((entry) => (entry.type === 'run' ? [entry.run] : []));
    const [run] = runs;
    const [dataset] = entries.flatMap((entry) =>
      entry.type === 'dataset' && entry.dataset.id === run?.datasetId ? [entry.dataset] : [],
    );
    if (!run || !dataset || runs.length > 1)
      throw new InputError(`It holds ${plural(runs.length, 'run')}. Give the bundle of one run.`);
    const rows = entries.flatMap((entry) =>
      entry.type === 'row' && entry.datasetId === dataset.id ? [{ sample: entry.sample, cells: {} }] : [],
    );
    for (const entry of entries) if (entry.type === 'cells') at(rows, entry.row).cells = entry.cells;
    return { dataset, run, rows, reviews: entries.flatMap((entry) => (entry.type === 'review' ? [entry.review] : [])) };
  });

const sideOf = ({ run, rows }: Results): Side => ({
  run,
  previews: rows.map(({ sample }) => sample),
  rows: rows.map(({ cells }) => briefsOf(cells)),
});

export interface Judged {
  baseline: Baseline;
  gates: GateResult[];
  /** For the log. */
  lines: string[];
}

export function judgeAgainst(old: Results, current: Results, flags: Flags<'compare'>): Judged {
  const baseline = againstBaseline(sideOf(old), sideOf(current));
  const { regressions, gaps, notes } = baseline;
  const gates = regressions.map(({ difference: { metric, direction }, newlyFailing: { length } }): GateResult => {
    const passed = direction !== 'worse' && !(flags.strict && length);
    const found = direction === 'worse' ? 'is worse by more than chance' : 'is no worse than chance could make it';
    const rows = plural(length, 'newly failing row');
    const isByStrictAlone = !passed && direction !== 'worse';
    return {
      name: `${metric.id} against the baseline`,
      passed,
      message: isByStrictAlone
        ? `Gate FAILED: ${metric.id} has ${rows}, and --strict allows none.`
        : `Gate ${passed ? 'passed' : 'FAILED'}: ${metric.id} ${found}, with ${rows}.`,
    };
  });
  if (gaps.length) {
    const passed = flags['allow-mismatch'] === true && regressions.some(({ difference }) => difference.count);
    const message = passed
      ? 'Gate passed: the runs do not match, which was allowed.'
      : 'Gate FAILED: the runs do not match. To judge by what they share, add --allow-mismatch.';
    gates.push({
      name: 'the runs match',
      passed,
      message: flags['no-text'] || flags.mask ? message : `${message} ${gaps.join(' ')}`,
    });
  }
  const lines = regressions.flatMap(
    ({ difference: { metric, before, after, mean, interval, count }, newlyFailing }) => [
      `${metric.id}: ${figure(before)} to ${figure(after)}, a difference of ${signed(mean)} (95% range ${span(interval, signed)}) over ${plural(count, 'paired row')}`,
      ...newlyFailing.slice(0, LISTED_ROWS).map((index) => {
        const row = at(current.rows, index);
        const [fault = ''] = faultsIn(row, row.cells[metric.id]?.score);
        return `  Newly fails: row ${row.sample.id}. ${row.sample.question?.slice(0, 100) ?? ''} ${fault.slice(0, 200)}`.replaceAll(
          '\n',
          ' ',
        );
      }),
      ...(newlyFailing.length > LISTED_ROWS ? [`  And ${newlyFailing.length - LISTED_ROWS} more.`] : []),
    ],
  );
  return { baseline, gates, lines: [...lines, ...notes, ...(flags['no-text'] || flags.mask ? gaps : [])] };
}
