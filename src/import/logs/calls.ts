import type { ToolCall } from '../../core/conversation';
import { isBlank, isRecord } from '../table';
import { isMarkedFailed, outcomeOf, type Outcome } from './results';
import { filled, itemsOf, pick, pickText, unpacked } from './values';

export interface LoggedCall extends ToolCall, Outcome {
  /** What its result refers to it by. */
  id?: string;
}

export const CALL_ID = 'tool_call_id tool_use_id call_id';
const ARGUMENTS = 'arguments args input input_parameters parameters params tool_input server_tool_call';
const NAMES_ARGUMENTS = /(?:args|arguments|params|parameters|inputs?|request|payload)$/i;

const argumentsOf = (call: unknown): unknown =>
  pick(call, ARGUMENTS) ??
  (isRecord(call) ? Object.entries(call).find(([key]) => NAMES_ARGUMENTS.test(key))?.[1] : undefined);

/** One call, in any provider's shape, or only its tool's name. `usualName` is for a call whose type names its tool. */
export function callOf(value: unknown, usualName?: string): LoggedCall | undefined {
  if (typeof value === 'string') return /^[\p{L}_][\p{L}\p{N}_.:/-]*$/u.test(value) ? { name: value } : undefined;
  const outer = pick(value, 'tool_call function_call tool_use tool_invocation') ?? value;
  const inner = isRecord(pick(outer, 'function')) ? pick(outer, 'function') : outer;
  const name = pickText(inner, 'name tool_name tool function') ?? usualName;
  if (!name) return undefined;
  const fault = pickText(outer, 'error_text error error.message');
  const error = fault && /\p{L}/u.test(fault) && !/^(?:none|null|false)$/i.test(fault) ? fault : undefined;
  const outcome = outcomeOf(pick(outer, 'result output response') ?? error);
  return filled({
    id: pickText(outer, `${CALL_ID} id`),
    name,
    arguments: unpacked(argumentsOf(inner)),
    ...outcome,
    failed: outcome.failed || pick(outer, 'failed') === true || !!error || isMarkedFailed(outer) || undefined,
    earlier: pick(outer, 'earlier') === true || undefined,
    sifted: pick(outer, 'sifted') === true || undefined,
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
  const calls = items.map((item) => callOf(item));
  return calls.every((call) => call !== undefined) ? calls : undefined;
}

/** The call as a row holds it. */
export const withoutId = ({ name, arguments: given, result, failed, earlier, sifted }: LoggedCall): ToolCall =>
  filled({ name, arguments: given, result, failed, earlier, sifted });

/** The description of a tool that is on offer, which some tracers list among the messages. */
export function isToolDefinition(value: unknown): boolean {
  const tool = pick(value, 'function') ?? value;
  const schema = pick(tool, 'parameters input_schema');
  const isDescribed = pickText(schema, 'type')?.toLowerCase() === 'object' || pick(schema, 'properties') !== undefined;
  return (
    pickText(tool, 'name') !== undefined && (isDescribed || (tool !== value && pick(tool, 'description') !== undefined))
  );
}
