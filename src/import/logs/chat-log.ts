// A list of messages for each record: OpenAI, Anthropic, Gemini, ShareGPT, LangChain, Ragas, DeepEval and Azure.
import { meaningOf, type Target } from '../columns/names';
import type { Fields, TableRow } from '../table';
import { typeOf } from './blocks';
import { callsOf } from './calls';
import { readConversations, type Conversation } from './conversations';
import type { Format } from './format';
import { listedDocuments } from './listed-documents';
import { addSources, said, type Message } from './message';
import { chatIn, messagesIn, systemPrompt } from './messages';
import { chatOrBranchIn } from './trees';
import { filled, itemsOf, othersIn, pick, pickNumber, pickText } from './values';

const LISTS = `messages conversation.messages conversations conversation turns user_input chat dialog dialogue transcript
  contents query prompt input input.messages inputs.query request.messages body.messages request.input body.input
  request.contents history chat_history`;
const REPLIES =
  'response.body response answer output outputs.messages output.messages inputs.response completion actual_output';
const ASKS = 'query question user_input input prompt inputs.query inputs.question request.input body.input';
const THREAD = 'conversation_id session_id thread_id chat_id';
const IDS = `${THREAD} id uuid`;
const SYSTEM = 'system system_prompt system_instruction instructions request.system request.instructions';
const NESTED_SYSTEM = `request.system_instruction request.config.system_instruction config.system_instruction body.system
  body.instructions chat.params.system chat.system`;
const REFERENCE = 'reference ground_truth expected_output inputs.ground_truth ideal';
const EXPECTED_CALLS = 'reference_tool_calls expected_tools expected_tool_calls';
const RETRIEVED = 'contexts retrieved_contexts retrieval_context';
const KEPT_BY_SERVER = `previous_response_id request.previous_response_id response.previous_response_id
  candidates.0.grounding_metadata response.candidates.0.grounding_metadata`;
/** The tools on offer are bulk, and the same in every record. */
const USED = `${REPLIES} ${IDS} ${SYSTEM} ${REFERENCE} ${EXPECTED_CALLS} ${RETRIEVED} expected_outcome choices usage tools functions tool_definitions`;

const hasText = (record: Fields, target: Target): boolean =>
  Object.entries(record).some(
    ([name, value]) => meaningOf(name)?.target === target && typeof value === 'string' && value && !chatIn(value),
  );

function listIn(record: Fields): { path: string; messages: Message[] } | undefined {
  for (const path of LISTS.split(/\s+/)) {
    const messages = chatOrBranchIn(pick(record, path), record);
    if (messages) return { path, messages };
  }
  return undefined;
}

/** A chat that was opened and never used. */
function emptyListIn(record: Fields): ReturnType<typeof listIn> {
  const list = pick(record, 'messages');
  return Array.isArray(list) && !list.length ? { path: 'messages', messages: [] } : undefined;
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

export function conversationOf(
  { line, cells }: TableRow,
  { path, messages }: { path: string; messages: Message[] },
): Conversation {
  const reply = replyIn(cells);
  const isApart = reply.length > 0 && messages.at(-1)?.role !== 'assistant';
  const judged = isApart ? reply : messages;
  const last = judged.findLast(({ role, text }) => role === 'assistant' && text);
  if (last) addSources(last, pick(cells, isApart ? `${RETRIEVED} context` : RETRIEVED));
  const holders = [cells, pick(cells, 'candidates.0 response.candidates.0')];
  for (const holder of holders) if (last && !last.passages) addSources(last, listedDocuments(holder).documents);
  if (last && pick(cells, KEPT_BY_SERVER)) last.pointsTo ??= 'what the provider kept on its server';
  const [shared, usage] = [pick(cells, 'conversation.context'), pick(cells, 'usage response.usage')];
  for (const message of judged) if (message.role === 'assistant') addSources(message, shared);
  const spent = filled({
    model: pickText(cells, 'model response.model request.model'),
    tokens: pickNumber(usage, 'total_tokens'),
  });
  return {
    line,
    id: pickText(cells, IDS),
    isThread: pick(cells, THREAD) !== undefined,
    past: [...systemPrompt(pick(cells, SYSTEM) ?? pick(cells, NESTED_SYSTEM)), ...(isApart ? messages : [])],
    messages: judged,
    columns: { ...othersIn(cells, `${path} ${USED}`), ...spent },
    ending: {
      reference: pick(cells, REFERENCE),
      reference_tool_calls: callsOf(pick(cells, EXPECTED_CALLS)),
      expected_outcome: pick(cells, 'expected_outcome'),
    },
  };
}

/** A reply in steps, or in typed items, is more than a cell can hold. */
function hasListedReply(record: Fields): boolean {
  const reply = pick(record, REPLIES);
  const list = pick(reply, 'output') ?? reply;
  return (chatIn(list)?.length ?? 0) > 1 || itemsOf(list).some((item) => /^message$|_call$/.test(typeOf(item)));
}

export const noMessages = (record: TableRow): TableRow => ({ ...record, fault: 'holds no messages' });

export const chatLog: Format = {
  name: 'a chat log',
  // A record with a question of its own is a row already, and its messages are its history.
  accepts: (record) =>
    (listIn(record) ?? emptyListIn(record))
      ? !hasText(record, 'question')
      : askedIn(record) !== undefined && hasListedReply(record),
  confirms: (records) => records.some((record) => listIn(record) ?? hasListedReply(record)),
  read(records) {
    const found = records.map((record) => ({
      record,
      list: listIn(record.cells) ?? askedIn(record.cells) ?? emptyListIn(record.cells),
    }));
    const reading = readConversations(
      found.flatMap(({ record, list }) => (list ? [conversationOf(record, list)] : [])),
    );
    const unread = found.flatMap(({ record, list }) => (list ? [] : [noMessages(record)]));
    return { ...reading, rows: [...reading.rows, ...unread] };
  },
};
