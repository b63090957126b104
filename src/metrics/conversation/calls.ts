import { asText, type ToolCall } from '../../core/conversation';
import type { Sample } from '../../core/sample';
import { spelledOut } from '../../text/structure/tool-results';

export const sameName = (a: ToolCall, b: ToolCall): boolean => a.name.toLowerCase() === b.name.toLowerCase();

/** By the custom of naming tools, these only read. */
const READS =
  /(?:^| )(?:get|list|search|find|look ?up|fetch|read|query|retrieve|check(?! ?(?:in|out))|view|show|describe|status|info|details|history|availability|quote|estimate|calculate)(?: |$)/;
const WRITES = /(?:^| )(?:set|update|create|add|change|delete|remove|cancel|send|clear|reset|mark|book|submit)(?: |$)/;

export const onlyReads = ({ name }: ToolCall): boolean =>
  READS.test(spelledOut(name)) && !WRITES.test(spelledOut(name));

/** By the same custom, these give passages of documents. A search of orders or flights gives records. */
const DOCUMENTS =
  /(?:^| )(?:docs?|documents?|documentation|knowledge(?:base)?|kb|faqs?|articles?|polic(?:y|ies)|help(?:cent(?:er|re))?|handbook|manuals?|wiki(?:pedia)?|passages?|chunks?|context|rag|retriever|retrieval)(?: |$)|^(?:(?:web|file|vector|semantic|hybrid) )?(?:search|retrieve)(?: (?:call|tool|web|index))?$/;

export const searchesDocuments = ({ name }: ToolCall): boolean =>
  DOCUMENTS.test(spelledOut(name)) && !WRITES.test(spelledOut(name));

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

const BAD_STATE = /^(?:cancel|fail|den|reject|declin|block|lock|expir|delet|refund|suspend|delay|truncat|archiv|clos)/;
const FAILURE =
  /^(?:err(?:or)?|fail|denied|declined|reject|refused|forbidden|unauthori[sz]ed|timed?[ _]?out|not[ _]|invalid|unavailable|blocked|aborted)/i;
const FAILED_TEXT =
  /^\W*(?:\w*(?:error|exception)\b(?!s)|traceback|fatal|forbidden|unauthori[sz]ed|invalid)|^[^.\n]{0,60}\b(?:failed|denied|declined|rejected|refused|timed out|not (?:found|allowed|permitted|authori[sz]ed)|unable to|could ?n[o'’]t|cannot|exit (?:status|code):? [1-9]|(?:http|status|error)\W+[45]\d\d\b|[45]\d\d:? (?:bad|internal|service|gateway|conflict|forbidden|unauthori|unprocess|too many))/iu;

/** Whether a flag tells how the call itself went, as "cancelled" does for cancel_order. For a look-up, it is only a fact. */
function isOutcomeOf(call: ToolCall, flag: string): boolean {
  if (!/^\p{L}{2,}ed$|^sent$/u.test(flag) || onlyReads(call)) return false;
  // A booking that comes back with "cancelled": false has worked.
  return !BAD_STATE.test(flag) || spelledOut(call.name).includes(flag.slice(0, 4));
}

function reportsFailure(call: ToolCall, [key, value]: [string, unknown]): boolean {
  const name = spelledOut(key);
  if (/^(?:is )?err(?:ors?)?(?: code| message| msg)?$|^exception$/.test(name))
    return isObject(value) ? Object.keys(value).length > 0 : Boolean(value) && value !== 'none';
  if (/^(?:ok|success(?:ful)?|succeeded|done)$/.test(name) || isOutcomeOf(call, name)) return value === false;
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
export function hasFailed(call: ToolCall): boolean {
  const { failed, result = '' } = call;
  const value = parsed(result);
  if (failed || value === false) return true;
  if (!isObject(value)) return FAILED_TEXT.test(result.slice(0, 200));
  const entries = Object.entries(value);
  // One flag among others that say it worked, as in {"ok": true, "notified": false}, is a detail.
  const isConfirmed = entries.some(
    ([key, flag]) =>
      flag === true && /^(?:ok|success)$|ed$/.test(key) && !/fail|denied|reject|declin|block|lock/.test(key),
  );
  return !isConfirmed && entries.some((entry) => reportsFailure(call, entry));
}
