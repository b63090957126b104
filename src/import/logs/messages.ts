// One message of a chat, whichever provider or framework wrote it.
import { asText, type Turn } from '../../core/conversation';
import { normalName } from '../columns/names';
import { isRecord, type Fields } from '../table';
import { CALL_ID, callOf, callsOf, isMarkedFailed, resultText, type LoggedCall } from './calls';
import { withoutCalls, withoutPassages } from './inline';
import { itemsOf, pick, pickItems, pickText, unpacked } from './values';

export interface Message {
  role: Turn['role'] | 'tool';
  text: string;
  calls: LoggedCall[];
  /** For a tool's result: the call that it answers. */
  to?: { id?: string; name?: string; failed: boolean };
  /** What was retrieved for it, as a cell of passages. */
  passages?: unknown;
  /** Fields and columns for its row. */
  cells?: Fields;
}

const ROLES: [Message['role'], RegExp][] = [
  ['system', /^(?:system|developer)$/],
  ['user', /^(?:user|human|customer|client|visitor|caller|prompter|enduser)$/],
  ['assistant', /^(?:assistant|ai|gpt|chatgpt|model|bot|chatbot|agent|llm)$/],
  ['tool', /^(?:tool|function|observation|ipython|(?:tool|function)(?:response|result))$/],
];
export const ROLE = 'role from speaker sender author.role author message_type type';
export const TEXT = 'content contents parts text value message utterance body';
export const CALLS =
  'tool_calls tools_called function_call additional_kwargs.tool_calls additional_kwargs.function_call';
export const PASSAGES =
  'retrieval_context retrieved_contexts contexts context.citations context documents passages sources';
const CALL_TYPE = /^(?:\w+_)?(?:tool|function)[-_](?:call|use)$/;
const RESULT_TYPE = /(?:tool|function)[-_](?:result|call_response|call_output)$/;

export function roleNamed(name: string | undefined): Message['role'] | undefined {
  const plain = normalName(name ?? '').replace(/message(?:chunk)?$|^messagerole/, '');
  return ROLES.find(([, pattern]) => pattern.test(plain))?.[0];
}

const roleIn = (message: unknown): Message['role'] | undefined =>
  ROLE.split(' ').flatMap((key) => roleNamed(pickText(message, key)) ?? [])[0];

function resultOf(record: unknown, value: unknown): Message {
  const [id, name] = [pickText(record, `${CALL_ID} id`), pickText(record, 'name tool_name')];
  return { role: 'tool', text: resultText(value) ?? '', calls: [], to: { id, name, failed: isMarkedFailed(record) } };
}

function resultIn(part: unknown): Message | undefined {
  const record = RESULT_TYPE.test(pickText(part, 'type') ?? '') ? part : pick(part, 'function_response tool_result');
  if (record === undefined) return undefined;
  return resultOf(record, pick(record, 'tool_result content response result output.value output'));
}

const callIn = (part: unknown): LoggedCall | undefined =>
  CALL_TYPE.test(pickText(part, 'type') ?? '') || pick(part, 'function_call tool_use') ? callOf(part) : undefined;

function textIn(part: unknown): string {
  if (typeof part === 'string' || typeof part === 'number') return String(part).trim();
  const isAside = pick(part, 'thought') === true || /thinking|reasoning|image|audio/.test(pickText(part, 'type') ?? '');
  return isAside ? '' : (pickText(part, 'text text.value message_content.text content refusal') ?? '');
}

/** A message's parts. A text is unpacked only where it holds parts: an answer may well be JSON. */
function partsOf(content: unknown): unknown[] {
  const items = itemsOf(typeof content === 'string' ? content : (pick(content, 'parts') ?? content));
  const isPart = (item: unknown): boolean =>
    /text|tool|function|image|thinking/.test(pickText(item, 'type') ?? '') ||
    pick(item, 'function_call function_response') !== undefined;
  if (typeof content === 'string') return items.length && items.every(isPart) ? items : [content];
  if (items.length || Array.isArray(content) || content === undefined) return items;
  return [textIn(content) || (callIn(content) ?? resultIn(content)) ? content : asText(content)];
}

/** Takes off the wrappers of LangChain, OpenInference and a completion's choices. */
function unwrapped(value: unknown): unknown {
  if (Array.isArray(value) && value.length === 2 && typeof value[0] === 'string')
    return { role: value[0], content: value[1] as unknown };
  const inner = pick(value, 'kwargs data message');
  if (!isRecord(inner) || pick(value, 'content') !== undefined) return value;
  const role = pickText(inner, 'role') ?? pickItems(value, 'id').at(-1) ?? pickText(value, ROLE);
  return role ? { ...inner, role } : inner;
}

