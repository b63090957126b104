import { segmentsToCheck, wordingToSort } from '../../checking/statements';
import type { ToolCall } from '../../core/conversation';
import type { StepEvidence } from '../../core/evidence';
import { at, best, inTurn } from '../../core/lists';
import type { Embedder } from '../../core/ports';
import type { SampleWith } from '../../core/sample';
import { claimsAction } from '../../text/turn-readers';
import { similarities } from '../shared/similarity';
import { describeCall, earlierCalls, hasFailed, spelledOut } from './calls';

/** By the custom of naming tools, these only read. */
const READS =
  /(?:^| )(?:get|list|search|find|look ?up|fetch|read|query|retrieve|check(?! ?(?:in|out))|view|show|describe|status|info|details|history|availability|quote|estimate|calculate)(?: |$)/;
const WRITES = /(?:^| )(?:set|update|create|add|change|delete|remove|cancel|send|clear|reset|mark|book|submit)(?: |$)/;
/** The cosine from which a call is taken to be the act that a sentence tells of. A call of the turn itself needs less. */
const ALIKE = { sameTurn: 0.15, earlier: 0.45 };

const onlyReads = ({ name }: ToolCall): boolean => READS.test(spelledOut(name)) && !WRITES.test(spelledOut(name));

/** A finding for each sentence that says that something was done: the call that did it, or that none did. */
export async function claimedActions(sample: SampleWith<'answer'>, embedder: Embedder): Promise<StepEvidence[]> {
  const own = sample.tool_calls ?? [];
  const calls = [...earlierCalls(sample), ...own];
  const claims = segmentsToCheck(sample.answer).filter(
    (segment) => !segment.introduces && claimsAction(wordingToSort(segment)),
  );
  return inTurn(claims, async (segment): Promise<StepEvidence> => {
    const { start, end } = segment;
    const step = (sound: boolean, text: string, call?: ToolCall): StepEvidence => ({
      kind: 'step',
      sound,
      text,
      at: [{ field: 'answer', index: 0, start, end }],
      ...(call && own.includes(call) && { call: own.indexOf(call) }),
    });
    if (!calls.length) return step(false, 'No tool was called.');
    const cosines = await similarities(embedder, wordingToSort(segment), calls.map(describeCall));
    const acts = calls
      .map((call, index) => ({
        call,
        margin: at(cosines, index) - (own.includes(call) ? ALIKE.sameTurn : ALIKE.earlier),
      }))
      .filter(({ call, margin }) => margin >= 0 && !onlyReads(call));
    if (!acts.length) return step(false, 'No call did this.');
    const { call: closest } = best(acts, ({ margin }) => margin);
    // A retry that worked makes up for a failure.
    const done = calls.slice(calls.indexOf(closest)).find((call) => call.name === closest.name && !hasFailed(call));
    return done
      ? step(true, `The call to ${done.name}${own.includes(done) ? '' : ', in an earlier turn,'} did this.`, done)
      : step(false, `The call to ${closest.name} failed.`, closest);
  });
}
