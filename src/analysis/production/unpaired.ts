// Whether one run is worse than another of different rows, as two days' logs are.
import { at } from '../../core/lists';
import { metricById } from '../../metrics';
import type { Interval } from '../../stats/intervals';
import { CHANCE, chanceOfRise, riseInterval, shareOf, type Rate } from '../../stats/rates';
import { atPassMarksOf } from '../alike';
import type { Release } from '../regression';
import type { Decision } from '../versions/decision';
import { alikeMetrics, outcomesOf, sharedChecks, type Outcome } from '../versions/outcomes';
import { count, points, sharePercent } from '../wording';
import { behind, behindSentences, fromTo, rateAmong, type Behind, type Observed } from './behind';

const SHARES = {
  flagged: 'The flagged share',
  unanswered: 'The share that is flagged, declines or has no answer',
  unchecked: 'The share that could not be checked',
};

export interface RateChange {
  /** One of the shares of all rows, or a metric's flags. */
  of: keyof typeof SHARES | 'metric';
  metric?: string;
  before: Rate;
  after: Rate;
  /** Of the rise, at 95%. */
  interval: Interval;
  direction?: 'better' | 'worse';
}

export interface Unpaired {
  /** The flagged share first. None if either run has no checked row. */
  changes: RateChange[];
  /** What lies behind the flagged share, if it or a part of it moved. */
  behind?: Behind;
}

type Graded = Observed & { judgement: Outcome };

/** The old run's rows are flagged by the new one's pass marks. Where no metric gives a verdict, any flag counts. */
export function compareRates(old: Release, current: Release): Unpaired {
  const shared = sharedChecks(old.run, current.run);
  const scores = alikeMetrics(old.run, current.run).filter(
    (id) => metricById(id, current.run.setup).scale.better !== 'neither',
  );
  const checks = shared.deciding.length ? shared : { ...shared, deciding: scores };
  const sides = [atPassMarksOf(old, current.run), { ...current, hasAnswerColumn: old.run.setup.hasAnswers }];
  const [earlier = [], later = []] = sides.map((side) =>
    outcomesOf(side, checks).flatMap((judgement, row): Graded[] =>
      judgement ? [{ runId: side.run.id, row, preview: at(side.previews, row), judgement }] : [],
    ),
  );
  const among = (counts: (outcome: Outcome) => boolean) =>
    [earlier, later].map((rows) => rows.filter(({ judgement }) => counts(judgement))) as [Graded[], Graded[]];
  const ratesOf = (counts: (outcome: Outcome) => boolean, hits: (outcome: Outcome) => boolean) => {
    const [before, after] = among(counts).map((rows) => rateAmong(rows, (one) => hits(one.judgement as Outcome)));
    return before?.count && after?.count ? [{ before, after }] : [];
  };
  const isChecked = ({ verdict }: Outcome): boolean => verdict !== 'unchecked';
  const [flagged] = ratesOf(isChecked, ({ verdict }) => verdict === 'flagged');
  if (!flagged) return { changes: [] };

  const others = [
    ...(checks.deciding.length > 1 ? checks.deciding : []).flatMap((metric) =>
      ratesOf(
        ({ flaggedBy, passedBy }) => [...flaggedBy, ...passedBy].includes(metric),
        ({ flaggedBy }) => flaggedBy.includes(metric),
      ).map((rates) => ({ of: 'metric' as const, metric, ...rates })),
    ),
    // An invention that became a refusal leaves this share as it was.
    ...ratesOf(
      ({ grade }) => !!grade,
      ({ grade }) => grade !== 'good',
    )
      .filter(({ before, after }) => before.hits !== flagged.before.hits || after.hits !== flagged.after.hits)
      .map((rates) => ({ of: 'unanswered' as const, ...rates })),
    ...ratesOf(
      () => true,
      ({ grade }) => !grade,
    )
      .filter(({ before, after }) => before.hits + after.hits)
      .map((rates) => ({ of: 'unchecked' as const, ...rates })),
  ];
  const changes = [{ of: 'flagged' as const, ...flagged }, ...others].map((change, index): RateChange => {
    // The other shares divide one allowance for chance, or among many one would seem worse.
    const [{ before, after }, chance] = [change, index ? CHANCE / others.length : CHANCE];
    const direction =
      chanceOfRise(before, after) < chance ? 'worse' : chanceOfRise(after, before) < chance ? 'better' : undefined;
    return { ...change, interval: riseInterval(before, after), direction };
  });
  const [before, after] = among(isChecked);
  const rose = shareOf(flagged.after) > shareOf(flagged.before);
  const hasMoved = changes.some(
    ({ of, direction }) => ['flagged', 'metric'].includes(of) && direction === (rose ? 'worse' : 'better'),
  );
  return { changes, ...(hasMoved && { behind: rose ? behind(before, after) : behind(after, before) }) };
}

export const shareName = ({ of, metric = '' }: RateChange, nameOf: (id: string) => string): string =>
  of === 'metric' ? `The share flagged on ${nameOf(metric)}` : SHARES[of];

export const rateWords = (rate: Rate): string =>
  `${sharePercent(shareOf(rate))} (${count(rate.hits)} of ${count(rate.count)})`;

export const riseWords = ({ interval }: RateChange): string => `${interval.map(points).join(' to ')} points`;

/** A range that reaches this far could hide a serious rise. */
const WIDE_RISE = 0.1;

/** Without text, it names no slice. */
export function decisionOnRates(found: Unpaired, nameOf: (id: string) => string, withText = true): Decision {
  const [flagged] = found.changes;
  if (!flagged)
    return {
      stance: 'Not known.',
      tone: 'plain',
      reason: 'No row of one run was checked as the other’s were',
      asides: [],
    };
  const worse = found.changes.find(({ direction }) => direction === 'worse');
  const lead = worse ?? flagged;
  const rose = shareOf(flagged.after) > shareOf(flagged.before);
  const stance: Pick<Decision, 'stance' | 'tone'> = worse
    ? { tone: 'bad', stance: 'Yes. It is worse, by more than chance.' }
    : flagged.direction
      ? { tone: 'good', stance: 'No. It is better, by more than chance.' }
      : flagged.interval[1] > WIDE_RISE
        ? { tone: 'plain', stance: 'There are too few rows to tell.' }
        : { tone: 'good', stance: 'Not by more than chance.' };
  const hasConversations = flagged.after.clusters < flagged.after.count;
  return {
    ...stance,
    reason: `${shareName(lead, nameOf)} went ${fromTo(lead.before, lead.after)}`,
    asides: [
      `The runs are of different rows, so their rates are compared${hasConversations ? ', allowing for conversations' : ''}. The change is likely ${riseWords(lead)}.`,
      ...(found.behind ? behindSentences({ ...found.behind, ...(!withText && { slices: [] }) }, rose, nameOf) : []),
    ],
  };
}
