// The fields of a conversation, in a table that has a row for each turn.
import type { ToolCall, Turn } from '../../core/conversation';
import { InputError } from '../../core/errors';
import { grouped, unique } from '../../core/lists';
import type { Sample } from '../../core/sample';
import { callsOf, withoutId } from '../logs/calls';
import { historyOf } from '../logs/messages';
import { Thread } from '../logs/thread';
import { pickNumber, unpacked } from '../logs/values';

const isEmptyList = (value: unknown): boolean => Array.isArray(value) && !value.length;

/** `unread` are the kinds of thing in their results that are not text. */
export function callsIn(cell: unknown): { calls: ToolCall[]; unread: string[] } {
  const calls = callsOf(cell);
  if (!calls) throw new InputError('is not a list of tool calls, each with a name');
  return { calls: calls.map(withoutId), unread: unique(calls.flatMap(({ unread = [] }) => unread)) };
}

export function historyIn(cell: unknown): Turn[] {
  const messages = isEmptyList(unpacked(cell)) ? [] : historyOf(cell);
  if (!messages) throw new InputError('is not a list of messages, each with a role and a text');
  const turns: Turn[] = [];
  for (const { role, text, calls, returned } of messages) {
    const waiting = turns.at(-1)?.tool_calls?.find(({ result }) => result === undefined);
    if (role !== 'tool')
      turns.push({ role, content: text, ...(calls.length > 0 && { tool_calls: calls.map(withoutId) }) });
    else if (waiting) Object.assign(waiting, { result: text }, returned?.failed && { failed: true });
  }
  return turns;
}

/** Cuts a history that runs on to the row's own question and answer, and takes tools' results for passages if it has none. */
export function completeTurn(sample: Sample): void {
  const { history, question, answer, tool_calls = [] } = sample;
  const results = tool_calls.flatMap(({ result }) => result ?? []);
  if (results.length) sample.contexts ??= results;
  if (history?.at(-1)?.content === answer && history?.at(-2)?.content === question) history?.pop();
  if (history?.at(-1)?.role === 'user' && history.at(-1)?.content === question) history.pop();
}

function giveHistories(turns: readonly Sample[]): void {
  const thread = new Thread();
  for (const sample of turns) {
    thread.add({ role: 'user', text: sample.question ?? '', calls: [] });
    thread.add({ role: 'assistant', text: '', calls: sample.tool_calls ?? [] });
    thread.reply(sample.answer);
    const history = thread.rows.pop()?.history;
    if (history?.length) sample.history = history;
  }
}

const numberOf = ({ extra }: Sample): number => pickNumber(extra, 'turn turn_number turn_index turn_id') ?? NaN;

/** Numbers each conversation's turns, by their own column or else the file's order. With `lackHistory`, the rows before a turn are its history. */
export function placeTurns(samples: readonly Sample[], lackHistory: boolean): void {
  for (const [conversation, rows] of grouped(samples, (sample) => sample.conversation)) {
    if (conversation === undefined) continue;
    const turns = rows.some((row) => Number.isNaN(numberOf(row)))
      ? rows
      : rows.toSorted((a, b) => numberOf(a) - numberOf(b));
    if (lackHistory) giveHistories(turns);
    for (const [index, sample] of turns.entries()) {
      sample.position = { ...sample.position, turn: index + 1, turns: turns.length };
      sample.extra.turn ??= index + 1;
    }
  }
}
