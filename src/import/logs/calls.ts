import { asText, type ToolCall } from '../../core/conversation';
import { isBlank, isRecord } from '../table';
import { filled, itemsOf, pick, pickText, unpacked } from './values';

export interface LoggedCall extends ToolCall {
  /** What its result refers to it by. */
  id?: string;
}

export const CALL_ID = 'tool_call_id tool_use_id call_id';

const isText = (part: unknown): boolean =>
  isRecord(part) && typeof part.text === 'string' && (part.type === 'text' || Object.keys(part).length === 1);

/** What a tool gave back. A structured result stays JSON, which the checker reads as records. */
export function resultText(value: unknown): string | undefined {
  const result = unpacked(value);
  if (isBlank(result)) return undefined;
  if (typeof result === 'string') return result.trim();
  const parts: unknown[] = [result].flat();
  if (parts.some((part) => pick(part, 'encrypted_content')))
    return parts.map((part) => pickText(part, 'title') ?? '').join('\n');
  if (parts.length && parts.every(isText)) return parts.map((part) => pickText(part, 'text')).join('\n');
  // LangChain wraps a tool's result in a message.
  const wrapped = pick(result, 'tool_call_id kwargs.tool_call_id') && pick(result, 'content kwargs.content');
  if (wrapped) return resultText(wrapped);
  return typeof value === 'string' && !value.startsWith('"') ? value.trim() : asText(result);
}

export const isMarkedFailed = (record: unknown): boolean =>
  pick(record, 'is_error') === true || /^(?:error|failed)$/i.test(pickText(record, 'status') ?? '');

/** One call, in any provider's shape, or only its tool's name. */
export function callOf(value: unknown): LoggedCall | undefined {
  if (typeof value === 'string') return /^[\p{L}_][\p{L}\p{N}_.:/-]*$/u.test(value) ? { name: value } : undefined;
  const outer = pick(value, 'tool_call function_call tool_use') ?? value;
  const inner = isRecord(pick(outer, 'function')) ? pick(outer, 'function') : outer;
  const name = pickText(inner, 'name tool_name tool function');
  if (!name) return undefined;
  return filled({
    id: pickText(outer, `${CALL_ID} id`),
    name,
    arguments: unpacked(pick(inner, 'arguments args input input_parameters parameters params tool_input')),
    result: resultText(pick(outer, 'result output response')),
    failed: pick(outer, 'failed') === true || isMarkedFailed(outer) || undefined,
    earlier: pick(outer, 'earlier') === true || undefined,
  });
}

/** The calls in a list, or in a cell that holds one call or some tools' names. Nothing, if it holds anything else. */
export function callsOf(value: unknown): LoggedCall[] | undefined {
  const held = unpacked(value);
  if (isBlank(held)) return undefined;
  const items =
    typeof held === 'string'
      ? held.trim().split(/\s*[,;|\n]\s*/)
      : itemsOf(held).length
        ? itemsOf(held)
        : [held].flat();
  const calls = items.map(callOf);
  return calls.every((call) => call !== undefined) ? calls : undefined;
}

export const withoutId = (call: LoggedCall): ToolCall => filled({ ...call, id: undefined });
