// Records with a question and an answer of their own, beside the messages that led from the one to the other.
import { meaningOf } from '../columns/names';
import type { Fields } from '../table';
import { readingOf } from './conversations';
import type { Format } from './format';
import type { Message } from './message';
import { chatIn } from './messages';
import { Thread } from './thread';
import { filled } from './values';

const TAKEN = ['contexts', 'tool_calls', 'history', 'unread_sources'] as const;

/** The list of messages that ends in the text of another of the record's cells. */
function transcriptIn(record: Fields): { key: string; messages: Message[] } | undefined {
  const texts = Object.values(record).flatMap((value) => (typeof value === 'string' ? [value.trim()] : []));
  for (const [key, value] of Object.entries(record)) {
    const messages = chatIn(value);
    const last = messages?.at(-1);
    if (messages && last?.role === 'assistant' && last.text && texts.includes(last.text)) return { key, messages };
  }
  return undefined;
}

function threadOf(messages: Message[]): Thread {
  const thread = new Thread();
  const asked = messages.findLastIndex(({ role, text }) => role === 'user' && text);
  // What the assistant says on the way is not the answer.
  for (const [index, message] of messages.entries())
    thread.add(index > asked && message.role === 'assistant' ? { ...message, text: '' } : message, true);
  thread.reply(messages.at(-1)?.text);
  return thread;
}

const namesField = (record: Fields, target: string): boolean =>
  Object.keys(record).some((name) => meaningOf(name)?.target === target);

export const transcribedRows: Format = {
  name: 'answers with their agents’ messages',
  accepts: (record) =>
    namesField(record, 'question') &&
    !namesField(record, 'contexts') &&
    !namesField(record, 'tool_calls') &&
    transcriptIn(record) !== undefined,
  confirms: (records) => records.some((record) => transcriptIn(record)?.messages.some(({ calls }) => calls.length)),
  read(records) {
    const found = records.map(({ cells }) => transcriptIn(cells));
    const { rows, notes } = readingOf(
      records.map(({ line }, index) => ({ line, thread: threadOf(found[index]?.messages ?? []) })),
      [],
    );
    return {
      rows: records.map((record, index) => {
        const [key, read] = [found[index]?.key, rows[index]];
        if (key === undefined || !read) return record;
        const own = Object.entries(record.cells).filter(([name]) => name !== key);
        const taken = filled(Object.fromEntries(TAKEN.map((field) => [field, read.cells[field]])));
        return { ...read, cells: { ...Object.fromEntries(own), ...taken } };
      }),
      notes,
    };
  },
};
