import { round } from '../core/numbers';
import type { Metric } from '../core/metric';
import type { Dataset, Review } from '../core/run';
import { extraText, type Preview } from '../core/sample';
import type { Briefs } from '../core/score';
import { bestThreshold, confusion, kappa, type Confusion } from '../stats/agreement';
import { correctedRate } from '../stats/corrected-rate';
import type { Summary } from './summary';
import { count, percent, span } from './words';

export interface Label {
  row: number;
  good: boolean;
}

const GOOD =
  /^(?:1(?:\.0+)?|true|yes|y|pass(?:ed)?|good|ok|correct|right|supported|faithful|grounded|acceptable|是|예)$/i;
const BAD =
  /^(?:0(?:\.0+)?|false|no|n|fail(?:ed)?|bad|incorrect|wrong|unsupported|unfaithful|hallucinat(?:ed|ion)|unacceptable|否|아니오)$/i;

export const labelOf = (text: string): boolean | undefined =>
  GOOD.test(text.trim()) ? true : BAD.test(text.trim()) ? false : undefined;

export const labelColumn = ({ kept }: Pick<Dataset, 'kept'>): string | undefined =>
  Object.keys(kept).find((name) => kept[name] === 'label');

export function importedLabels(previews: readonly Preview[], column: string): Label[] {
  return previews.flatMap((preview, row) => {
    const good = labelOf(extraText(preview, column));
    return good === undefined ? [] : [{ row, good }];
  });
}

/** Reviews of rows that were picked for being doubtful would bias every estimate, so they are left out. */
export function randomLabels(reviews: readonly Review[], { id }: Metric): Label[] {
  return reviews.flatMap(({ row, metric, good, drawn }) =>
    metric === id && drawn === 'random' && good !== undefined ? [{ row, good }] : [],
  );
}

/** What people said of a metric's rows: the random reviews if there are any, else an imported label column. */
export function peoplesLabels(
  reviews: readonly Review[],
  metric: Metric,
  dataset: Pick<Dataset, 'kept'>,
  previews: readonly Preview[],
): { labels: Label[]; from?: string } {
  const [labels, column] = [randomLabels(reviews, metric), labelColumn(dataset)];
  return labels.length || !column ? { labels } : { labels: importedLabels(previews, column), from: column };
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
): Agreement | undefined {
  const sign = metric.scale.better === 'lower' ? -1 : 1;
  const pairs = labels.flatMap(({ row, good }) => {
    const brief = rows[row]?.[metric.id];
    return brief?.status === 'scored' ? [{ value: sign * brief.value, pass: brief.pass, good }] : [];
  });
  if (!pairs.length) return undefined;
  const table = confusion(pairs);
  const found =
    pairs.length >= ENOUGH_FOR_THRESHOLD && metric.scale.better !== 'neither' ? bestThreshold(pairs) : undefined;
  const changesAny = found !== undefined && pairs.some(({ value, pass }) => value >= found !== pass);
  return {
    count: pairs.length,
    table,
    kappa: kappa(table),
    ...(changesAny && { suggested: round(sign * found, 3) }),
    corrected: correctedRate(flagged, scored, table),
  };
}

export function correctedSentence(agreement: Agreement | undefined, isImported: boolean): string | undefined {
  if (!agreement?.corrected) return undefined;
  const { corrected, count: size, table } = agreement;
  const basis = isImported ? 'imported labels, taken as a random sample' : 'reviews of rows drawn at random';
  const agreed = percent((table.bothPass + table.bothFail) / size);
  return `Corrected by ${count(size)} ${basis}, the failure rate is ${percent(corrected.rate)} (95% range ${span(corrected.interval, percent)}). The checker agreed with ${agreed} of them.`;
}
