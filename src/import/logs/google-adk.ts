// Google ADK's evaluation sets and results: invocations, each a user's message with all that followed from it.
import { callsOf } from './calls';
import { readConversations } from './conversations';
import type { Format } from './format';
import type { Message } from './message';
import { messagesIn } from './messages';
import { pick, pickItems, pickText } from './values';

const INVOCATIONS = 'eval_metric_result_per_invocation conversation';
const GOLDEN =
  'An evaluation set holds the replies that are expected. They were read as answers; for references, map reference to "answer".';

function stepsOf(invocation: unknown): Message[] {
  const events = pickItems(invocation, 'intermediate_data.invocation_events');
  const calls = callsOf(pick(invocation, 'intermediate_data.tool_uses')) ?? [];
  const results = pickItems(invocation, 'intermediate_data.tool_responses').map((one) => ({ function_response: one }));
  // What agents say to each other on the way is not said to the user.
  const between = events
    .flatMap((event) => messagesIn({ role: 'assistant', parts: pick(event, 'content.parts') }))
    .map((message) => (message.role === 'tool' ? message : { ...message, text: '' }));
  return [{ role: 'assistant', text: '', calls }, ...results.flatMap((result) => messagesIn(result)), ...between];
}

const replyOf = (invocation: unknown): string =>
  messagesIn({ role: 'assistant', parts: pick(invocation, 'final_response.parts') }).at(-1)?.text ?? '';

function messagesOf(entry: unknown): Message[] {
  const [actual, expected] = [pick(entry, 'actual_invocation') ?? entry, pick(entry, 'expected_invocation')];
  const cells = expected
    ? { reference: replyOf(expected), reference_tool_calls: stepsOf(expected).flatMap(({ calls }) => calls) }
    : {};
  return [
    ...messagesIn({ role: 'user', parts: pick(actual, 'user_content.parts') }),
    ...stepsOf(actual),
    { role: 'assistant', text: replyOf(actual), calls: [], cells },
  ];
}

export const googleAdk: Format = {
  name: 'Google ADK evaluation cases',
  accepts: (record) => pick(pickItems(record, INVOCATIONS)[0], 'user_content actual_invocation') !== undefined,
  read: (records) =>
    readConversations(
      records.map(({ line, cells }) => ({
        line,
        id: pickText(cells, 'eval_id'),
        messages: pickItems(cells, INVOCATIONS).flatMap(messagesOf),
      })),
      records.some(({ cells }) => pick(cells, 'conversation')) ? [GOLDEN] : [],
    ),
};
