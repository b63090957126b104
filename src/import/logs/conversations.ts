import type { ToolCall } from '../../core/conversation';
import { TARGETS } from '../columns/names';
import type { Fields, TableRow } from '../table';
import { checkRowCount } from '../limits';
import { counting, naming, type Reading } from './format';
import type { Message } from './message';
import { Thread, type ThreadRow } from './thread';
import { filled } from './values';

export interface Conversation {
  line: number;
  id?: string;
  /** Set where the id is the conversation's, so that other records may go on with it. */
  isThread?: boolean;
  /** Messages that only lead up to the replies that are judged. */
  past?: Message[];
  messages: Message[];
  /** Columns for every row. */
  columns?: Fields;
  /** Fields for the last row. Its `reference_tool_calls` are those of the whole conversation. */
  ending?: Fields;
}

/** A system prompt with this many words may hold facts to check an answer against. */
export const INFORMATIVE_PROMPT = /(?:\S+\s+){9}\S|\S{40}/;

export interface Threaded {
  line: number;
  /** Absent for a single trace. */
  id?: string;
  thread: Thread;
  columns?: Fields;
}

/** The file's own columns must not pass for fields. */
export const keptApart = (columns: Fields = {}): Fields =>
  Object.fromEntries(
    Object.entries(columns).map(([name, value]) => [
      [...TARGETS, 'turn'].includes(name) ? `${name} (imported)` : name,
      value,
    ]),
  );

/** The rows of some threads, under the fields' own names. */
export function readingOf(threads: readonly Threaded[], notes: string[]): Reading {
  const all = threads.flatMap(({ thread }) => thread.rows);
  const hasPassages = all.some(({ passages }) => passages.length);
  const hasCalls = all.some(({ calls, cells }) => calls.length > 0 || cells.reference_tool_calls);
  const fieldsOf = ({ question, answer, history, passages, calls, repeated }: ThreadRow): Fields => {
    const [first] = history;
    const isCheckable = hasPassages || (first?.role === 'system' && INFORMATIVE_PROMPT.test(first.content));
    const texts = new Set(passages.map(({ text }) => text));
    const listed = calls.map((call): ToolCall => ({
      ...call,
      ...(repeated.has(call) && { earlier: true }),
      ...(call.result && !texts.has(call.result) && { sifted: true }),
    }));
    return {
      question,
      answer,
      contexts: isCheckable ? passages.map(({ text }) => text) : undefined,
      context_ids: passages.length && passages.every(({ id }) => id) ? passages.map(({ id }) => id) : undefined,
      history: history.length ? history : undefined,
      tool_calls: hasCalls ? listed : undefined,
    };
  };
  const rows = threads.flatMap(({ line, id, thread, columns }) => {
    const unread = thread.unread.ofRows();
    return thread.rows.map((row, index): TableRow => {
      const own = {
        id: id && `${id}:${index + 1}`,
        conversation: id,
        ...fieldsOf(row),
        unread_sources: unread[index]?.length ? unread[index] : undefined,
        ...filled(row.cells),
      };
      return { line, cells: { ...filled(own), ...keptApart(columns) }, carried: row.carried };
    });
  });
  const leftOut = counting(
    'Parts that are not text, not understood or not in the final conversation, and were left out',
    threads.flatMap(({ thread }) => thread.leftOut),
  );
  const long = threads.flatMap(({ id, line, thread }) => (thread.wasCut ? [id ?? line] : []));
  const cut = 'Long conversations, whose rows keep the latest turns and results, and the older ones that bear on them';
  const fields = TARGETS.map((target) => [target, rows.some(({ cells }) => target in cells) ? [target] : []] as const);
  return { rows, notes: [...notes, ...leftOut, ...naming(cut, long)], fields: Object.fromEntries(fields) };
}

/** The assistant's whole turn, with nothing in it. That is a row, so that it can count against the assistant. */
const isEmptyReply = ({ role, text, calls, cells }: Message, previous?: Message, next?: Message): boolean =>
  role === 'assistant' &&
  !(text || calls.length || cells?.reference_tool_calls) &&
  ['user', 'tool'].includes(previous?.role ?? 'user') &&
  (next?.role ?? 'user') === 'user';

/** In a script there are only the user's turns, and each is a row that waits for its answer. */
function threadOf({ past = [], messages, ending = {} }: Conversation, isScript: boolean): Thread {
  const thread = new Thread();
  for (const message of past) thread.add(message, true);
  const firstCall = thread.calls.length;
  for (const [index, message] of messages.entries()) {
    thread.add(message);
    if (isEmptyReply(message, messages[index - 1], messages[index + 1])) thread.reply(undefined);
    if (isScript && message.role === 'user') thread.reply(undefined);
  }
  if (ending.reference_tool_calls && !thread.rows.length) thread.reply(undefined);
  const last = thread.rows.at(-1);
  if (last) last.cells = { ...last.cells, ...filled(ending) };
  if (last && ending.expected_outcome) last.calls = [...new Set([...last.calls, ...thread.looseCalls])];
  if (last && ending.reference_tool_calls) {
    last.calls = thread.calls.slice(firstCall);
    last.repeated = new Set(thread.rows.slice(0, -1).flatMap(({ calls }) => calls));
  }
  return thread;
}

/** A log of requests repeats the whole conversation each time. Only its last, longest record is kept. */
function withoutBeginnings(conversations: readonly Conversation[]): Conversation[] {
  const later = new Map<string | undefined, Conversation>();
  const kept = conversations.toReversed().filter((one) => {
    const whole = one.isThread ? later.get(one.id)?.messages : undefined;
    const isBeginning =
      whole &&
      one.messages.length < whole.length &&
      one.messages.every(({ text }, index) => text === whole[index]?.text);
    return !isBeginning && later.set(one.id, one);
  });
  return kept.reverse();
}

/** A row for each assistant turn that has text. */
export function readConversations(conversations: readonly Conversation[], notes: string[] = []): Reading {
  const isScript = conversations.every(({ messages }) => messages.every(({ role }) => role !== 'assistant'));
  const uses = new Map<string, number>();
  let rowCount = 0;
  const threads = withoutBeginnings(conversations).map((conversation, index) => {
    const name = conversation.id ?? String(index + 1);
    const use = (uses.get(name) ?? 0) + 1;
    uses.set(name, use);
    const thread = threadOf(conversation, isScript);
    checkRowCount((rowCount += thread.rows.length));
    if (conversation.isThread) for (const row of thread.rows) row.cells = { ...row.cells, conversation: name };
    return { ...conversation, id: use > 1 ? `${name} (${use})` : name, thread };
  });
  const ids = (test: (one: (typeof threads)[number]) => boolean): string[] => threads.filter(test).map(({ id }) => id);
  return readingOf(threads, [
    ...notes,
    ...(isScript ? ['The file has only the users’ messages, and no answers yet.'] : []),
    ...naming(
      'Conversations in which the assistant says nothing, and which give no row',
      ids(({ thread }) => !thread.rows.length),
    ),
    ...naming(
      'Conversations whose last message, from the user, has no reply and gives no row',
      ids(({ thread, messages }) => !isScript && thread.rows.length > 0 && messages.at(-1)?.role === 'user'),
    ),
    ...naming(
      'Conversations that end in tool calls with no reply, which are not judged',
      ids(
        ({ thread, ending }) =>
          thread.rows.length > 0 &&
          thread.looseCalls.length > 0 &&
          !(ending?.reference_tool_calls ?? ending?.expected_outcome),
      ),
    ),
  ]);
}
