import { agreementWith, importedLabels, type Label } from '../../analysis/reviews';
import type { Summary } from '../../analysis/summary';
import { figure, percent, plural, span } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import { extraColumns, extraText, type Sample } from '../../core/sample';
import type { Briefs } from '../../core/score';
import { normalName } from '../../import/columns/names';
import { wilson } from '../../stats/intervals';
import { say } from '../output/terminal';

export function labelColumn(samples: readonly Sample[], wanted: string): string {
  const columns = extraColumns(samples);
  const column =
    columns.find((name) => name === wanted) ?? columns.find((name) => normalName(name) === normalName(wanted));
  if (column) return column;
  throw new InputError(
    `There is no column "${wanted}" with labels. The other columns are: ${columns.join(', ') || 'none'}.`,
  );
}

/** The labels in a column. Values that are none are counted, and named. */
export function labelsIn(samples: readonly Sample[], wanted: string, yesIsBad = false): Label[] {
  const column = labelColumn(samples, wanted);
  const labels = importedLabels(samples, column, yesIsBad);
  const read = new Set(labels.map(({ row }) => row));
  const odd = samples.flatMap((sample, row) => (read.has(row) ? [] : extraText(sample, column) || []));
  const advice = 'A good answer is 1, true, yes or pass, and a bad one 0, false, no or fail.';
  if (odd.length) {
    const fault = `${plural(odd.length, 'value')} under "${column}", such as "${odd[0]?.slice(0, 40)}", cannot be read as a label.`;
    // Where most values are unknown, the 0s and 1s among them may be grades on another scale.
    if (odd.length >= labels.length) throw new InputError(`${fault} ${advice}`);
    say(`${fault} Those rows count as unlabelled. ${advice}`);
  }
  return labels;
}

const shareOf = (some: number, all: number): string =>
  all ? `${some} of ${all} (${span(wilson(some, all), percent)})` : 'no label is of this kind';

export function agreementLines(
  labels: readonly Label[],
  rows: readonly Briefs[],
  summaries: readonly Summary[],
): string[] {
  return summaries.map((summary) => {
    const agreement = agreementWith(labels, rows, summary);
    if (!agreement) return `${summary.metric.id} scored no labelled row.`;
    const {
      count,
      kappa,
      table: { bothPass, bothFail, falseAlarms, misses },
    } = agreement;
    return `${summary.metric.id} agrees with ${percent((bothPass + bothFail) / count)} of ${plural(count, 'label')}, kappa ${figure(kappa)}. Good answers flagged: ${shareOf(falseAlarms, falseAlarms + bothPass)}. Bad ones missed: ${shareOf(misses, misses + bothFail)}.`;
  });
}
