// A trace records a tool's call twice: as a span, and in the prompt of the model call that follows.
import { asText } from '../../core/conversation';
import type { LoggedCall } from '../logs/calls';
import type { Message } from '../logs/message';
import { outcomeOf, type Outcome } from '../logs/results';
import { filled, pick, unpacked } from '../logs/values';
import { isRecord } from '../table';
import type { TraceSpan } from './span';

export function callOfSpan({ name = 'tool', callId, input, output, failed }: TraceSpan): LoggedCall {
  const whole = unpacked(input);
  // LangChain hands a tool its arguments as one text.
  const inner = isRecord(whole) && Object.keys(whole).length === 1 ? unpacked(whole.input) : undefined;
  const given = isRecord(inner) ? inner : whole;
  const isWrapped = Array.isArray(pick(given, 'args')) && pick(given, 'kwargs');
  const outcome = outcomeOf(
    isRecord(output) && Object.keys(output).length === 1 ? (pick(output, 'output') ?? output) : output,
  );
  return filled({
    id: callId,
    name,
    arguments: isWrapped ? pick(given, 'kwargs') : given,
    ...outcome,
    failed: failed || outcome.failed || undefined,
  });
}

/** Takes out of `calls` the first that passes the first test that any passes. */
function taken(calls: Set<LoggedCall>, ...tests: ((call: LoggedCall) => unknown)[]): LoggedCall | undefined {
  for (const test of tests) for (const call of calls) if (test(call) && calls.delete(call)) return call;
  return undefined;
}

/** The calls of both records, each once, and the results that stand in the messages, in their order. */
export function joinedCalls(messages: Message[], spanned: LoggedCall[]): { calls: LoggedCall[]; shown: Outcome[] } {
  const unmatched = new Set(spanned);
  const twins = new Map<LoggedCall, LoggedCall>();
  const written = messages.flatMap(({ calls }) => calls).map((call) => ({ ...call }));
  const answered = written.filter(({ result }) => result !== undefined);
  for (const call of written) {
    const isNamed = ({ name }: LoggedCall): boolean => name === call.name;
    const twin = taken(
      unmatched,
      ({ id }) => id && id === call.id,
      (one) => isNamed(one) && asText(one.arguments ?? '') === asText(call.arguments ?? ''),
      isNamed,
    );
    if (twin) twins.set(call, twin);
  }

  const waiting = new Set([...written.filter(({ result }) => result === undefined), ...unmatched]);
  const shown = messages.flatMap(({ returned }): Outcome[] => {
    if (!returned) return [];
    const call = taken(
      waiting,
      ({ id }) => id && id === returned.id,
      ({ name }) => name === returned.name,
      ({ result }) => result !== undefined && result === returned.result,
      (one) => !unmatched.has(one),
    );
    if (call) Object.assign(call, filled({ result: returned.result ?? '', failed: returned.failed }));
    // A prompt's record may name a result and leave its text to the span.
    return [returned.result || returned.unread ? returned : ((call && twins.get(call)) ?? call ?? returned)];
  });
  const calls = written.map((call) => ({ ...twins.get(call), ...call }));
  const unanswered = calls.filter((_, index) => waiting.has(written[index] as LoggedCall));
  return { calls: [...calls, ...unmatched], shown: [...shown, ...answered, ...unanswered] };
}
