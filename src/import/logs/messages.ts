// The messages in an entry of a chat, whichever provider or framework wrote it.
import { LOST_RESULT } from '../../core/conversation';
import { isBlank, isRecord, type Fields } from '../table';
import { typeOf } from './blocks';
import { CALL_ID, callsOf, isToolDefinition } from './calls';
import { said, type Message } from './message';
import { isAside, partOf, piecesOf, returnedBy, unknownPart, type Returned } from './parts';
import { ROLE, roleIn, type Role } from './roles';
import { spokenMessage } from './spoken-message';
import { itemsOf, pick, pickItems, pickText, unpacked } from './values';

export const TEXT = 'content contents parts blocks text value message utterance body';

const toolMessage = (returned: Returned): Message => ({
  role: 'tool',
  text: returned.result ?? '',
  calls: [],
  returned,
});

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

/** A tool's message. ChatGPT's export wraps its content, and leaves some of it blank. */
function returnedIn(message: Fields, content: unknown): Returned {
  if (!pick(message, 'author.role') || !pick(content, 'content_type')) return returnedBy(message, untagged(content));
  const parts = [...pickItems(content, 'parts'), pickText(content, 'text result')].filter((part) => !isBlank(part));
  const blocks = parts.map((part) => (typeof part === 'string' ? { text: part } : part));
  return blocks.length ? returnedBy(message, blocks) : { ...returnedBy(message, ''), unread: [LOST_RESULT] };
}

/** An entry that stands beside the messages, and has no role. */
function itemIn(entry: Fields): Message[] {
  const part = partOf(entry);
  if (part.kind === 'call') return [{ role: 'assistant', text: '', calls: [part.call] }];
  return part.kind === 'result' ? [toolMessage(part.returned)] : [];
}

/** A message that is addressed to a tool is a call. */
function addressedCall(message: Fields, content: unknown): Message | undefined {
  if (pickText(message, 'from role') === 'function_call')
    return { role: 'assistant', text: '', calls: callsOf(content) ?? [] };
  const name = pickText(message, 'recipient');
  if (!name || name === 'all' || pick(message, 'author.role') !== 'assistant') return undefined;
  return { role: 'assistant', text: '', calls: [{ name, arguments: unpacked(pick(content, 'text parts.0')) }] };
}

/** What one entry of a chat holds: results of tools, then its own message. Nothing, if it is no message. */
export function messagesIn(entry: unknown, usualRole?: Role): Message[] {
  const message = unwrapped(unpacked(entry));
  if (!isRecord(message)) return [];
  const content = pick(message, TEXT);
  const call = addressedCall(message, content);
  if (call) return [call];
  const role = roleIn(message) ?? usualRole;
  if (!role) return itemIn(message);
  // The whole reply follows the pieces in which it was streamed.
  if (message.partial === true) return [{ role, text: '', calls: [], leftOut: ['piece of a streamed reply'] }];
  const pieces = piecesOf(content);
  const parts = pieces.map(partOf);
  const results = parts.flatMap((part) => (part.kind === 'result' ? [part.returned] : []));
  if (role === 'tool') return (results.length ? results : [returnedIn(message, content)]).map(toolMessage);

  const own = parts.flatMap((part) => (part.kind === 'call' ? [part.call] : []));
  // A provider's own tool is called and answered within one message.
  const others = results.filter((returned) => {
    const asked = own.find(({ id, result }) => id === returned.id && result === undefined);
    return !(asked && Object.assign(asked, returned, { name: asked.name }));
  });
  const spoken = spokenMessage(message, role, { pieces, parts, own });
  const before = [
    ...parts.flatMap((part) => (part.kind === 'system' ? said('system', part.text) : [])),
    ...others.map(toolMessage),
  ];
  const isEmpty = !spoken.text && !spoken.calls.length && !spoken.passages && !spoken.leftOut;
  return before.length && isEmpty ? before : [...before, spoken];
}

function isBookkeeping(entry: unknown): boolean {
  const answersNoCall = roleIn(entry) === 'tool' && pick(entry, CALL_ID) === undefined;
  return isAside(entry) || (answersNoCall && isToolDefinition(pick(entry, 'content') ?? entry));
}

/** An entry that is no message is charged to the message after it, or else to the last. */
function withStrays(entries: unknown[], read: Message[][]): Message[] {
  let next = read.findLast(({ length }) => length)?.at(-1);
  for (let index = entries.length - 1; index >= 0; index--) {
    const first = read[index]?.[0];
    next = first ?? next;
    if (first || !next) continue;
    const { name, holdsProse } = unknownPart(entries[index], pickText(entries[index], ROLE));
    (next.leftOut ??= []).push(name);
    if (holdsProse) (next.unread ??= []).push(name);
  }
  return read.flat();
}

/** The messages of a list that is mostly messages. */
export function chatIn(value: unknown, usualRole?: Role): Message[] | undefined {
  const items = itemsOf(value);
  // LangChain hands a model a batch of chats, nearly always of one.
  const all = items.length === 1 && isRecord(itemsOf(items[0])[0]) ? itemsOf(items[0]) : items;
  const entries = all.filter((entry) => !isBookkeeping(entry));
  const read = entries.map((entry) => messagesIn(entry, usualRole));
  const isChat =
    read.filter(({ length }) => length).length > read.length / 2 ||
    entries.some((entry) => typeOf(entry) === 'message' && roleIn(entry));
  const speaks = read.some((messages) => messages.some(({ text, calls, leftOut }) => text || calls.length || leftOut));
  return isChat && speaks ? withStrays(entries, read) : undefined;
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

/** A system prompt that stands apart, as a text or as parts. */
export const systemPrompt = (content: unknown): Message[] =>
  content === undefined ? [] : messagesIn({ role: 'system', content });
