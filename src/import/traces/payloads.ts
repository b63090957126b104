// The question in a span's input, and the answer in its output.
import type { Message } from '../logs/message';
import { chatIn, messagesIn } from '../logs/messages';
import { itemsOf, pick, unpacked } from '../logs/values';
import { isRecord } from '../table';

const ASKS =
  'question query user_query user_input user_message query_str task input message prompt text content kwargs args.0';
const ANSWERS =
  'answer final_answer final_output response output result reply completion generation text content message';
/** What Python prints for a stream that was never read. */
const PRINTED_OBJECT = /^<[^<>]+ at 0x[\da-f]+>$/i;
const MOST_WRAPPERS = 4;

export const chatOfInput = (input: unknown): Message[] | undefined =>
  chatIn(input) ??
  chatIn(pick(input, 'messages contents input prompt kwargs.messages args.0.messages request.messages request.input'));

export function chatOfOutput(output: unknown): Message[] | undefined {
  const one = messagesIn(
    pick(output, 'choices.0 candidates.0.content generations.0.0.message generations.0.message') ?? output,
  );
  return one.length ? one : (chatIn(output) ?? chatIn(pick(output, 'messages output')));
}

/** The text under one of `keys`, or the only text that there is. */
function textUnder(value: unknown, keys: string, read: (inner: unknown) => string | undefined): string | undefined {
  if (typeof value === 'string') return PRINTED_OBJECT.test(value) ? undefined : value.trim() || undefined;
  for (const key of keys.split(' ')) {
    const text = read(pick(value, key));
    if (text) return text;
  }
  const [only, ...others] = isRecord(value) ? Object.values(value) : itemsOf(value);
  return others.length || pick(value, 'role') ? undefined : read(only);
}

export function questionIn(input: unknown, depth = MOST_WRAPPERS): string | undefined {
  if (input === undefined || !depth) return undefined;
  const value = unpacked(input);
  const chat = pick(value, 'question query') ? undefined : chatOfInput(value);
  if (chat) return chat.findLast(({ role, text }) => role === 'user' && text)?.text;
  return textUnder(value, ASKS, (inner) => questionIn(inner, depth - 1));
}

export function answerIn(output: unknown, depth = MOST_WRAPPERS): string | undefined {
  if (output === undefined || !depth) return undefined;
  const value = unpacked(output);
  const chat = pick(value, 'answer') ? undefined : chatOfOutput(value);
  const last = chat?.findLast(({ role, text, calls }) => role !== 'assistant' || text || calls.length);
  if (chat) return (last?.role === 'assistant' && last.text) || undefined;
  return textUnder(value, `${ANSWERS} choices.0.text generations.0.0.text 0.content`, (inner) =>
    answerIn(inner, depth - 1),
  );
}
