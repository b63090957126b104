// What one trace comes to: a question, the calls and passages on the way, and an answer.
import { asText } from '../../core/conversation';
import { said, UNQUOTED, type Message } from '../logs/message';
import { historyOf } from '../logs/messages';
import { sourcesIn } from '../logs/passages';
import { filled, pick } from '../logs/values';
import type { Fields } from '../table';
import { answeringCall, lastTurnOf, promptOf, questionPutTo, transcriptOf } from './answering-call';
import { answerIn, questionIn } from './payloads';
import { Prompt } from './prompt';
import { isNamedAsRetriever, retrievalOf } from './retrieval';
import { sourcesOf } from './sources';
import type { TraceSpan } from './span';
import { callOfSpan } from './tool-steps';
import { columnsOf } from './trace-columns';

export interface Exchange {
  /** Earlier turns that the model was shown. */
  past: Message[];
  /** The system prompt, the question, and the passages and calls on the way to the answer. */
  messages: Message[];
  question?: string;
  answer?: string;
  /** Whether a passage stands in the answering call's prompt, where that was recorded. */
  wasShown?: (passage: string) => boolean;
  /** Its steps found something, and the recorded prompt holds none of it. */
  isFilledIn: boolean;
  /** Its searches ended with a passage that the prompt does not hold. */
  hasUnshown: boolean;
  /** The names of the steps that were not understood. */
  unknownSteps: string[];
  columns: Fields;
}

/** The spans of one trace. */
export interface Trace {
  /** In order of time. */
  spans: readonly TraceSpan[];
  roots: TraceSpan[];
  /** Those with a model call somewhere below them. */
  aboveModel: ReadonlySet<TraceSpan>;
  /** The nearest first. */
  ancestorsOf: (span: TraceSpan) => TraceSpan[];
}

const ATTACHED = 'source_documents contexts context documents source_nodes sources';

export function exchangeOf({ spans, roots, aboveModel, ancestorsOf }: Trace): Exchange {
  const models = spans.filter(({ kind }) => kind === 'model');
  const tops = roots.filter(({ kind }) => kind === 'other');
  const [told] = tops.flatMap(({ output }) => answerIn(output) ?? []);
  const model = answeringCall(models, told);
  const answer = told ?? answerIn(model?.output);
  const question = tops.flatMap(({ input }) => questionIn(input) ?? [])[0] ?? questionPutTo(model, spans);

  const prompt = model ? promptOf(model) : [];
  const hasPrompt = prompt.some(({ role }) => role !== 'system');
  const chat = hasPrompt ? prompt : [...prompt, ...transcriptOf(roots[0])];
  const { place, turn } = lastTurnOf(chat, model, question);
  const system = chat.flatMap(({ role, text }) => (role === 'system' ? [text] : [])).join('\n\n');

  const written = new Set(models.map(({ output }) => answerIn(output)));
  const isWritten = (span: TraceSpan): boolean => aboveModel.has(span) && written.has(answerIn(span.output) ?? '');
  const isSearch = (span: TraceSpan): boolean =>
    span.kind === 'retriever' ||
    span.kind === 'reranker' ||
    (isNamedAsRetriever(span) && !aboveModel.has(span) && !roots.includes(span));
  const isLate = ({ start }: TraceSpan): boolean => start !== undefined && start > (model?.end ?? Infinity);
  const retrieval = retrievalOf(
    spans.filter((span) => isSearch(span) && !isWritten(span) && !isLate(span)),
    ancestorsOf,
  );
  const attached = sourcesIn(
    [...roots.map(({ output }) => output), model?.input].map((one) => pick(one, ATTACHED)).find(Boolean),
  );
  retrieval.candidates = [...retrieval.candidates, ...attached.passages];
  if (!retrieval.passages.length) retrieval.passages = attached.passages;
  const spanned = spans
    .filter(({ kind }) => kind === 'tool')
    .map((span) =>
      isWritten(span) ? { ...callOfSpan({ ...span, output: undefined }), passages: [] } : callOfSpan(span),
    );
  const { passages, calls, unread, template, areShown } = sourcesOf({
    system,
    asked: chat[place],
    turn,
    question,
    retrieval,
    spanned,
  });

  const own = [chat[place] ?? [], turn].flat();
  const lacksSteps = spans.length === 1 && spans[0]?.lacksSteps;
  const parents = new Set(spans.map(({ parentId }) => parentId));
  const isUnknown = (span: TraceSpan): boolean =>
    span.kind === 'other' && !parents.has(span.id ?? '') && !roots.includes(span) && !isSearch(span);
  // It is made only if an earlier turn has passages to ask about.
  let whole: Prompt | undefined;
  const wasShown = (passage: string): boolean => (whole ??= new Prompt(asText(model?.input))).holds(passage);
  const ids =
    retrieval.pointers.length && retrieval.pointers.every(Boolean) && !passages.length ? retrieval.pointers : undefined;
  return {
    past: (historyOf(pick(roots[0]?.input, 'chat_history history')) ?? chat.slice(0, Math.max(0, place))).filter(
      ({ role }) => role !== 'system',
    ),
    messages: [
      ...said('system', [system, template].filter(Boolean).join('\n\n')),
      ...said('user', question),
      {
        role: 'assistant',
        text: '',
        calls: calls.map((call) => ({ ...call, passages: [], unread: [] })),
        passages,
        unread: [...unread, ...own.flatMap((message) => message.unread ?? [])],
        leftOut: own.flatMap(({ leftOut = [] }) => leftOut),
        pointsTo: lacksSteps ? 'steps that are not in the file' : attached.pointers.length ? UNQUOTED : undefined,
      },
    ],
    question,
    answer,
    wasShown: areShown && hasPrompt ? wasShown : undefined,
    isFilledIn: hasPrompt && !areShown && passages.length > 0,
    hasUnshown: areShown && hasPrompt && retrieval.passages.some(({ text }) => !wasShown(text)),
    unknownSteps: spans.filter(isUnknown).map(({ name = 'unnamed' }) => name.slice(0, 40)),
    columns: filled({
      ...columnsOf(spans, model),
      reference: spans.find(({ reference }) => reference)?.reference,
      context_ids: ids,
    }),
  };
}
