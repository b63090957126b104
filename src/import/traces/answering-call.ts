// The model call that wrote a trace's answer, and the messages that it was given.
import { asText } from '../../core/conversation';
import type { Message } from '../logs/message';
import { messagesIn, systemPrompt } from '../logs/messages';
import { sourcesIn } from '../logs/passages';
import { pick, unpacked } from '../logs/values';
import { answerIn, chatOfInput, chatOfOutput, questionIn } from './payloads';
import { Prompt } from './prompt';
import type { TraceSpan } from './span';

/** The model call that wrote the answer. One that grades or repeats the answer has it in its prompt already. */
export function answeringCall(models: TraceSpan[], answer: string | undefined): TraceSpan | undefined {
  if (models.length < 2 || !answer) return models.at(-1);
  const told = new Prompt(answer);
  const replies = new Map(models.map((model) => [model, answerIn(model.output) ?? '']));
  const isNew = ({ input }: TraceSpan): boolean => !new Prompt(asText(input ?? '')).holds(answer);
  const writers = models.filter((model) => new Prompt(replies.get(model) ?? '').holds(answer));
  // A program may add to what the model wrote.
  const isMostOfIt = (reply = ''): boolean => 2 * reply.length > answer.length && told.holds(reply);
  const likely = writers.length ? writers : models.filter((model) => isMostOfIt(replies.get(model)));
  return likely.findLast(isNew) ?? likely.at(-1) ?? models.findLast(isNew) ?? models.at(-1);
}

/** What a model call was shown. A completion's prompt is one text. */
export function promptOf({ input, system = [] }: TraceSpan): Message[] {
  const text = [unpacked(input), pick(input, 'prompt prompts.0 input contents 0')].find(
    (one) => typeof one === 'string',
  );
  // JSON that is still a text was cut off as it was logged, and would pass for a prompt that held less.
  const chat =
    chatOfInput(input) ??
    (text && !/^\s*(?:\[+\s*)?\{\s*["']/.test(text) ? messagesIn({ role: 'user', content: text }) : []);
  const apart = systemPrompt(pick(input, 'system instructions system_instruction config.system_instruction'));
  return [...(system.length ? system : apart), ...chat];
}

/** Where the model was given a template with passages in it, the question is what the retriever was asked. */
export function questionPutTo(model: TraceSpan | undefined, spans: readonly TraceSpan[]): string | undefined {
  const asked = questionIn(model?.input);
  const search = spans.find(({ kind }) => kind === 'retriever');
  const query = questionIn(search?.input);
  if (!asked || !query) return asked;
  const prompt = new Prompt(asked);
  return prompt.holds(query) && prompt.shown(sourcesIn(search?.output).passages).length ? query : asked;
}

/** With no model call on record, an agent's own list of messages tells what led to its reply. */
export function transcriptOf(root: TraceSpan | undefined): Message[] {
  const whole = chatOfOutput(unpacked(root?.output));
  return whole?.some(({ role }) => role === 'user') ? whole : (chatOfInput(root?.input) ?? []);
}

/** A chat's last turn: the user's message that holds the question, and the calls and results after it. */
export function lastTurnOf(
  chat: Message[],
  model: TraceSpan | undefined,
  question = '',
): { place: number; turn: Message[] } {
  const asks = ({ role, text }: Message): boolean => role === 'user' && text !== '';
  const holding = chat.findLastIndex((one) => asks(one) && new Prompt(one.text).holds(question));
  const place = holding < 0 ? chat.findLastIndex(asks) : holding;
  const replied = (chatOfOutput(unpacked(model?.output)) ?? []).filter(({ role }) => role !== 'user');
  // An agent's loop may speak as the user after the question, to hand over a result.
  const turn = [...chat.slice(place + 1), ...replied].map((one): Message =>
    asks(one) ? { ...one, role: 'tool', returned: { result: one.text, passages: one.passages } } : one,
  );
  return { place, turn };
}
