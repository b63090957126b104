// How to speak to an assistant: the body of a request, and where its reply holds the answer.
import * as v from 'valibot';
import type { Answered, Asked } from '../../core/assistant';
import { asText } from '../../core/conversation';
import { InputError, messageOf } from '../../core/errors';
import { parsedBy } from '../../core/project';
import { checkValue } from '../../import/limits';
import { callsOf, withoutId } from '../../import/logs/calls';
import { messagesIn } from '../../import/logs/messages';
import { passagesIn } from '../../import/logs/passages';
import { pick } from '../../import/logs/values';
import { isRecord } from '../../import/table';
import { hasFinalText } from '../../text/missing-answer';

const ApiSchema = v.strictObject({
  format: v.optional(v.literal(1)),
  body: v.union([v.array(v.unknown()), v.record(v.string(), v.unknown())]),
  /** Dotted paths into the reply. */
  answer: v.string(),
  contexts: v.optional(v.string()),
  tool_calls: v.optional(v.string()),
  /** A value may name a variable of the environment, as `${NAME}`. */
  headers: v.optional(v.record(v.string(), v.string()), {}),
});

export type Api = v.InferOutput<typeof ApiSchema>;

const PLACEHOLDER = /\{\{\s*([^{}]+?)\s*\}\}/g;
const USUAL_PASSAGES =
  'contexts sources citations documents choices.0.message.context.citations choices.0.message.contexts';

export const namesIn = ({ body }: Api): string[] =>
  Array.from(JSON.stringify(body).matchAll(/\{\{\s*([^{}"]+?)\s*\}\}/g), ([, name = '']) => name);

export function parseApi(input: unknown): Api {
  const api = parsedBy(ApiSchema, input);
  if (!namesIn(api).some((name) => name === 'question' || name === 'messages'))
    throw new InputError('"body" must hold {{question}} or {{messages}}.');
  return api;
}

/** Values go into the parsed template, once, so nothing in a question can change the body's shape or be expanded. */
export function bodyFor(template: unknown, asked: Asked): unknown {
  const { question, messages, columns } = asked;
  const values = new Map(Object.entries({ ...columns, question, messages, history: messages.slice(0, -1) }));
  function filled(part: unknown): unknown {
    if (Array.isArray(part)) return part.map(filled);
    if (isRecord(part)) return Object.fromEntries(Object.entries(part).map(([key, inner]) => [key, filled(inner)]));
    if (typeof part !== 'string') return part;
    const [whole] = part.matchAll(PLACEHOLDER);
    if (whole?.[0] === part) return values.get(whole[1] ?? '') ?? null;
    return part.replace(PLACEHOLDER, (_, name: string) => asText(values.get(name) ?? ''));
  }
  return filled(template);
}

/** What stands at a path such as `data.choices[0].text`. A step `*` takes every item of a list. */
function valueAt(reply: unknown, path: string): unknown {
  const steps = path
    .replace(/^\$/, '')
    .replaceAll('[]', '.*')
    .split(/[.[\]]+/)
    .filter(Boolean);
  const walk = (value: unknown, [step, ...rest]: string[]): unknown => {
    if (step === undefined || typeof value !== 'object' || value === null)
      return step === undefined ? value : undefined;
    if (Array.isArray(value) && !/^\d+$/.test(step))
      return value.map((item) => walk(item, step === '*' ? rest : [step, ...rest]));
    return Object.hasOwn(value, step) ? walk((value as Record<string, unknown>)[step], rest) : undefined;
  };
  return walk(reply, steps);
}

/** Without `api`, the reply is a chat completion. */
export function answerIn(reply: unknown, api: Api | undefined, latency: number): Answered {
  const message = api ? undefined : messagesIn(pick(reply, 'choices.0.message'), 'assistant').at(-1);
  const given = api ? valueAt(reply, api.answer) : message?.text;
  const answer = given === undefined || given === null ? '' : asText(given).trim();
  if (!answer)
    return {
      error: `its reply has no text at ${api?.answer ?? 'choices.0.message.content'}: ${asText(reply).slice(0, 200)}`,
    };
  if (pick(reply, 'choices.0.finish_reason') === 'length')
    return { error: 'its reply was cut off at the server’s limit of tokens. Raise that limit.' };
  if (!hasFinalText(answer)) return { error: 'its reply holds reasoning, and no answer after it.' };
  const passages = api ? api.contexts && valueAt(reply, api.contexts) : pick(reply, USUAL_PASSAGES);
  const calls = api?.tool_calls
    ? callsOf(valueAt(reply, api.tool_calls))
    : message?.calls.length
      ? message.calls
      : undefined;
  const contexts = passages === undefined ? undefined : passagesIn(passages).map(({ text }) => text);
  const answered = { answer, contexts, tool_calls: calls?.map(withoutId), latency };
  try {
    checkValue(answered, () => 'its reply');
    return answered;
  } catch (error) {
    // One row past the limits of a file would have `eval` refuse them all.
    return { error: messageOf(error) };
  }
}
