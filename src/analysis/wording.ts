import type { ClaimEvidence, Verdict } from '../core/evidence';
import type { Interval } from '../stats/intervals';
import type { Summary } from './summary';

export const figure = (value: number | undefined): string =>
  value === undefined ? '–' : value.toFixed(2).replace(/^-(0\.00)$/, '$1');

export const percent = (share: number): string => `${Math.round(100 * share)}%`;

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
  recall_at_k: 'because retrieval missed the gold passages',
  context_recall: 'because the passages lack what the reference says',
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

export const nounOf = ({ metric, countsConversations }: Summary): string =>
  countsConversations ? 'conversation' : metric.group === 'retrieval' ? 'row' : 'answer';

export function verdict(summary: Summary): string {
  const { metric, flagged, scored, total } = summary;
  if (!scored) return total ? 'No row could be scored.' : 'Nothing has been scored yet.';
  const reason = FLAGGED_FOR[metric.id] ?? `on “${metric.about.title}”`;
  const noun = nounOf(summary);
  if (scored === 1) return `The one ${noun} was ${flagged ? '' : 'not '}flagged ${reason}.`;
  return `${flagged ? count(flagged) : 'None'} of ${plural(scored, noun)} ${flagged > 1 ? 'were' : 'was'} flagged ${reason}.`;
}

export const winSentence = ({ rate, interval }: { rate: number; interval?: Interval }): string =>
  `Answer A wins ${percent(rate)} of the time (${span(interval, percent)}).`;

export const FLAT = 'Nearly every row scores the same.';

export const shortened = (text: string, length: number): string =>
  text.length > length ? `${text.slice(0, length)}…` : text;
