import { round } from '../core/numbers';
import type { Metric } from '../core/metric';
import { labelOf, type Review } from '../core/review';
import type { Dataset } from '../core/run';
import { extraText, type Preview } from '../core/sample';
import type { Briefs } from '../core/score';
import { bestThreshold, confusion, kappa, type Confusion } from '../stats/agreement';
import { correctedRate } from '../stats/corrected-rate';
import type { Summary } from './summary';
import { count, percent, span } from './wording';

export interface Label {
  row: number;
  good: boolean;
}

const YES = /^(?:1(?:\.0+)?|true|yes|y|是|예)$/i;
const NO = /^(?:0(?:\.0+)?|false|no|n|否|아니오)$/i;
const GOOD = /^(?:pass(?:ed)?|good|ok|correct|right|supported|faithful|grounded|acceptable)$/i;
const BAD = /^(?:fail(?:ed)?|bad|incorrect|wrong|unsupported|unfaithful|hallucinat(?:ed|ion)|unacceptable)$/i;

export function importedLabels(previews: readonly Preview[], column: string, yesIsBad = false): Label[] {
  return previews.flatMap((preview, row): Label[] => {
    const text = extraText(preview, column).trim();
    if (GOOD.test(text) || (yesIsBad ? NO : YES).test(text)) return [{ row, good: true }];
    return BAD.test(text) || (yesIsBad ? YES : NO).test(text) ? [{ row, good: false }] : [];
  });
}

/** The label of each reviewed row. One on which people disagree has none, until that is settled. */
export const reviewedLabels = (reviews: readonly Review[], metric: string): Label[] =>
  reviews.flatMap((review) => {
    const good = review.metric === metric ? labelOf(review) : undefined;
    return good === undefined ? [] : [{ row: review.row, good }];
  });

/** Reviews of rows that were picked for being doubtful would bias every estimate, so they are left out. */
export const randomLabels = (reviews: readonly Review[], { id }: Metric): Label[] =>
  reviewedLabels(
    reviews.filter(({ drawn }) => drawn === 'random'),
    id,
  );

/** The imported column of labels, if it is about this metric. */
export const labelColumnFor = (
  { group }: Metric,
  { kept, labels }: Pick<Dataset, 'kept' | 'labels'>,
): string | undefined =>
  (labels?.about ?? group) === group ? Object.keys(kept).find((name) => kept[name] === 'label') : undefined;

/** What people said of a metric's rows: the random reviews, and for other rows an imported column that is about it. */
export function peoplesLabels(
  reviews: readonly Review[],
  metric: Metric,
  dataset: Pick<Dataset, 'kept' | 'labels'>,
  previews: readonly Preview[],
): { labels: Label[]; from?: string } {
  const reviewed = randomLabels(reviews, metric);
  const column = labelColumnFor(metric, dataset);
  if (!column) return { labels: reviewed };
  const rows = new Set(reviewed.map(({ row }) => row));
  return {
    labels: [
      ...reviewed,
      ...importedLabels(previews, column, dataset.labels?.yesIsBad).filter(({ row }) => !rows.has(row)),
    ],
    from: column,
  };
}

export interface Agreement {
  count: number;
  table: Confusion;
  kappa?: number;
  /** A threshold that agrees better with the people, if there is one and enough to go by. */
  suggested?: number;
  corrected: ReturnType<typeof correctedRate>;
}

const ENOUGH_FOR_THRESHOLD = 10;

export function agreementWith(
  labels: readonly Label[],
  rows: readonly Briefs[],
  { metric, flagged, scored }: Summary,
  reviews: readonly Review[] = [],
): Agreement | undefined {
  const sign = metric.scale.better === 'lower' ? -1 : 1;
  const pairs = labels.flatMap(({ row, good }) => {
    const brief = rows[row]?.[metric.id];
    return brief?.status === 'scored' ? [{ value: sign * brief.value, pass: brief.pass, good }] : [];
  });
  if (!pairs.length) return undefined;
  const table = confusion(pairs);
  // Rows that were picked for review estimate nothing, but what was said of them is known.
  const known = new Map(labels.map(({ row, good }) => [row, good]));
  for (const { row, good } of reviewedLabels(reviews, metric.id)) known.set(row, good);
  const verdicts = [...known].flatMap(([row, good]) => (rows[row]?.[metric.id]?.status === 'scored' ? [good] : []));
  const good = verdicts.filter(Boolean).length;
  const found =
    pairs.length >= ENOUGH_FOR_THRESHOLD && metric.scale.better !== 'neither' ? bestThreshold(pairs) : undefined;
  const changesAny = found !== undefined && pairs.some(({ value, pass }) => value >= found !== pass);
  return {
    count: pairs.length,
    table,
    kappa: kappa(table),
    ...(changesAny && { suggested: round(sign * found, 3) }),
    corrected: correctedRate(flagged, scored, table, { good, bad: verdicts.length - good }),
  };
}

export function correctedSentence(agreement: Agreement | undefined, isImported: boolean): string | undefined {
  if (!agreement?.corrected) return undefined;
  const { corrected, count: size, table } = agreement;
  const basis = isImported ? 'imported labels, taken as a random sample' : 'reviews of rows drawn at random';
  const agreed = percent((table.bothPass + table.bothFail) / size);
  return `Corrected by ${count(size)} ${basis}, the failure rate is ${percent(corrected.rate)} (95% range ${span(corrected.interval, percent)}). The checker agreed with ${agreed} of them.`;
}
