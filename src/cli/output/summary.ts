import { advise } from '../../analysis/advice';
import { conversationSentence } from '../../analysis/conversations';
import { winRate, type Summary, type Turns } from '../../analysis/summary';
import { coverage, figure, FLAT, leading, percent, plural, span, verdict } from '../../analysis/wording';
import { unique } from '../../core/lists';
import { profileName } from '../../core/profile';
import type { Run } from '../../core/run';
import type { Briefs } from '../../core/score';
import type { Mapping } from '../../import/columns/names';
import { oneLine } from '../../text/safety/outgoing';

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
  turns: Turns,
): string[] {
  const lead = leading(summaries);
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
    ...(lead ? [verdict(lead), ...conversationSentence(rows, setup, turns), ''] : []),
    ...summaries.map(
      (one) =>
        `${one.metric.id.padEnd(width)}  ${figure(one.mean).padStart(4)}  ${one.interval ? `(${span(one.interval)})  ` : ''}${coverage(one)}${outcomes(one)}`,
    ),
    ...(wins
      ? [`A wins ${percent(wins.rate)} (${span(wins.interval, percent)}); position bias ${figure(wins.positionBias)}`]
      : []),
    '',
    ...advise(rows, summaries).map(
      ({ title, rows: behind, advice }) => `${title} (${plural(behind.length, 'row')}): ${advice}`,
    ),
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
