import type { ToolCall } from '../../core/conversation';
import { Skip } from '../../core/errors';
import type { StepEvidence } from '../../core/evidence';
import { share } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { meanTarget } from '../shared/bands';
import { hasFailed, sameName, searchesDocuments } from './calls';

/** What a search gives is prose, which may well open with "Tickets cannot be refunded". */
const OPENS_AS_FAULT = /^\s*(?:\{|\w*(?:error|exception)\b|$)/i;

const wentWrong = (call: ToolCall): boolean =>
  hasFailed(call) && (call.failed === true || !searchesDocuments(call) || OPENS_AS_FAULT.test(call.result ?? ''));

/** A finding for each call: that it worked, at once or on a retry, or that it did not. */
export function outcomesOf(calls: readonly ToolCall[]): StepEvidence[] {
  const failures = calls.map(wentWrong);
  return calls.map((call, index) => {
    const sound = calls.some((other, place) => place >= index && !failures[place] && sameName(other, call));
    const outcome = !failures[index] ? 'worked' : sound ? 'failed, and a retry worked' : 'failed';
    return { kind: 'step', sound, call: index, at: [], text: `The call to ${call.name} ${outcome}.` };
  });
}

export const toolsWorked = defineMetric({
  id: 'tools_worked',
  version: 1,
  group: 'conversation',
  about: {
    title: 'Tools worked',
    asks: 'Did the turn’s tool calls succeed?',
    method:
      'A call fails if the log marks it so, or its result reports an error. The score is the share of calls that worked, at once or on a retry. It tells the cause of a bad answer, and flags no row by itself. No model.',
    example: 'A look-up works, and the refund comes back with “card expired”: 0.5.',
    blindSpots: 'A tool that gives a wrong result with no error passes.',
    versusRagas: 'Ragas has no such metric.',
  },
  scale: { ...UNIT_SCALE, threshold: 1 },
  needs: ['tool_calls'],
  options: { target: meanTarget(0.9) },
  uses: { quick: [], judge: [] },
  async measure({ tool_calls: calls }) {
    if (!calls.length) throw new Skip('nothing_to_check', 'This turn called no tool.');
    return outcomesOf(calls);
  },
  score: (steps) => ({ value: share(steps, ({ sound }) => sound), evidence: steps }),
});