const untagged = (content: unknown): unknown =>
  typeof content === 'string' ? content.replace(/<\/?tool_response>/g, '') : content;

function ownMessage(message: Fields, role: Turn['role'], parts: unknown[]): Message {
  const said = parts.filter((part) => typeof part === 'string' || !(resultIn(part) ?? callIn(part)));
  // Citations cut one sentence into several parts.
  const isCut = said.some((part) => pick(part, 'citations'));
  const joined = isCut
    ? said.map((part) => (isRecord(part) && typeof part.text === 'string' ? part.text : '')).join('')
    : said.map(textIn).filter(Boolean).join('\n\n');
  const written = (joined.trim() || (pickText(message, 'refusal') ?? '')).replace(/\r\n?/g, '\n');
  const inline: Partial<Message> =
    role === 'user' ? withoutPassages(written) : role === 'assistant' ? withoutCalls(written) : {};
  const listed = callsOf(pick(message, CALLS)) ?? [];
  const documents = parts.flatMap((part) => (pick(part, 'source.type') === 'text' ? [pick(part, 'source.data')] : []));
  const expected = callsOf(pick(message, 'expected_tools reference_tool_calls'));
  return {
    role,
    text: inline.text ?? written,
    calls: listed.length
      ? listed
      : [...parts.flatMap((part) => (isRecord(part) && callIn(part)) || []), ...(inline.calls ?? [])],
    passages: pick(message, PASSAGES) ?? (documents.length ? documents : inline.passages),
    cells: expected && { reference_tool_calls: expected },
  };
}

/** What one entry of a chat holds: results of tools, then its own message. Nothing, if it is no message. */
export function messagesIn(entry: unknown, usualRole?: Message['role']): Message[] {
  const message = unwrapped(unpacked(entry));
  if (!isRecord(message)) return [];
  const isCall = pickText(message, 'from role') === 'function_call';
  const role = isCall ? 'assistant' : (roleIn(message) ?? usualRole);
  if (!role) {
    const [call, result] = [callIn(message), resultIn(message)];
    return call ? [{ role: 'assistant', text: '', calls: [call] }] : result ? [result] : [];
  }
  const content = pick(message, TEXT);
  if (isCall) return [{ role, text: '', calls: callsOf(content) ?? [] }];
  const parts = partsOf(content);
  const results = parts.flatMap((part) => resultIn(part) ?? []);
  if (role === 'tool') return results.length ? results : [resultOf(message, untagged(content))];
  const own = ownMessage(message, role, parts);
  // A provider's own tool is called and answered within one message.
  const others = results.filter(({ text, to }) => {
    const call = own.calls.find(({ id }) => id && id === to?.id);
    return !(call && Object.assign(call, { result: text }));
  });
  return others.length && !own.text && !own.calls.length ? others : [...others, own];
}

/** The messages of a list that is mostly messages. */
export function chatIn(value: unknown, usualRole?: Message['role']): Message[] | undefined {
  const items = itemsOf(value).filter((item) => pick(item, 'type') !== 'reasoning');
  // LangChain hands a model a batch of chats, nearly always of one.
  const entries = items.length === 1 && isRecord(itemsOf(items[0])[0]) ? itemsOf(items[0]) : items;
  const read = entries.map((entry) => messagesIn(entry, usualRole));
  const isChat = read.filter(({ length }) => length).length > read.length / 2;
  return isChat && read.flat().some(({ text, calls }) => text || calls.length) ? read.flat() : undefined;
}

/** Earlier turns as messages, or as Gradio's pairs of a question and its answer. */
export function historyOf(value: unknown): Message[] | undefined {
  const pairs = itemsOf(value).map((item) =>
    Array.isArray(item) && item.length === 2 ? item.filter((one) => typeof one === 'string') : [],
  );
  const arePairs = pairs.length > 0 && pairs.every(({ length }) => length === 2);
  return (
    chatIn(value) ??
    (arePairs
      ? pairs.flatMap(([question, answer]) => [...said('user', question), ...said('assistant', answer)])
      : undefined)
  );
}

export const said = (role: Message['role'], text: string | undefined): Message[] =>
  text ? [{ role, text, calls: [] }] : [];

/** A system prompt that stands apart, as a text or as parts. */
export const systemPrompt = (content: unknown): Message[] =>
  content === undefined ? [] : messagesIn({ role: 'system', content });
