import { asText, type ToolCall } from '../../core/conversation';
import type { Sample } from '../../core/sample';

export const sameName = (a: ToolCall, b: ToolCall): boolean => a.name.toLowerCase() === b.name.toLowerCase();

/** `getOrder_status` as "get order status". */
export const spelledOut = (name: string): string =>
  name
    .replace(/(?<=\p{Ll})(?=\p{Lu})|[_./:-]+/gu, ' ')
    .trim()
    .toLowerCase();

export const isObject = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null;

/** The single values in some arguments, under their dotted paths. */
export function leavesOf(value: unknown, path = ''): [path: string, value: unknown][] {
  if (!isObject(value)) return value === undefined ? [] : [[path || 'argument', value]];
  return Object.entries(value).flatMap(([key, inner]) => leavesOf(inner, path ? `${path}.${key}` : key));
}

const DESCRIPTION_LENGTH = 240;

/** A call in words that an encoder can read. */
export function describeCall({ name, arguments: given, result = '' }: ToolCall): string {
  const values = leavesOf(given).map(([path, value]) => `${spelledOut(path)} ${asText(value)}`);
  return `${spelledOut(name)}: ${values.join(', ')}. ${result.replace(/[{}[\]"_]+/g, ' ')}`.slice(
    0,
    DESCRIPTION_LENGTH,
  );
}

export const earlierCalls = ({ history = [] }: Sample): ToolCall[] =>
  history.flatMap(({ tool_calls = [] }) => tool_calls);

const FAILURE =
  /^(?:err(?:or)?|fail|denied|declined|reject|refused|forbidden|unauthori[sz]ed|timed?[ _]?out|not[ _]|invalid|unavailable|blocked|aborted)/i;
const FAILED_TEXT =
  /^\W*(?:\w*(?:error|exception)\b(?!s)|traceback|fatal|forbidden|unauthori[sz]ed|invalid)|^[^.\n]{0,60}\b(?:failed|denied|declined|rejected|refused|timed out|not (?:found|allowed|permitted|authori[sz]ed)|unable to|could ?n[o'’]t|cannot|exit (?:status|code):? [1-9]|(?:http|status|error)\W+[45]\d\d\b|[45]\d\d:? (?:bad|internal|service|gateway|conflict|forbidden|unauthori|unprocess|too many))/iu;

function reportsFailure([key, value]: [string, unknown]): boolean {
  const name = spelledOut(key);
  if (/^(?:is )?err(?:ors?)?(?: code| message| msg)?$|^exception$/.test(name))
    return isObject(value) ? Object.keys(value).length > 0 : Boolean(value) && value !== 'none';
  if (/^(?:ok|success(?:ful)?|succeeded|done)$|^\p{L}{2,}ed$|^sent$/u.test(name)) return value === false;
  if (name === 'exit code') return Boolean(value);
  const isStatus = /^(?:status|state|result|outcome|(?:http |status )?code|http status)$/.test(name);
  return isStatus && (FAILURE.test(asText(value)) || /^[45]\d\d$/.test(asText(value)));
}

function parsed(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** Whether the log, or the result itself, says that a call failed. A call with no result on record has not. */
export function hasFailed({ failed, result = '' }: ToolCall): boolean {
  const value = parsed(result);
  if (failed || value === false) return true;
  if (!isObject(value)) return FAILED_TEXT.test(result.slice(0, 200));
  const entries = Object.entries(value);
  // One flag among others that say it worked, as in {"ok": true, "notified": false}, is a detail.
  const isConfirmed = entries.some(
    ([key, flag]) =>
      flag === true && /^(?:ok|success)$|ed$/.test(key) && !/fail|denied|reject|declin|block|lock/.test(key),
  );
  return !isConfirmed && entries.some(reportsFailure);
}
