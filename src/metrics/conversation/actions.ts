import { segmentsToCheck, wordingToSort } from '../../checking/statements';
import type { ToolCall } from '../../core/conversation';
import type { StepEvidence } from '../../core/evidence';
import { argmax, at, inTurn } from '../../core/lists';
import type { Embedder } from '../../core/ports';
import type { Sample, SampleWith } from '../../core/sample';
import { claimsAction } from '../../text/classifiers/turn-readers';
import { wordCover } from '../../text/wording/words';
import { restsOnTools } from '../shared/search';
import { similarities } from '../shared/similarity';
import { describeCall, earlierCalls, hasFailed, onlyReads, sameName } from './calls';

/** The cosine from which a call is taken to be the act that a sentence tells of. A call of the turn itself needs less. */
const ALIKE = { sameTurn: 0.15, earlier: 0.45 };

/** The call that tried what a sentence tells of, or a retry of it that worked. */
export async function attemptAt(sentence: string, sample: Sample, embedder: Embedder): Promise<ToolCall | undefined> {
  const own = sample.tool_calls ?? [];
  const calls = [...earlierCalls(sample), ...own].filter((call) => !onlyReads(call));
  const cosines = calls.length ? await similarities(embedder, sentence, calls.map(describeCall)) : [];
  const margins = calls.map(
    (call, index) => at(cosines, index) - (own.includes(call) ? ALIKE.sameTurn : ALIKE.earlier),
  );
  if (!margins.some((margin) => margin >= 0)) return undefined;
  const closest = argmax(margins);
  return calls.slice(closest).find((call) => sameName(call, at(calls, closest)) && !hasFailed(call)) ?? calls[closest];
}

/** For evidence: a call's place among the row's own, if it is one of them. */
export const placeOfCall = ({ tool_calls = [] }: Sample, call: ToolCall | undefined): Pick<StepEvidence, 'call'> =>
  call && tool_calls.includes(call) ? { call: tool_calls.indexOf(call) } : {};

/** "It has been shipped", after a look-up that says so, tells of nothing that the assistant did. */
const reportsResult = (sentence: string, { tool_calls = [] }: Sample): boolean =>
  !/\b(?:I|[Ww]e)\b/.test(sentence) &&
  tool_calls.some((call) => onlyReads(call) && wordCover(sentence, describeCall(call)) === 1);

/**
 * How sure the reader must be that a sentence tells of an act. A reply that called nothing and had passages mostly recites
 * them, and "Members get 20% off" can read like an act. One that has just tried an act most likely speaks of that.
 */
function surenessFor(sample: Sample): number {
  const { tool_calls: calls = [], contexts = [] } = sample;
  if (calls.some((call) => !onlyReads(call))) return 0.35;
  return !calls.length && contexts.length && !restsOnTools(sample) ? 0.96 : 0.5;
}

/** A finding for each sentence that says that something was done: the call that did it, or that none did. */
export function claimedActions(sample: SampleWith<'answer'>, embedder: Embedder): Promise<StepEvidence[]> {
  const least = surenessFor(sample);
  const claims = segmentsToCheck(sample.answer).filter(
    (segment) =>
      !segment.introduces && claimsAction(wordingToSort(segment), least) && !reportsResult(segment.own, sample),
  );
  return inTurn(claims, async (segment): Promise<StepEvidence> => {
    const call = await attemptAt(wordingToSort(segment), sample, embedder);
    const [sound, place] = [call !== undefined && !hasFailed(call), placeOfCall(sample, call)];
    const when = place.call === undefined ? ', in an earlier turn,' : '';
    const text = call ? `The call to ${call.name}${when} ${sound ? 'did this' : 'failed'}.` : 'No tool call did this.';
    return {
      kind: 'step',
      sound,
      text,
      at: [{ field: 'answer', index: 0, start: segment.start, end: segment.end }],
      ...place,
    };
  });
}
