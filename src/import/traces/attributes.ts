// What a span's attributes say, in the conventions of OpenInference, OpenTelemetry, OpenLLMetry, Langfuse, Vercel,
// MLflow and Google ADK.
import { chatIn, messagesIn, systemPrompt } from '../logs/messages';
import { itemsOf, pick, pickNumber, pickText } from '../logs/values';
import { isRecord } from '../table';
import { kindNamed, toolNamed, type TraceSpan } from './span';

const KIND = `openinference.span.kind langfuse.observation.type gen_ai.operation.name traceloop.span.kind llm.request.type
  mlflow.spanType`;
const PROMPT = `llm.input_messages gen_ai.input.messages gen_ai.prompt ai.prompt.messages
  gcp.vertex.agent.llm_request.contents`;
const COMPLETION = `llm.output_messages gen_ai.output.messages gen_ai.completion ai.response.text
  gcp.vertex.agent.llm_response.content`;
const INPUT = `gen_ai.tool.call.arguments ai.toolCall.args input.value traceloop.entity.input langfuse.observation.input
  langfuse.trace.input ai.prompt gcp.vertex.agent.tool_call_args mlflow.spanInputs llm.prompts input`;
const OUTPUT = `gen_ai.tool.call.result ai.toolCall.result output.value traceloop.entity.output langfuse.observation.output
  langfuse.trace.output gcp.vertex.agent.tool_response mlflow.spanOutputs output`;
const DOCUMENTS = 'reranker.output_documents retrieval.documents gen_ai.retrieval.documents';
const TOOL = 'tool.name gen_ai.tool.name ai.toolCall.name';
const CALL_ID = 'gen_ai.tool.call.id ai.toolCall.id tool.id tool_call.id';
const SYSTEM = 'gen_ai.system_instructions gcp.vertex.agent.llm_request.config.system_instruction';

function tokensIn(attributes: unknown): number | undefined {
  const read = pickNumber(attributes, 'llm.token_count.prompt gen_ai.usage.input_tokens gen_ai.usage.prompt_tokens');
  const written = pickNumber(
    attributes,
    'llm.token_count.completion gen_ai.usage.output_tokens gen_ai.usage.completion_tokens',
  );
  const total = pickNumber(
    attributes,
    'llm.token_count.total gen_ai.usage.total_tokens llm.usage.total_tokens mlflow.chat.tokenUsage.total_tokens',
  );
  return total ?? ((read ?? written) === undefined ? undefined : (read ?? 0) + (written ?? 0));
}

/** A completion's messages may leave their role unsaid. */
function completionIn(attributes: unknown): unknown {
  const completion = pick(attributes, COMPLETION);
  if (!chatIn(completion, 'assistant')) return completion;
  return itemsOf(completion).map((item) =>
    isRecord(item) && !messagesIn(item).length ? { ...item, role: 'assistant' } : item,
  );
}

/** OpenLLMetry wraps a LangChain step's values among its tags and settings. */
const bare = (attributes: unknown, side: 'input' | 'output'): unknown =>
  pick(pick(attributes, `traceloop.entity.${side}`), `${side}s ${side}`);

/** `frame` is what the file says of the span outside its attributes. */
export function spanWith(frame: Omit<TraceSpan, 'kind'>, attributes: unknown, kindName?: string): TraceSpan {
  const [prompt, documents] = [pick(attributes, PROMPT), pick(attributes, DOCUMENTS)];
  // MLflow writes every value as JSON.
  const [named, tool] = [kindName ?? pickText(attributes, KIND)?.replaceAll('"', ''), pickText(attributes, TOOL)];
  const completion = completionIn(attributes);
  // The AI SDK repeats the reply on the span around its model calls.
  const isModel = prompt ?? (pick(attributes, 'ai.operationId') ? undefined : completion);
  const unnamed = documents ? 'retriever' : tool ? 'tool' : isModel ? 'model' : 'other';
  const kind = named && !/^unknown$/i.test(named) ? kindNamed(named) : unnamed;
  return {
    ...frame,
    kind: documents && kind === 'other' ? 'retriever' : kind,
    name: kind === 'tool' ? (tool ?? toolNamed(frame.name)) : frame.name,
    callId: pickText(attributes, CALL_ID),
    input: prompt ?? bare(attributes, 'input') ?? pick(attributes, INPUT),
    output: documents ?? completion ?? bare(attributes, 'output') ?? pick(attributes, OUTPUT),
    system: systemPrompt(pick(attributes, SYSTEM)),
    failed: frame.failed === true || pick(attributes, 'error.type') !== undefined,
    tokens: tokensIn(attributes),
    cost: pickNumber(attributes, 'llm.cost.total gen_ai.usage.cost'),
    columns: {
      model: pickText(attributes, 'llm.model_name gen_ai.response.model gen_ai.request.model ai.model.id'),
      session: pickText(attributes, 'session.id gen_ai.conversation.id langfuse.session.id'),
      release: pickText(attributes, 'langfuse.release service.version'),
    },
  };
}
