import type { ClaimEvidence, DocumentEvidence, Verdict } from '../core/evidence';
import type { Metric } from '../core/metric';
import type { Interval } from '../stats/intervals';
import type { Summary } from './summary';

export const figure = (value: number | undefined): string =>
  value === undefined ? '–' : value.toFixed(2).replace(/^-(0\.00)$/, '$1');

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

/** With a decimal where a whole number would say too little. */
export const sharePercent = (share: number): string =>
  share < 0.0995 ? `${Number((100 * share).toFixed(share < 0.001 ? 2 : 1))}%` : percent(share);

/** A change in a share, in points of a hundred, with its sign. */
export const points = (change: number): string =>
  (change > 0 ? '+' : change < 0 ? '−' : '') + sharePercent(Math.abs(change)).replace('%', '');

export const count = (amount: number): string => amount.toLocaleString('en');

export const plural = (amount: number, one: string, many = `${one}s`): string =>
  `${count(amount)} ${amount === 1 ? one : many}`;

export const capital = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

export const signed = (value: number | undefined): string =>
  (value !== undefined && value >= 0.005 ? '+' : '') + figure(value).replace('-', '−');

export const day = (time: number): string => new Date(time).toLocaleDateString('en-GB', { dateStyle: 'medium' });

export const dayAndTime = (time: number): string =>
  new Date(time).toLocaleString('en-GB', { dateStyle: 'medium', timeStyle: 'short' });

export const span = (interval: Interval | undefined, show: (value: number) => string = figure): string =>
  interval ? `${show(interval[0])} to ${show(interval[1])}` : 'too few rows for a range';

export function bytes(size: number): string {
  return size >= 1e9
    ? `${(size / 1e9).toFixed(1)} GB`
    : size >= 1e6
      ? `${Math.round(size / 1e6)} MB`
      : `${Math.ceil(size / 1e3)} kB`;
}

export function duration(seconds: number): string {
  if (seconds < 55) return `${Math.max(5, Math.round(seconds / 5) * 5)} seconds`;
  return seconds < 5400 ? plural(Math.round(seconds / 60), 'minute') : `${(seconds / 3600).toFixed(1)} hours`;
}

const VERDICT_WORDS: Record<Verdict, string> = {
  stated: 'Stated in the source',
  implied: 'Follows from the source',
  not_mentioned: 'Not in the source',
  contradicted: 'Contradicted',
};

export const verdictWords = ({ verdict, wrongFigure }: ClaimEvidence): string =>
  wrongFigure ? 'Wrong figure' : VERDICT_WORDS[verdict];

/** What a claim's sums and conversions are to its reader. */
export const workingsLabel = ({ wrongFigure }: ClaimEvidence): string => (wrongFigure ? 'The right sum' : 'Worked out');

export const documentWords = ({ answers }: DocumentEvidence): string =>
  answers ? 'The search should have found this' : 'The closest passage, which does not answer it';

export const ASIDE_WORDS = 'Holds no fact, so it counts neither way';

export const coverage = ({ scored, total }: Summary): string => `${count(scored)} of ${count(total)} scored`;

/** The mean and its target, with as many places as it takes to tell a miss from a hit. */
export function meanAndTarget({ metric: { scale }, mean, target, onTarget }: Summary): {
  mean: string;
  target?: string;
} {
  const isAlike = (places: number): boolean => onTarget === false && mean?.toFixed(places) === target.toFixed(places);
  const places = [2, 3, 4, 5].find((some) => !isAlike(some)) ?? 6;
  const bound = `at ${scale.better === 'higher' ? 'least' : 'most'} ${target.toFixed(places)}`;
  return {
    mean: places === 2 || mean === undefined ? figure(mean) : mean.toFixed(places),
    target: scale.better === 'neither' ? undefined : bound,
  };
}

const UNSUPPORTED = 'for saying things that the sources do not';
/** Best first: the first of these in a run speaks for it. */
const FLAGGED_FOR: Record<string, string> = {
  grounded: UNSUPPORTED,
  faithfulness: UNSUPPORTED,
  sentence_faithfulness: UNSUPPORTED,
  hallucination: UNSUPPORTED,
  answer_match: 'for not giving the reference answer',
  answer_correctness: 'for differing from the reference answer',
  unbacked_action: 'for claiming an action that no tool did',
  tool_call_f1: 'for not calling the expected tools',
  answer_relevance: 'for not addressing the question',
  declined: 'for declining wrongly',
  search_sufficiency: 'for passages that lack what was asked',
  recall_at_k: 'for missing gold passages',
  context_recall: 'for passages that lack what the reference says',
};

/** The metric that a run is summed up and sorted by. */
export function leading(summaries: readonly Summary[]): Summary | undefined {
  const scored = summaries.filter((summary) => summary.scored);
  return (
    Object.keys(FLAGGED_FOR).flatMap((id) => scored.filter(({ metric }) => metric.id === id))[0] ??
    scored[0] ??
    summaries[0]
  );
}

export const reasonFor = ({ id, about }: Metric): string => FLAGGED_FOR[id] ?? `on “${about.title}”`;

export function flaggedSentence(flagged: number, total: number, noun: string, reason?: string): string {
  const ending = reason ? `flagged ${reason}.` : 'flagged.';
  if (total === 1) return `The one ${noun} was ${flagged ? '' : 'not '}${ending}`;
  return `${flagged ? count(flagged) : 'None'} of ${plural(total, noun)} ${flagged > 1 ? 'were' : 'was'} ${ending}`;
}

/** What one score says. It need not be the verdict. */
export function scoreSentence({ metric, flagged, scored, total, countsConversations }: Summary): string {
  if (!scored) return total ? 'No row could be scored.' : 'Nothing has been scored yet.';
  const noun = countsConversations ? 'conversation' : metric.group === 'retrieval' ? 'row' : 'answer';
  return flaggedSentence(flagged, scored, noun, reasonFor(metric));
}

/** A metric's title, with the id that the command line and the exports know it by. */
export const titleAndId = ({ id, about }: Metric): string => `${about.title} (${id})`;

export const winSentence = ({ rate, interval }: { rate: number; interval?: Interval }): string =>
  `Answer A wins ${percent(rate)} of the time (${span(interval, percent)}).`;

export const FLAT = 'Nearly every row scores the same.';

export const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;
