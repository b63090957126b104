// A record for each message, with its conversation, its role and its text.
import { grouped } from '../../core/lists';
import { meaningOf } from '../columns/names';
import type { Fields, TableRow } from '../table';
import { keptApart, readConversations } from './conversations';
import { naming, type Format } from './format';
import type { Message } from './message';
import { messagesIn, TEXT } from './messages';
import { ROLE, roleIn, type Role } from './roles';
import { CALLS, PASSAGES } from './spoken-message';
import { othersIn, pick, pickText } from './values';

const CONVERSATION = `conversation_id conversation conv_id session_id session thread_id thread chat_id chat dialog_id dialogue_id
  ticket_id ticket`;
const ORDER = 'message_index turn_index turn_number turn sequence seq index order timestamp created_at time';
const SENTENCE = /\p{L}\s+\S+\s+\S|\p{sc=Han}{4}/u;
const USED = `${CONVERSATION} ${ROLE} ${TEXT} ${CALLS} ${PASSAGES} id turn tool_call_id kwargs data lc`;

function orderOf({ cells }: TableRow): number {
  const written = pickText(cells, ORDER) ?? '';
  return /^\d{4}-\d\d-\d\d/.test(written) ? Date.parse(written) : Number(written || NaN);
}

/** In the order that a column gives, if every message has a place in it. Of a file that runs backward, ties do too. */
function inOrder(records: TableRow[]): TableRow[] {
  const places = new Map(records.map((record) => [record, orderOf(record)]));
  const [first = 0, ...rest] = places.values();
  if ([first, ...rest].some(Number.isNaN)) return records;
  const isBackward = first > (rest.at(-1) ?? first);
  return (isBackward ? records.toReversed() : records).toSorted((a, b) => (places.get(a) ?? 0) - (places.get(b) ?? 0));
}

const messagesOf = (cells: Fields): Message[] =>
  messagesIn(cells).map((message) => ({
    ...message,
    cells: { ...message.cells, ...keptApart(othersIn(cells, USED)) },
  }));

/**
 * A table of answers may have a column that says who asked, such as "customer" or "agent". Its rows then hold a second text
 * beside the message, and do not follow each other in conversations.
 */
function areMessages(records: Fields[]): boolean {
  const textsBeside = (role: Role): Map<string, string[]> => {
    const cells = records
      .filter((record) => roleIn(record) === role)
      .flatMap((record) => Object.entries(othersIn(record, USED)));
    const texts = cells.flatMap(([name, text]) =>
      typeof text === 'string' && SENTENCE.test(text) ? [{ name, text }] : [],
    );
    return new Map([...grouped(texts, ({ name }) => name)].map(([name, own]) => [name, own.map(({ text }) => text)]));
  };
  const [ofUsers, ofAssistant] = [textsBeside('user'), textsBeside('assistant')];
  if ([...ofUsers.keys()].some((name) => meaningOf(name)?.target === 'answer')) return false;
  const hasReplies = records.some((record) => roleIn(record) === 'assistant');
  const hasSecondText = [...ofUsers].some(
    ([name, texts]) => new Set(texts).size > Math.max(1, texts.length / 2) && (!hasReplies || ofAssistant.has(name)),
  );
  const ids = records.flatMap((record) => pickText(record, CONVERSATION) ?? []);
  return !hasSecondText || (hasReplies && ids.length > 0 && new Set(ids).size < records.length);
}

export const messageTable: Format = {
  name: 'a table of messages',
  accepts: (record) =>
    pick(record, 'answer response') === undefined && messagesIn(record).some(({ text, calls }) => text || calls.length),
  confirms: areMessages,
  read(records, unit) {
    // A cell that is left empty, or merged, belongs to the conversation above it.
    let latest = '';
    const conversations = grouped(records, ({ cells }) => (latest = pickText(cells, CONVERSATION) ?? latest));
    const strays = records.filter(({ cells }) => !messagesIn(cells).length).map(({ line }) => line);
    return readConversations(
      [...conversations].map(([id, own]) => ({
        line: own[0]?.line ?? 0,
        id: id || undefined,
        messages: inOrder(own).flatMap(({ cells }) => messagesOf(cells)),
      })),
      naming(`${unit}s whose role is not the user, the assistant or a tool, and which were left out`, strays),
    );
  },
};
