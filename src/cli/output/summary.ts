import { causesIn, gapLines } from '../../analysis/causes';
import { winRate, type Summary } from '../../analysis/summary';
import { verdictSentences } from '../../analysis/tally';
import { checksOf, verdictsOf } from '../../analysis/verdict';
import { coverage, figure, FLAT, percent, plural, span } from '../../analysis/wording';
import { unique } from '../../core/lists';
import { profileName } from '../../core/profile';
import type { Run } from '../../core/run';
import type { Preview } from '../../core/sample';
import type { Briefs } from '../../core/score';
import type { Mapping } from '../../import/columns/names';
import { oneLine } from '../../text/safety/outgoing';

const GAPS_SHOWN = 10;

export function columnsLine(mapping: Mapping): string {
  const fields = Object.entries(mapping).filter(([, names]) => names.length);
  return `Columns: ${fields.map(([field, names]) => `${field} from ${names.map((name) => JSON.stringify(name)).join(' and ')}`).join(', ')}.`;
}

function outcomes({ flagged, skipped, declined, failed }: Summary): string {
  const counts = { flagged, declined, skipped: skipped - declined, failed };
  return Object.entries(counts)
    .flatMap(([name, amount]) => (amount ? [`, ${amount} ${name}`] : []))
    .join('');
}

/** A run in a few lines, for a log. */
export function summaryLines(
  { setup, models }: Run,
  rows: readonly Briefs[],
  summaries: readonly Summary[],
  turns: readonly Pick<Preview, 'conversation' | 'question'>[],
): string[] {
  const [verdicts, said] = [verdictsOf(rows, setup), verdictSentences(rows, setup, turns, summaries)];
  const { deciding, explaining } = checksOf(setup);
  const idle = setup.metrics.flatMap(({ id }) => (deciding.includes(id) || explaining.includes(id) ? [] : id));
  const gaps = gapLines(verdicts, turns, GAPS_SHOWN);
  const width = Math.max(...summaries.map(({ metric }) => metric.id.length));
  const wins = winRate(rows);
  const failures = unique(
    rows.flatMap((briefs) =>
      Object.values(briefs).flatMap((brief) => (brief.status === 'failed' ? [brief.detail] : [])),
    ),
  );
  const weaker = summaries.filter(
    ({ metric }, index) => setup.metrics[index]?.mode === 'quick' && metric.about.weakerInQuick,
  );
  return [
    '',
    ...said.headline,
    ...said.asides,
    '',
    ...summaries.map(
      (one) =>
        `${one.metric.id.padEnd(width)}  ${figure(one.mean).padStart(4)}  ${one.interval ? `(${span(one.interval)})  ` : ''}${coverage(one)}${outcomes(one)}`,
    ),
    ...(wins
      ? [`A wins ${percent(wins.rate)} (${span(wins.interval, percent)}); position bias ${figure(wins.positionBias)}`]
      : []),
    '',
    ...causesIn(verdicts).map(
      ({ name, title, rows: behind, advice }) =>
        `Cause: ${title.toLowerCase()} (${plural(behind.length, 'row')}). ${advice}${name === 'search_or_documents' && !setup.documents ? ' Give them with --documents DIR.' : ''}`,
    ),
    ...(gaps.length ? ['The documents lack an answer to:', ...gaps.map((line) => `  ${oneLine(line)}`)] : []),
    ...(deciding.length && idle.length ? [`These scores take no part in the verdict: ${idle.join(', ')}.`] : []),
    ...failures.slice(0, 3).map((detail) => `Failed: ${oneLine(detail)}`),
    ...summaries.filter(({ isFlat }) => isFlat).map(({ metric }) => `${metric.id}: ${FLAT}`),
    ...weaker.map(({ metric }) => `${metric.id}: ${metric.about.weakerInQuick}`),
    ...Object.values(models).map(({ id, precision, device }) => `Model: ${id} (${precision}) on ${device}`),
    ...(setup.checker
      ? [
          `Checker: ${setup.checker}${setup.byLanguage ? ', and multilingual for the rows that are not in English' : ''}`,
        ]
      : []),
    ...setup.metrics.flatMap(({ id, profile }) => (profile ? [`${id} is scored by ${profileName(profile)}.`] : [])),
  ];
}
