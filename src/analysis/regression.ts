// Whether a new run may ship, against an earlier one.
import { at } from '../core/lists';
import type { Brief } from '../core/score';
import { compareRuns, type Difference, type Side } from './compare';
import { plural } from './wording';

export interface Regression {
  difference: Difference;
  /** Rows of the new run that passed in the old one, and are now flagged or decline. */
  newlyFailing: number[];
}

export interface Baseline {
  regressions: Regression[];
  /** What could hide a regression: rows or metrics of the old run that could not be compared. */
  gaps: string[];
  /** Other differences between the runs. */
  notes: string[];
}

const passes = (brief: Brief | undefined): boolean => brief?.status === 'scored' && brief.pass;
const fails = (brief: Brief | undefined): boolean =>
  brief?.status === 'scored' ? !brief.pass : brief?.status === 'skipped' && brief.reason === 'declined';
const isLost = (brief: Brief | undefined): boolean =>
  !brief || brief.status === 'failed' || (brief.status === 'skipped' && brief.reason === 'missing_field');

function idsOf({ previews }: Side, rows: readonly number[]): string {
  const ids = rows.slice(0, 10).map((row) => at(previews, row).id);
  return ids.join(', ') + (rows.length > ids.length ? ', …' : '');
}

export function againstBaseline(old: Side, current: Side): Baseline {
  const { pairs, differences, mismatches } = compareRuns(old, current);
  const rowsWhere = (id: string, before: (brief?: Brief) => boolean, after: (brief?: Brief) => boolean): number[] =>
    pairs.flatMap(([base, row]) => (before(old.rows[base]?.[id]) && after(current.rows[row]?.[id]) ? [row] : []));
  const unpaired = (side: Side, place: 0 | 1): number[] => {
    const paired = new Set(pairs.map((pair) => pair[place]));
    return [...side.previews.keys()].filter((row) => !paired.has(row));
  };
  const some = (side: Side, rows: number[], what: string): string[] =>
    rows.length ? [`${plural(rows.length, 'row')} ${what}: ${idsOf(side, rows)}.`] : [];
  const twinOf = (id: string) => current.run.setup.metrics.find((one) => one.id === id);
  const { metrics } = old.run.setup;
  const reworded = pairs
    .filter(([base, row]) => at(old.previews, base).question !== at(current.previews, row).question)
    .map(([, row]) => row);
  return {
    regressions: differences.map((difference) => ({
      difference,
      newlyFailing: rowsWhere(difference.metric.id, passes, fails),
    })),
    gaps: [
      ...(differences.length ? [] : ['The runs share no metric.']),
      ...some(old, unpaired(old, 0), 'of the old run did not match any in the new one'),
      ...metrics.flatMap(({ id }) => (twinOf(id) ? [] : [`${id} is only in the old run.`])),
      ...metrics.flatMap(({ id, version }) =>
        (twinOf(id)?.version ?? version) === version
          ? []
          : [
              `${id} has version ${version} in the old run and ${twinOf(id)?.version} in the new one. Score the old answers again.`,
            ],
      ),
      ...differences.flatMap(({ metric: { id } }) => [
        ...some(
          current,
          rowsWhere(id, (brief) => !isLost(brief), isLost),
          `could not be scored on ${id} in the new run`,
        ),
        ...some(
          current,
          rowsWhere(
            id,
            (brief) => !brief || brief.status === 'failed',
            (brief) => !isLost(brief),
          ),
          `had no score on ${id} in the old run`,
        ),
      ]),
    ],
    notes: [
      ...some(current, unpaired(current, 1), 'of the new run did not match any in the old one, and went uncompared'),
      ...some(current, reworded, 'paired by id, though the question differs'),
      ...metrics.flatMap(({ id, options }) => {
        const twin = twinOf(id);
        return !twin || twin.options.threshold === options.threshold
          ? []
          : [`${id} has another threshold, which moves its flags.`];
      }),
      ...current.run.setup.metrics.flatMap(({ id }) =>
        metrics.some((one) => one.id === id) ? [] : [`${id} is only in the new run.`],
      ),
      ...mismatches,
    ],
  };
}
