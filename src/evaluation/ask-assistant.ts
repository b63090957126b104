// Puts a data set's questions to the team's own assistant, for the app and the command line alike.
import { NO_ANSWER, STALE_COLUMN, type Answered, type Assistant } from '../core/assistant';
import type { Turn } from '../core/conversation';
import type { Sample } from '../core/sample';
import { queueOf } from '../core/queue';
import { repeated } from '../core/repeats';
import { inOrder } from './order';

/** Finished rows that may wait behind a slow one, for each request in flight. */
const ROWS_AHEAD = 50;

/** What a row keeps of its conversation. If it kept all, a long one would take room by the square of its length. */
export interface Recollection {
  add(turn: Turn, text: string): void;
  about(topic: string): Turn[];
}

/** A conversation as it is replayed. */
interface Replay {
  /** What stood before its first row, such as a system prompt. */
  opening: Turn[];
  /** Every turn since. The assistant is sent them all. */
  turns: Turn[];
  recollection: Recollection;
  latest?: Promise<Sample>;
}

export interface Asking {
  newRecollection: () => Recollection;
  assistant: Assistant;
  concurrency: number;
  /** The reply that an earlier attempt got for this row, if it got one. */
  kept?: (sample: Sample, row: number) => Promise<Answered | undefined> | Answered | undefined;
  onAnswered?: (answered: Answered, row: number) => unknown;
}

/** Where an assistant spoke twice to one message, that message is asked once, with its last row's references. */
export function questionsOf(samples: readonly Sample[], tries = 1): Sample[] {
  const questions = samples.filter(({ conversation, question }, index) => {
    const next = samples[index + 1];
    const isSame = conversation !== undefined && next?.conversation === conversation && next.question === question;
    return !isSame || next.history?.findLast(({ role }) => role === 'user')?.content === question;
  });
  return tries > 1 ? repeated(questions, tries) : questions;
}

/** A row without what came with its earlier answer. Passages beside a bare question are the user's own, and stay. */
function withReply(sample: Sample, history: Turn[], answered: Answered): Sample {
  const { id, question, reference, reference_contexts, reference_context_ids, reference_tool_calls, rubric } = sample;
  const { conversation, expected_outcome } = sample;
  const kept = {
    id,
    question,
    reference,
    reference_contexts,
    reference_context_ids,
    reference_tool_calls,
    rubric,
    conversation,
    expected_outcome,
  };
  const row = { ...kept, ...(history.length > 0 && { history }) };
  const extra = Object.fromEntries(Object.entries(sample.extra).filter(([name]) => !STALE_COLUMN.test(name)));
  if ('error' in answered) return { ...row, extra: { ...extra, error: `${NO_ANSWER} ${answered.error}` } };
  const { latency, answer, tool_calls, contexts = sample.answer ? undefined : sample.contexts } = answered;
  return { ...row, answer, contexts, tool_calls, extra: { ...extra, latency } };
}

/** The rows with new answers, in order. A conversation is replayed turn by turn, on the new answers. */
export function askAll(
  samples: readonly Sample[],
  { assistant, concurrency, kept, onAnswered, newRecollection }: Asking,
): AsyncGenerator<Sample> {
  const inQueue = queueOf(concurrency);
  const replays = new Map<string, Replay>();

  async function replyTo(sample: Sample, row: number, { opening, turns }: Replay): Promise<Answered> {
    const { id, question, conversation = id, contexts = [], extra } = sample;
    if (!question) return { error: 'the row has no question.' };
    const earlier = await kept?.(sample, row);
    if (earlier) return earlier;
    const history = [...opening, ...turns].filter(({ content }) => content);
    const messages = [...history, { role: 'user' as const, content: question }].map(({ role, content }) => ({
      role,
      content,
    }));
    const answered = await inQueue(() =>
      assistant({ question, messages, columns: { ...extra, id, conversation, contexts } }),
    );
    await onAnswered?.(answered, row);
    return answered;
  }

  async function answerTurn(sample: Sample, row: number, replay: Replay): Promise<Sample> {
    const { opening, turns, recollection, latest } = replay;
    const last = await latest;
    if (last && last.answer === undefined)
      return withReply(sample, [], { error: 'an earlier turn of this conversation got none.' });
    const exchange: Turn[] = [
      { role: 'user', content: last?.question ?? '' },
      { role: 'assistant', content: last?.answer ?? '', ...(last?.tool_calls && { tool_calls: last.tool_calls }) },
    ];
    for (const turn of last ? exchange : []) {
      turns.push(turn);
      recollection.add(turn, turn.content + JSON.stringify(turn.tool_calls ?? ''));
    }
    const answered = await replyTo(sample, row, replay);
    const topic = `${sample.question} ${'answer' in answered ? answered.answer : ''}`;
    return withReply(sample, [...opening, ...recollection.about(topic)], answered);
  }

  return inOrder(samples.entries(), concurrency * ROWS_AHEAD, ([row, sample]) => {
    const { conversation, history: opening = [] } = sample;
    const replay: Replay = (conversation !== undefined && replays.get(conversation)) || {
      opening,
      turns: [],
      recollection: newRecollection(),
    };
    if (conversation !== undefined) replays.set(conversation, replay);
    return (replay.latest = answerTurn(sample, row, replay));
  });
}
