import { asText, type ToolCall } from '../../core/conversation';
import type { StepEvidence } from '../../core/evidence';
import { sameValue, valuesIn, type Value } from '../../values/read';
import { spelledOut } from '../../text/structure/tool-results';
import { isObject, sameName } from './calls';

const folded = (value: unknown): string => asText(value).normalize('NFKC').toLowerCase().replace(/\s+/g, ' ').trim();

/** The amount, date or time that a text is, with nothing else in it. A code with leading zeros is no amount. */
function wholeValue(text: string): Value | undefined {
  const [only, other] = /^0\d+$/.test(text) ? [] : valuesIn(text);
  return only && !other && only.text === text.trim() && only.kind !== 'code' ? only : undefined;
}

const byName = (record: object): Map<string, unknown> =>
  new Map(Object.entries(record).flatMap(([key, value]) => (value === null ? [] : [[spelledOut(key), value]])));

function isEqual(given: unknown, expected: unknown): boolean {
  if (given === undefined || expected === undefined) return given === expected;
  if (isObject(given) && isObject(expected)) {
    const [these, those] = [byName(given), byName(expected)];
    return these.size === those.size && [...these].every(([key, value]) => isEqual(value, those.get(key)));
  }
  if (folded(given) === folded(expected)) return true;
  if (typeof given === 'number' && typeof expected === 'number') return false;
  const [a, b] = [wholeValue(asText(given)), wholeValue(asText(expected))];
  // Long runs of digits are ids, and a day is not the month that holds it.
  const isAlike = a?.kind === b?.kind && !/\d{9}/.test(a?.text ?? '') && !a?.days?.[0]?.day === !b?.days?.[0]?.day;
  return a !== undefined && b !== undefined && isAlike && sameValue(a, b);
}

const argumentsOf = ({ arguments: given }: ToolCall): Map<string, unknown> =>
  byName(isObject(given) ? given : given === undefined ? {} : { argument: given });

function compared(made: ToolCall, expected: ToolCall, call: number): StepEvidence[] {
  const [given, wanted] = [argumentsOf(made), argumentsOf(expected)];
  return [...new Set([...wanted.keys(), ...given.keys()])].map((name) => {
    const [value, right] = [given.get(name), wanted.get(name)];
    const sound = isEqual(value, right);
    const is = value === undefined ? 'is missing' : `is ${JSON.stringify(value)}`;
    const should = sound
      ? 'as expected'
      : right === undefined
        ? 'and was not expected'
        : `and should be ${JSON.stringify(right)}`;
    return { kind: 'step', sound, call, at: [], text: `${made.name}: ${name} ${is}, ${should}.` };
  });
}

/** A finding for each argument. Of several calls to one tool, those that agree best are paired first. */
export function againstExpected(made: ToolCall[], expected: ToolCall[]): StepEvidence[] {
  const wanted = expected.filter((call) => call.arguments !== undefined);
  const agreement = (steps: StepEvidence[]): number => steps.reduce((total, { sound }) => total + (sound ? 1 : -1), 0);
  const pairs = wanted
    .flatMap((goal) =>
      made.flatMap((call, index) =>
        sameName(call, goal) ? [{ goal, index, steps: compared(call, goal, index) }] : [],
      ),
    )
    .sort((a, b) => agreement(b.steps) - agreement(a.steps));
  const taken = new Set<ToolCall | number>();
  const chosen = pairs.filter(({ goal, index }) => !taken.has(goal) && !taken.has(index) && taken.add(goal).add(index));
  const missed = wanted
    .filter((goal) => !taken.has(goal))
    .flatMap((goal) =>
      [...argumentsOf(goal).keys()].map((name): StepEvidence => ({
        kind: 'step',
        sound: false,
        at: [],
        text: `${goal.name} was never called, so it got no ${name}.`,
      })),
    );
  return [...chosen.sort((a, b) => a.index - b.index).flatMap(({ steps }) => steps), ...missed];
}
