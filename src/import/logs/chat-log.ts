// A list of messages for each record: OpenAI, Anthropic, Gemini, ShareGPT, LangChain, Ragas, DeepEval and Azure.
import { meaningOf, type Target } from '../columns/names';
import type { Fields, TableRow } from '../table';
import { callsOf } from './calls';
import { readConversations, type Conversation } from './conversations';
import { naming, type Format } from './format';
import { chatIn, messagesIn, said, systemPrompt, type Message } from './messages';
import { filled, othersIn, pick, pickItems, pickNumber, pickText } from './values';

const LISTS = `messages conversation.messages conversations conversation turns user_input chat dialog dialogue transcript
  contents query prompt input input.messages inputs.query request.messages body.messages history chat_history`;
const REPLIES = 'response answer output outputs.messages output.messages inputs.response completion actual_output';
const ASKS = 'query question user_input input prompt inputs.query inputs.question';
const THREAD = 'conversation_id session_id thread_id chat_id';
const IDS = `${THREAD} id uuid`;
const SYSTEM = 'system system_prompt system_instruction instructions request.system';
const REFERENCE = 'reference ground_truth expected_output inputs.ground_truth ideal';
const EXPECTED_CALLS = 'reference_tool_calls expected_tools expected_tool_calls';
const RETRIEVED = 'contexts retrieved_contexts retrieval_context';
/** The tools on offer are bulk, and the same in every record. */
const USED = `${REPLIES} ${IDS} ${SYSTEM} ${REFERENCE} ${EXPECTED_CALLS} ${RETRIEVED} expected_outcome choices usage tools functions tool_definitions`;

const hasText = (record: Fields, target: Target): boolean =>
  Object.entries(record).some(
    ([name, value]) => meaningOf(name)?.target === target && typeof value === 'string' && value && !chatIn(value),
  );

function listIn(record: Fields): { path: string; messages: Message[] } | undefined {
  for (const path of LISTS.split(/\s+/)) {
    const messages = chatIn(pick(record, path));
    if (messages) return { path, messages };
  }
  return undefined;
}

/** A plain question is a chat of one message. */
function askedIn(record: Fields): ReturnType<typeof listIn> {
  const messages = said('user', pickText(record, ASKS));
  return messages.length ? { path: ASKS, messages } : undefined;
}

/** The reply, where it stands beside the messages that led to it. */
function replyIn(record: Fields): Message[] {
  const reply = pick(record, REPLIES);
  const messages =
    chatIn(reply) ??
    chatIn(pick(reply, 'output')) ??
    messagesIn(pick(reply ?? record, 'choices.0 candidates.0.content') ?? reply);
  return messages.length ? messages : said('assistant', pickText(record, REPLIES));
}

function conversationOf(
  { line, cells }: TableRow,
  { path, messages }: { path: string; messages: Message[] },
): Conversation {
  const reply = replyIn(cells);
  const isApart = reply.length > 0 && messages.at(-1)?.role !== 'assistant';
  const judged = isApart ? reply : messages;
  const last = judged.findLast(({ role, text }) => role === 'assistant' && text);
  if (last) last.passages ??= pick(cells, isApart ? `${RETRIEVED} context` : RETRIEVED);
  const [shared, usage] = [pick(cells, 'conversation.context'), pick(cells, 'usage response.usage')];
  for (const message of judged) if (message.role === 'assistant') message.passages ??= shared;
  const spent = filled({
    model: pickText(cells, 'model response.model request.model'),
    tokens: pickNumber(usage, 'total_tokens'),
  });
  return {
    line,
    id: pickText(cells, IDS),
    isThread: pick(cells, THREAD) !== undefined,
    past: [...systemPrompt(pick(cells, SYSTEM)), ...(isApart ? messages : [])],
    messages: judged,
    columns: { ...othersIn(cells, `${path} ${USED}`), ...spent },
    ending: {
      reference: pick(cells, REFERENCE),
      reference_tool_calls: callsOf(pick(cells, EXPECTED_CALLS)),
      expected_outcome: pick(cells, 'expected_outcome'),
    },
  };
}

export const chatLog: Format = {
  name: 'a chat log',
  // A record with a question of its own is a row already, and its messages are its history.
  accepts: (record) =>
    listIn(record)
      ? !hasText(record, 'question')
      : askedIn(record) !== undefined && (chatIn(pick(record, REPLIES))?.length ?? 0) > 1,
  read(records, unit) {
    const found = records.map((record) => ({ record, list: listIn(record.cells) ?? askedIn(record.cells) }));
    const strays = found.flatMap(({ record, list }) => {
      const isOdd =
        list &&
        pickItems(record.cells, list.path).some(
          (one) => !Array.isArray(one) && pick(one, 'type') !== 'reasoning' && !messagesIn(one).length,
        );
      return isOdd ? [record.line] : [];
    });
    const reading = readConversations(
      found.flatMap(({ record, list }) => (list ? [conversationOf(record, list)] : [])),
      naming(
        `${unit}s with an entry that is no message of the user, the assistant or a tool, and was left out`,
        strays,
      ),
    );
    const unread = found.flatMap(({ record, list }) => (list ? [] : [{ ...record, fault: 'holds no messages' }]));
    return { ...reading, rows: [...reading.rows, ...unread] };
  },
};
