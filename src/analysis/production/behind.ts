// What lies behind a difference between the flagged shares of two groups of rows.
import { at, grouped, unique } from '../../core/lists';
import { clusterOf } from '../../core/repeats';
import { extraColumns, type Preview } from '../../core/sample';
import { CHANCE, chanceOfRise, rateOf, shareOf, type Rate } from '../../stats/rates';
import { CAUSE_WORDS, causeNameOf, type CauseName } from '../causes';
import { slicesBy } from '../slices';
import type { Judgement } from '../verdict';
import { count, plural, sharePercent } from '../wording';
import { isAboutTime } from './periods';

/** A row that was checked. */
export interface Observed {
  runId: string;
  row: number;
  preview: Preview;
  judgement: Judgement;
}

/** Some part of the rows, where the share is lower and where it is higher. */
type Part<Name> = Name & { low: Rate; high: Rate };

export interface Behind {
  checks: Part<{ id: string }>[];
  causes: Part<{ cause: CauseName }>[];
  slices: Part<{ column: string; value: string }>[];
  /** Each with how often it was flagged where the share is higher, and one such row. */
  questions: { question: string; flagged: number; runId: string; row: number; check?: string }[];
}

const LISTED = 3;
const QUESTIONS_LISTED = 5;
/** A part is named if it makes up this much of the difference. */
const LEAST_PART = 0.2;
/** A column with more values names rows, not groups of them. */
const MOST_SLICES = 200;

const isFlagged = ({ judgement }: Observed): boolean => judgement.verdict === 'flagged';

export const rateAmong = (rows: readonly Observed[], test = isFlagged): Rate =>
  rateOf(
    rows.map(test),
    rows.map(({ runId, preview }) => {
      const cluster = clusterOf(preview);
      return cluster === undefined ? undefined : `${runId} ${cluster}`;
    }),
  );

/** `low` are the rows with the lower flagged share, whether they came before or after. */
export function behind(low: readonly Observed[], high: readonly Observed[]): Behind {
  const [lowFlags, highFlags] = [low.filter(isFlagged), high.filter(isFlagged)];
  const excess = (inLow: number, inHigh: number): number => inHigh / high.length - inLow / low.length;
  const partOf = (part: Part<unknown>): number =>
    excess(part.low.hits, part.high.hits) / excess(lowFlags.length, highFlags.length);
  const largest = <Name>(parts: Part<Name>[]): Part<Name>[] =>
    parts
      .filter((part) => partOf(part) >= LEAST_PART)
      .sort((a, b) => partOf(b) - partOf(a))
      .slice(0, LISTED);
  const where = (test: (judgement: Judgement) => boolean) => {
    const holds = (one: Observed): boolean => isFlagged(one) && test(one.judgement);
    return { low: rateAmong(low, holds), high: rateAmong(high, holds) };
  };

  const all = [...low, ...high];
  const previews = all.map(({ preview }) => preview);
  const groups = extraColumns(previews)
    .filter((column) => !isAboutTime(column))
    .map((column) => ({ column, slices: slicesBy(previews, column) }))
    .flatMap(({ column, slices }) =>
      slices.length > MOST_SLICES ? [] : slices.map((slice) => ({ column, ...slice })),
    );
  const candidates = groups.flatMap(({ column, label: value, rows }) => {
    const members = (isLow: boolean) => rows.flatMap((row) => (row < low.length === isLow ? at(all, row) : []));
    const inside = members(false);
    const part = { column, value, low: rateAmong(members(true)), high: rateAmong(inside) };
    if (partOf(part) < LEAST_PART) return [];
    const own = new Set(inside);
    const rest = high.filter((one) => !own.has(one));
    // It stands out from the rest, and holds more of the difference than of the rows. Or it is new, as a release is.
    const standsOut =
      partOf(part) > (1.25 * inside.length) / high.length &&
      chanceOfRise(rateAmong(rest), part.high) < CHANCE / groups.length;
    const isNew = !part.low.count && rest.length < inside.length && column !== 'file';
    return standsOut || isNew ? [{ ...part, own }] : [];
  });
  const slices = largest(candidates);
  const checks = largest(
    unique(highFlags.flatMap(({ judgement }) => judgement.flaggedBy)).map((id) => ({
      id,
      ...where(({ flaggedBy }) => flaggedBy.includes(id)),
    })),
  );

  const asked = ({ preview }: Observed): string => preview.question?.toLowerCase().replace(/[\s\p{P}]+/gu, '') ?? '';
  const flaggedBefore = grouped(lowFlags, asked);
  const fit = (one: Observed): number =>
    Number(one.judgement.flaggedBy.includes(checks[0]?.id ?? '')) + Number(slices[0]?.own.has(one) ?? 0);
  const questions = [...grouped(highFlags, asked)]
    .flatMap(([key, rows]) => {
      const size = excess(flaggedBefore.get(key)?.length ?? 0, rows.length);
      const typical = rows.reduce((kept, one) => (fit(one) > fit(kept) ? one : kept));
      return key && size > 0 ? { size, typical, flagged: rows.length } : [];
    })
    .sort((a, b) => fit(b.typical) - fit(a.typical) || b.size - a.size)
    .slice(0, QUESTIONS_LISTED);
  return {
    checks,
    causes: largest(
      unique(highFlags.flatMap(({ judgement }) => causeNameOf(judgement) ?? [])).map((cause) => ({
        cause,
        ...where((judgement) => causeNameOf(judgement) === cause),
      })),
    ).filter(({ cause }) => cause !== 'unknown'),
    slices: slices.map(({ column, value, low, high }) => ({ column, value, low, high })),
    questions: questions.map(({ flagged, typical: { runId, row, preview, judgement } }) => ({
      question: preview.question ?? '',
      flagged,
      runId,
      row,
      check: judgement.flaggedBy.find((id) => id === checks[0]?.id),
    })),
  };
}

export const fromTo = (before: Rate, after: Rate): string =>
  `from ${sharePercent(shareOf(before))} to ${sharePercent(shareOf(after))}`;

/** `rose` says that the higher share came later. */
export function behindSentences(found: Behind, rose: boolean, nameOf: (id: string) => string): string[] {
  const moved = ({ low, high }: Part<unknown>): string => (rose ? fromTo(low, high) : fromTo(high, low));
  return [
    ...found.checks.map((part) => `Flags on ${nameOf(part.id)} went ${moved(part)}.`),
    ...found.causes.map(
      (part) => `Flags caused by ${CAUSE_WORDS[part.cause].title.toLowerCase()} went ${moved(part)}.`,
    ),
    ...found.slices.map(({ column, value, ...part }) =>
      part.low.count
        ? `Where ${column} is “${value}”, flags went ${moved(part)}.`
        : `Rows where ${column} is “${value}” ${rose ? 'are new' : 'are gone'}: ${count(part.high.hits)} of ${plural(part.high.count, 'row')} flagged.`,
    ),
  ];
}
