// Puts a data set's questions to the team's own assistant, for the app and the command line alike.
import { NO_ANSWER, type Answered, type Assistant } from '../core/assistant';
import type { Turn } from '../core/conversation';
import type { Sample } from '../core/sample';
import { queueOf } from '../core/queue';
import { inOrder } from './order';

/** Finished rows that may wait behind a slow one, for each request in flight. */
const ROWS_AHEAD = 50;
/** These columns tell of the earlier answer. */
const STALE = /^(?:error|latency|latency_ms|tokens|cost|model|release)$/;

export interface Asking {
  assistant: Assistant;
  concurrency: number;
  /** The reply that an earlier attempt got for this row, if it got one. */
  kept?: (sample: Sample, row: number) => Promise<Answered | undefined> | Answered | undefined;
  onAnswered?: (answered: Answered, row: number) => unknown;
}

/** Where an assistant spoke twice to one message, that message is asked once, with its last row's references. */
export const questionsOf = (samples: readonly Sample[]): Sample[] =>
  samples.filter(({ conversation, question }, index) => {
    const next = samples[index + 1];
    const isSame = conversation !== undefined && next?.conversation === conversation && next.question === question;
    return !isSame || next.history?.findLast(({ role }) => role === 'user')?.content === question;
  });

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
  const extra = Object.fromEntries(Object.entries(sample.extra).filter(([name]) => !STALE.test(name)));
  if ('error' in answered) return { ...row, extra: { ...extra, error: `${NO_ANSWER} ${answered.error}` } };
  const { latency, answer, tool_calls, contexts = sample.answer ? undefined : sample.contexts } = answered;
  return { ...row, answer, contexts, tool_calls, extra: { ...extra, latency } };
}

/** The rows with new answers, in order. A conversation is replayed turn by turn, on the new answers. */
export function askAll(
  samples: readonly Sample[],
  { assistant, concurrency, kept, onAnswered }: Asking,
): AsyncGenerator<Sample> {
  const inQueue = queueOf(concurrency);
  const ask: typeof assistant = (question) => inQueue(() => assistant(question));
  const latest = new Map<string, Promise<Sample>>();

  async function replyTo(sample: Sample, row: number, history: Turn[]): Promise<Answered> {
    const { id, question, conversation = id, contexts = [], extra } = sample;
    if (!question) return { error: 'the row has no question.' };
    const earlier = await kept?.(sample, row);
    if (earlier) return earlier;
    const messages = [...history.filter(({ content }) => content), { role: 'user' as const, content: question }];
    const answered = await ask({
      question,
      messages: messages.map(({ role, content }) => ({ role, content })),
      columns: { ...extra, id, conversation, contexts },
    });
    await onAnswered?.(answered, row);
    return answered;
  }

  async function answerTurn(sample: Sample, row: number, previous: Promise<Sample> | undefined): Promise<Sample> {
    const last = await previous;
    if (last && last.answer === undefined)
      return withReply(sample, [], { error: 'an earlier turn of this conversation got none.' });
    const exchange: Turn[] = [
      { role: 'user', content: last?.question ?? '' },
      { role: 'assistant', content: last?.answer ?? '', ...(last?.tool_calls && { tool_calls: last.tool_calls }) },
    ];
    const history = last ? [...(last.history ?? []), ...exchange] : (sample.history ?? []);
    return withReply(sample, history, await replyTo(sample, row, history));
  }

  return inOrder(samples.entries(), concurrency * ROWS_AHEAD, ([row, sample]) => {
    const { conversation } = sample;
    const done = answerTurn(sample, row, conversation === undefined ? undefined : latest.get(conversation));
    if (conversation !== undefined) latest.set(conversation, done);
    return done;
  });
}
