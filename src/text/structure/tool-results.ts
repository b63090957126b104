// A tool's result as a source: `name(arguments) returned result`. A result says little without its call.
import { callText, type ToolCall } from '../../core/conversation';
import { recordsOf } from './records';
import { inFull, sourceSegments, type Segment } from './segments';

const RETURNED = ' returned ';
const CALL = /^([\w.:/-]{1,100})\(([^]{0,4000}?)\) returned /;
/** Long arguments, such as the body of an email, are lines of their own and are not repeated with the result. */
const HEADING_LENGTH = 160;
const EMPTY = /^(?:\[\s*\]|\{\s*\}|null|None|""|)$/;

/** `getOrder_status` as "get order status". */
export const spelledOut = (name: string): string =>
  name
    .replace(/(?<=\p{Ll})(?=\p{Lu})|[_./:-]+/gu, ' ')
    .trim()
    .toLowerCase();

export const toolResultText = (call: ToolCall): string => `${callText(call)}${RETURNED}${call.result ?? ''}`;

/** The result's segments under a heading that names the call; nothing for any other source. */
export function toolResultSegments(source: string): Segment[] | undefined {
  const { 0: opening, 1: name = '', 2: written = '' } = CALL.exec(source) ?? [];
  if (!opening) return undefined;
  const given = recordsOf(written)?.map(inFull).join('; ') ?? written;
  const heading = `${spelledOut(name)} (${given.slice(0, HEADING_LENGTH)})${RETURNED}`.trimEnd();
  const whole = { start: 0, end: source.length };
  const result = source.slice(opening.length);
  const parts = EMPTY.test(result.trim()) ? [] : sourceSegments(result);
  const shifted = parts.map((part) => ({
    ...part,
    start: part.start + opening.length,
    end: part.end + opening.length,
    borrowed: part.borrowed?.map(({ start, end }) => ({ start: start + opening.length, end: end + opening.length })),
    heading: [heading, part.heading].filter(Boolean).join(': '),
  }));
  const call = { start: 0, end: opening.length - RETURNED.length, own: given, heading: spelledOut(name) };
  return [
    ...(given.length > HEADING_LENGTH ? [call] : []),
    ...(shifted.length ? shifted : [{ ...whole, own: 'nothing', heading }]),
  ];
}
