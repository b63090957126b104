import { Skip } from '../../core/errors';
import { share } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { meanTarget } from '../shared/bands';
import { originsOfArguments } from './argument-origins';
import { againstExpected } from './expected-arguments';

export const toolArguments = defineMetric({
  id: 'tool_arguments',
  version: 1,
  group: 'conversation',
  about: {
    title: 'Right details sent to tools',
    asks: 'Are the tools’ arguments the expected ones or, with none expected, do they come from the conversation?',
    method:
      'Against expected calls, arguments compare by value: the order of keys, letter case and the spelling of an amount or date do not matter. Without them, each figure, date, code, address and name must come from the user, the system prompt or an earlier result, or by a short sum from those. The score is the share of sound arguments.',
    example: 'The user gives order 4410, and the refund is called with order 4401 and the right amount: 0.5.',
    blindSpots:
      'Without expected calls it does not check settings in lower case, free text, or a date that the user gave as “tomorrow”. A value from the conversation passes even in the wrong argument, and a name that the model rightly knew is flagged.',
    versusRagas: 'Ragas needs expected calls, and compares arguments as exact text.',
  },
  scale: { ...UNIT_SCALE, threshold: 1 },
  needs: ['tool_calls'],
  options: { target: meanTarget(0.9) },
  uses: { quick: [], judge: [] },
  measure(sample) {
    const expected = sample.reference_tool_calls ?? [];
    const hasExpected = expected.some((call) => call.arguments !== undefined);
    const steps = hasExpected ? againstExpected(sample.tool_calls, expected) : originsOfArguments(sample);
    return steps.length
      ? Promise.resolve(steps)
      : Promise.reject(new Skip('nothing_to_check', 'This turn gave no tool an argument that can be checked.'));
  },
  score: (steps) => ({ value: share(steps, ({ sound }) => sound), evidence: steps }),
});
