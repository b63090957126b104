// What one trace comes to: a question, the calls and passages on the way, and an answer.
import { sum } from '../../core/lists';
import { resultText, type LoggedCall } from '../logs/calls';
import { keptApart } from '../logs/conversations';
import { historyOf, said, type Message } from '../logs/messages';
import { filled, pick, unpacked } from '../logs/values';
import { isRecord, type Fields } from '../table';
import { answerIn, chatOfInput, questionIn } from './payloads';
import type { TraceSpan } from './span';

export interface Exchange {
  system: Message[];
  /** Earlier turns that the model was shown. */
  past: Message[];
  question?: string;
  steps: Message[];
  answer?: string;
  columns: Fields;
}

/** A step that is traced by hand often has no kind, only a name. */
const NAMED_AS_RETRIEVER =
  /retriev|search|lookup|vector|rerank|(?:get|fetch|find|load)[\W_]?(?:relevant|doc|context|chunk)/i;

function callOfSpan({ name = 'tool', input, output, failed }: TraceSpan): LoggedCall {
  const whole = unpacked(input);
  // LangChain hands a tool its arguments as one text.
  const inner = isRecord(whole) && Object.keys(whole).length === 1 ? unpacked(whole.input) : undefined;
  const given = isRecord(inner) ? inner : whole;
  const isWrapped = Array.isArray(pick(given, 'args')) && pick(given, 'kwargs');
  const result = resultText(output && Object.keys(output).length === 1 ? (pick(output, 'output') ?? output) : output);
  return filled({
    name,
    arguments: isWrapped ? pick(given, 'kwargs') : given,
    result,
    failed: failed === true || undefined,
  });
}

function totalOf(spans: readonly TraceSpan[], key: 'tokens' | 'cost'): number | undefined {
  // A parent may repeat the sum of its model calls.
  const amounts = (some: readonly TraceSpan[]): number[] => some.flatMap((span) => span[key] ?? []);
  const ofModels = amounts(spans.filter(({ kind }) => kind === 'model'));
  return ofModels.length ? Number(sum(ofModels).toPrecision(10)) : amounts(spans)[0];
}

function columnsOf(spans: readonly TraceSpan[], model: TraceSpan | undefined): Fields {
  const first = spans.reduce((least, { start = Infinity }) => Math.min(least, start), Infinity);
  const last = spans.reduce((most, { end = -Infinity }) => Math.max(most, end), -Infinity);
  const known = [...spans.toReversed(), model].flatMap((span) => Object.entries(filled(span?.columns ?? {})));
  return filled({
    latency_ms: last >= first ? Math.round(last - first) : undefined,
    tokens: totalOf(spans, 'tokens'),
    cost: totalOf(spans, 'cost'),
    ...keptApart(Object.fromEntries(known)),
  });
}

/** `spans` are in order of time. `aboveModel` are those with a model call somewhere below them. */
export function exchangeOf(
  spans: readonly TraceSpan[],
  roots: TraceSpan[],
  aboveModel: ReadonlySet<TraceSpan>,
): Exchange {
  const models = spans.filter(({ kind }) => kind === 'model');
  const model = models.at(-1);
  const speakers = [...roots.filter(({ kind }) => kind === 'other'), ...models.slice(-1)];
  const [question] = speakers.flatMap(({ input }) => questionIn(input) ?? []);
  const [answer] = speakers.flatMap(({ output }) => answerIn(output) ?? []);

  const prompt = chatOfInput(model?.input) ?? [];
  const chat = prompt.length ? prompt : (chatOfInput(roots[0]?.input) ?? []);
  const asked = chat.findLastIndex(({ role, text }) => role === 'user' && text);
  const written = new Set(models.map(({ output }) => answerIn(output)));
  const isWritten = (span: TraceSpan): boolean => aboveModel.has(span) && written.has(answerIn(span.output) ?? '');
  const retrieves = (span: TraceSpan): boolean =>
    span.kind === 'retriever' ||
    (span.kind === 'other' &&
      !aboveModel.has(span) &&
      !roots.includes(span) &&
      NAMED_AS_RETRIEVER.test(span.name ?? ''));

  const calls = spans
    .filter(({ kind }) => kind === 'tool')
    .map((span) => callOfSpan(isWritten(span) ? { ...span, output: undefined } : span));
  const retrieved = [
    ...spans.filter((span) => retrieves(span) && !isWritten(span)).map(({ output }) => output),
    ...roots.map(({ output }) => pick(output, 'source_documents contexts context documents source_nodes sources')),
  ];
  if (!calls.length && !retrieved.some(Boolean)) retrieved.push(chat[asked]?.passages);
  const before = historyOf(pick(roots[0]?.input, 'chat_history history')) ?? chat.slice(0, Math.max(0, asked));
  // Where tools have no spans of their own, the last prompt still shows them.
  const shown = calls.length ? [] : chat.slice(asked + 1).filter(({ role }) => role !== 'system');
  return {
    system: [...(model?.system ?? []), ...chat.filter(({ role }) => role === 'system')],
    past: before.filter(({ role }) => role !== 'system'),
    question,
    steps: [
      ...retrieved.map((passages): Message => ({ role: 'assistant', text: '', calls: [], passages })),
      { role: 'assistant', text: '', calls },
      ...shown.map((message) => (message.role === 'tool' ? message : { ...message, text: '' })),
    ],
    answer,
    columns: columnsOf(spans, model),
  };
}

export const openingOf = ({ system, question }: Exchange): Message[] => [
  ...said('system', system.map(({ text }) => text).join('\n\n')),
  ...said('user', question),
];
