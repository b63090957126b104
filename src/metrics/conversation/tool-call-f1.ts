import { callText, type ToolCall } from '../../core/conversation';
import type { StepEvidence } from '../../core/evidence';
import { at, range } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { meanTarget } from '../shared/bands';
import { sameName } from './calls';

type Pair = [made: number, expected: number];

function inAnyOrder(made: ToolCall[], expected: ToolCall[]): Pair[] {
  const open = new Set(expected.keys());
  return made.flatMap((call, index): Pair[] => {
    const match = [...open].find((other) => sameName(call, at(expected, other)));
    return match !== undefined && open.delete(match) ? [[index, match]] : [];
  });
}

/** The longest run of calls that both lists hold in the same order. */
function inOrder(made: ToolCall[], expected: ToolCall[]): Pair[] {
  const longest = range(made.length + 1).map(() => new Uint32Array(expected.length + 1));
  const from = (row: number, column: number): number => at(at(longest, row), column);
  const matches = (row: number, column: number): boolean => sameName(at(made, row), at(expected, column));
  for (const row of range(made.length).reverse())
    for (const column of range(expected.length).reverse())
      at(longest, row)[column] = matches(row, column)
        ? 1 + from(row + 1, column + 1)
        : Math.max(from(row + 1, column), from(row, column + 1));
  const pairs: Pair[] = [];
  for (let [row, column] = [0, 0]; row < made.length && column < expected.length;) {
    if (matches(row, column)) pairs.push([row++, column++]);
    else if (from(row + 1, column) >= from(row, column + 1)) row++;
    else column++;
  }
  return pairs;
}

const namesOf = (calls: ToolCall[]): ToolCall[] => calls.map(({ name }) => ({ name }));

export const toolCallF1 = defineMetric({
  id: 'tool_call_f1',
  version: 1,
  group: 'conversation',
  about: {
    title: 'Right tools',
    asks: 'Were the expected tools called, and no others?',
    method:
      'Calls are paired with expected calls by the tool’s name, each at most once. The score is the F1 of the pairs: 2 × pairs ÷ (calls + expected calls). It is 1 when none was expected and none made. With the option, only calls in the expected order pair.',
    example: 'Expected: look up, refund. Called: look up, look up, refund. 2 × 2 ÷ (3 + 2) = 0.8.',
    blindSpots: 'It ignores arguments and results. Another way to the same end counts as wrong, and so does a retry.',
    versusRagas: 'Ragas pairs by name and arguments at once. Here a wrong argument is told apart from a wrong tool.',
  },
  scale: { ...UNIT_SCALE, threshold: 1 },
  needs: ['tool_calls', 'reference_tool_calls'],
  uses: { quick: [], judge: [] },
  options: {
    target: meanTarget(0.9),
    ordered: { label: 'The order of the calls matters', value: 0, min: 0, max: 1, isSwitch: true },
  },
  measure: ({ tool_calls, reference_tool_calls }) =>
    Promise.resolve({ made: namesOf(tool_calls), expected: reference_tool_calls }),
  score({ made, expected }, { ordered }) {
    const [loose, pairs] = [inAnyOrder(made, expected), (ordered ? inOrder : inAnyOrder)(made, expected)];
    const [paired, wanted, found] = [new Map(pairs), new Map(loose), new Set(loose.map(([, index]) => index))];
    const steps = made.map(({ name }, call): StepEvidence => {
      const outcome = paired.has(call) ? 'was expected' : wanted.has(call) ? 'came out of order' : 'was not expected';
      return { kind: 'step', sound: paired.has(call), call, at: [], text: `The call to ${name} ${outcome}.` };
    });
    const missed = expected
      .filter((_, index) => !found.has(index))
      .map((call): StepEvidence => ({
        kind: 'step',
        sound: false,
        at: [],
        text: `${callText(call)} was never called.`,
      }));
    const total = made.length + expected.length;
    return {
      value: total ? (2 * pairs.length) / total : 1,
      parts: { called: made.length, expected: expected.length, paired: pairs.length },
      evidence: total ? [...steps, ...missed] : [{ kind: 'note', text: 'No call was expected, and none was made.' }],
    };
  },
});
