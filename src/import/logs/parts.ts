// What one part of a message is. OpenAI's Responses list the same kinds of thing beside the messages.
import { isRecord } from '../table';
import { blockOf, typeOf, type Block } from './blocks';
import { CALL_ID, callOf, type LoggedCall } from './calls';
import { sourcesIn } from './passages';
import { isMarkedFailed, outcomeOf, type Outcome } from './results';
import { filled, itemsOf, pick, pickText } from './values';

/** A tool's result, with what it says of the call that it answers. */
export interface Returned extends Outcome {
  id?: string;
  name?: string;
}

export type Part =
  | Block
  | { kind: 'call'; call: LoggedCall }
  | { kind: 'result'; returned: Returned }
  | { kind: 'system'; text: string }
  /** A source that is cited by its address, without its text. */
  | { kind: 'pointer' }
  /** Reasoning and bookkeeping, which are neither said to the user nor a source. */
  | { kind: 'aside' }
  | { kind: 'unknown'; name: string; holdsProse: boolean };

const ASIDE =
  /thinking|reasoning|thoughts|approval|^step-(?:start|finish)$|^(?:mcp_list|additional)_tools$|^model_editable_context$|^token_budget$/;
const CALL = /(?:tool|function)[-_](?:call|use|invocation)$/;
const RESULT = /(?:tool|function)[-_](?:result|return|call_response)$|_call_output$|^retry-prompt$/;
const RESULT_VALUE = 'tool_result content response result output server_tool_call_response';
const PROSE = /\p{L}\s+\S+\s+\S+\s+\p{L}|[\p{sc=Han}\p{sc=Thai}]{6}/u;

export function returnedBy(record: unknown, value: unknown): Returned {
  const outcome = outcomeOf(value);
  return {
    ...outcome,
    ...filled({ id: pickText(record, `${CALL_ID} id`), name: pickText(record, 'name tool_name author.name') }),
    ...(isMarkedFailed(record) && { failed: true }),
  };
}

/** A tool that the provider runs itself. Its type names it, and its results are logged only on request. */
function builtInCall(item: unknown, type: string): LoggedCall | undefined {
  const name = type.replace(/_call$/, '');
  // What it made is the answer, and no source.
  if (name === 'image_generation') return { name, passages: [] };
  const call = callOf(item, name);
  if (!call) return undefined;
  const asked = filled({ queries: pick(item, 'queries'), code: pick(item, 'code') });
  call.arguments ??= pick(item, 'action operation') ?? asked;
  const found = pick(item, 'results');
  if (!itemsOf(found).length) return { ...call, ...outcomeOf(found ?? pick(item, 'outputs')) };
  const { passages } = sourcesIn(found);
  return passages.length ? { ...call, result: passages.map(({ text }) => text).join('\n'), passages } : call;
}

function callIn(part: unknown, type: string): LoggedCall | undefined {
  if (CALL.test(type) || pick(part, 'function_call tool_use') !== undefined) return callOf(part);
  // The AI SDK puts the tool's name into the type.
  if (/^tool-|^dynamic-tool$/.test(type)) return callOf(part, pickText(part, 'type')?.slice('tool-'.length));
  if (pick(part, 'executable_code')) return { name: 'code_execution', arguments: pick(part, 'executable_code') };
  return type.endsWith('_call') ? builtInCall(part, type) : undefined;
}

function holdsProse(value: unknown): boolean {
  if (typeof value === 'string') return PROSE.test(value.slice(0, 500));
  return typeof value === 'object' && value !== null && Object.values(value).some(holdsProse);
}

export const unknownPart = (part: unknown, name?: string): Part & { kind: 'unknown' } => ({
  kind: 'unknown',
  name: (name ?? (typeOf(part) || (isRecord(part) && Object.keys(part)[0]) || 'unnamed')).slice(0, 40),
  holdsProse: holdsProse(part),
});

export const isAside = (part: unknown): boolean =>
  ASIDE.test(typeOf(part)) ||
  pick(part, 'thought') === true ||
  (!typeOf(part) && isRecord(pick(part, 'reasoning_content')));

export function partOf(given: unknown): Part {
  if (typeof given === 'string' || typeof given === 'number') return { kind: 'text', text: String(given) };
  // OpenInference wraps each part.
  const part = pick(given, 'message_content') ?? given;
  const type = typeOf(part);
  const result = RESULT.test(type) ? part : pick(part, 'function_response tool_result code_execution_result');
  if (result !== undefined) return { kind: 'result', returned: returnedBy(result, pick(result, RESULT_VALUE)) };
  const call = callIn(part, type);
  if (call) return { kind: 'call', call };
  if (isAside(part) || part === null) return { kind: 'aside' };
  if (/^source(?:-url|-document)?$/.test(type)) return { kind: 'pointer' };
  if (/^(?:system-prompt|user_editable_context)$/.test(type)) {
    const texts = ['content', 'user_profile', 'user_instructions'].flatMap((key) => pickText(part, key) ?? []);
    return { kind: 'system', text: texts.join('\n\n') };
  }
  return blockOf(part) ?? unknownPart(part);
}

/** A message's parts, as they were written. A text is unpacked only where it holds parts: an answer may well be JSON. */
export function piecesOf(content: unknown): unknown[] {
  if (typeof content === 'string') {
    const items = itemsOf(content);
    const isPart = (item: unknown): boolean =>
      /text|tool|function|image|thinking|reasoning|document|search_result|step-start/.test(typeOf(item))
        ? partOf(item).kind !== 'unknown'
        : pick(item, 'function_call function_response') !== undefined;
    return items.length && items.every(isPart) ? items : [content];
  }
  const list = pick(content, 'parts') ?? content;
  if (itemsOf(list).length || Array.isArray(list) || content === undefined) return itemsOf(list);
  const isPart = pick(content, 'content_type') !== undefined || partOf(content).kind !== 'unknown';
  return [isPart ? content : (pickText(content, 'text content') ?? JSON.stringify(content))];
}
