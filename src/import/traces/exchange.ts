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

/** What the searches and the tools say of themselves. What a model wrote inside one of them is no result. */
function stepsOf({ spans, roots, aboveModel, ancestorsOf }: Trace, answering: TraceSpan | undefined) {
  let written: Set<string | undefined> | undefined;
  const isWritten = (span: TraceSpan): boolean =>
    aboveModel.has(span) &&
    (written ??= new Set(spans.flatMap(({ kind, output }) => (kind === 'model' ? [answerIn(output)] : [])))).has(
      answerIn(span.output) ?? '',
    );
  const isSearch = (span: TraceSpan): boolean =>
    span.kind === 'retriever' ||
    span.kind === 'reranker' ||
    (isNamedAsRetriever(span) && !aboveModel.has(span) && !roots.includes(span));
  const isLate = ({ start }: TraceSpan): boolean => start !== undefined && start > (answering?.end ?? Infinity);
  const searches = spans.filter((span) => isSearch(span) && !isWritten(span) && !isLate(span));
  const parents = new Set(spans.map(({ parentId }) => parentId));
  const isUnknown = (span: TraceSpan): boolean =>
    span.kind === 'other' && !parents.has(span.id ?? '') && !roots.includes(span) && !isSearch(span);
  return {
    retrieval: retrievalOf(searches, ancestorsOf),
    spanned: spans
      .filter(({ kind }) => kind === 'tool')
      .map((span) =>
        isWritten(span) ? { ...callOfSpan({ ...span, output: undefined }), passages: [] } : callOfSpan(span),
      ),
    unknownSteps: spans.filter(isUnknown).map(({ name = 'unnamed' }) => name.slice(0, 40)),
  };
}

export function exchangeOf(trace: Trace): Exchange {
  const { spans, roots } = trace;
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

  const { retrieval, spanned, unknownSteps } = stepsOf(trace, model);
  const attached = sourcesIn(roots.map(({ output }) => pick(output, ATTACHED)).find(Boolean));
  retrieval.candidates = [...retrieval.candidates, ...attached.passages];
  if (!retrieval.passages.length) retrieval.passages = attached.passages;
  // Some providers take documents beside the messages.
  const asked: Message = chat[place] ?? { role: 'user', text: '', calls: [] };
  const handed = [...sourcesIn(pick(model?.input, ATTACHED)).passages, ...(asked.passages ?? [])];
  const earlier = chat.slice(0, Math.max(0, place));
  const { passages, calls, unread, template, areShown } = sourcesOf({
    system,
    before: earlier
      .flatMap((one) => (one.role === 'user' ? [...(one.passages ?? []), one] : []))
      .map(({ text }) => text)
      .join('\n'),
    asked: { ...asked, passages: handed },
    turn,
    question,
    retrieval,
    spanned,
  });

  const own = [asked, ...turn];
  const lacksSteps = spans.length === 1 && spans[0]?.lacksSteps;
  let recorded: Prompt | undefined;
  const wasShown = (passage: string): boolean => (recorded ??= new Prompt(asText(model?.input ?? ''))).holds(passage);
  const ids =
    retrieval.pointers.length && retrieval.pointers.every(Boolean) && !passages.length ? retrieval.pointers : undefined;
  return {
    past: (historyOf(pick(roots[0]?.input, 'chat_history history')) ?? earlier).filter(({ role }) => role !== 'system'),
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
    hasUnshown:
      areShown &&
      hasPrompt &&
      retrieval.passages.some((passage) => !passages.includes(passage) && !wasShown(passage.text)),
    unknownSteps,
    columns: filled({
      ...columnsOf(spans, model),
      reference: spans.find(({ reference }) => reference)?.reference,
      context_ids: ids,
    }),
  };
}
