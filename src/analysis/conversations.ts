import { at, best, grouped } from '../core/lists';
import type { Turn } from '../core/conversation';
import type { Metric } from '../core/metric';
import type { Setup } from '../core/run';
import type { Sample } from '../core/sample';
import type { Briefs } from '../core/score';
import { metricById } from '../metrics';
import { summariseRun, worstFirst, type Summary, type Turns } from './summary';
import type { Judgement } from './verdict';

/** The row numbers of each conversation. A row that is in none stands alone. */
export const conversationsIn = (previews: Turns): number[][] => [
  ...grouped(previews.keys(), (row) => at(previews, row).conversation ?? row).values(),
];

export const hasConversations = (previews: Turns): boolean =>
  previews.some(({ conversation }) => conversation !== undefined) && conversationsIn(previews).length < previews.length;

const isFlagged = (briefs: Briefs | undefined, id: string): boolean =>
  briefs?.[id]?.status === 'scored' && !briefs[id].pass;

/** The turn that stands for a conversation on one metric: its worst, and a flagged one before any other. */
export const worstTurn = (turns: readonly number[], rows: readonly Briefs[], metric: Metric): number =>
  best(turns, (row) => 2e9 * Number(isFlagged(rows[row], metric.id)) - worstFirst(rows[row] ?? {}, metric));

/** A run counted by conversation, each with the scores of its worst turns. */
export function summariseConversations(rows: readonly Briefs[], setup: Setup, turns: Turns): Summary[] {
  const metrics = setup.metrics.map(({ id }) => metricById(id, setup));
  const worst = conversationsIn(turns).map((own): Briefs => {
    const briefs = metrics.map((metric) => [metric.id, rows[worstTurn(own, rows, metric)]?.[metric.id]] as const);
    return Object.fromEntries(briefs.flatMap(([id, brief]) => (brief ? [[id, brief]] : [])));
  });
  return summariseRun(worst, setup).map((summary) => ({ ...summary, countsConversations: true }));
}

/** The turn that stands for a conversation: the first that is flagged, or else the first that passed. */
export const decisiveTurn = (turns: readonly number[], verdicts: readonly Judgement[]): number =>
  best(turns, (row) => ['passed', 'flagged'].indexOf(verdicts[row]?.verdict ?? ''));

type Spoken = Pick<Sample, 'question' | 'answer' | 'history'>;

const spokenIn = ({ history = [] }: Spoken): Turn[] =>
  history.filter(({ role, content }) => content && role !== 'system');

/** Whether a row is a further reply to the message that the row before it answered: its history has gained only that reply. */
function isFurtherReply(sample: Spoken, previous: Spoken): boolean {
  if (sample.question !== previous.question) return false;
  const [before, now] = [spokenIn(previous), spokenIn(sample)];
  if (previous.answer !== undefined && now.pop()?.role !== 'assistant') return false;
  const timesAsked = (turns: Turn[]): number =>
    turns.filter(({ role, content }) => role === 'user' && content === sample.question).length;
  return timesAsked(now) <= timesAsked(before) && now.at(-1)?.content === before.at(-1)?.content;
}

/** All that the user wrote between the previous row's reply and this row's. A row's question is only the last of it. */
export function messagesBefore(sample: Spoken, previous: Spoken | undefined): string[] {
  if (previous && isFurtherReply(sample, previous)) return [];
  const spoken = spokenIn(sample);
  const unanswered = spoken
    .slice(spoken.findLastIndex(({ role }) => role === 'assistant') + 1)
    .map(({ content }) => content);
  // A row without a reply has shown its own messages.
  const shown = previous?.answer === undefined ? unanswered.indexOf(previous?.question ?? '') + 1 : 0;
  return [...unanswered.slice(shown), ...(sample.question ? [sample.question] : [])];
}
