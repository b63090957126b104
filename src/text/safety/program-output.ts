// A broken service often puts what a program wrote where its answer should be. That is told by its form, in any language.
import { readingsOf } from './readings';

const STATUS = String.raw`(?:HTTP(?:/[\d.]+)? (?:Error )?[45]\d\d\b|[45]\d\d:? (?:Bad (?:Request|Gateway)|Unauthorized|Forbidden|Not Found|Too Many Requests|Internal Server Error|Service (?:Temporarily )?Unavailable|Gateway Time-?out))`;

const FORMS = [
  // A value that was never filled in.
  /^(?:undefined|null|NaN|\[object \w+\]|<[\w.]+ object [^<>]*0x[\da-f]+>|\{\{[\w. ]+\}\}|\$\{[\w.]+\})$/,
  // A status line, and a server's page about one.
  new RegExp(String.raw`^${STATUS}(?: [A-Z][\w-]*)*$`),
  /^<(?:!doctype|html)\b[^]{0,2000}?<(?:title|h1)>[^<]{0,80}\b[45]\d\d\b/i,
  // An exception, with its stack or on a line of its own.
  /^Traceback \(most recent call last\):/,
  /^[\w.]*(?:Error|Exception)\b.*\r?\n\s+at \S/,
  /^[\w.]+(?:Error|Exception): .*$/,
  /^Error(?: code)?: (?=.*\b(?:E[A-Z]{6,}|[45]\d\d)\b).*$/,
];

/** What an API sends along with an error. Any other key may hold an answer. */
const ENVELOPE = /^(?:errors?|message|details?|type|code|status(?:_?code)?|success|ok|path|timestamp|request_?id)$/i;

function isErrorInJson(text: string): boolean {
  if (!text.startsWith('{')) return false;
  try {
    const body = JSON.parse(text) as Record<string, unknown>;
    return [body.error, body.errors].flat().some(Boolean) && Object.keys(body).every((key) => ENVELOPE.test(key));
  } catch {
    return false;
  }
}

/** Empty tags, or the dots that stand for a reply still to come. */
const drawsNothing = (text: string): boolean =>
  /^(?:<(?:p|div|span)\b|&|\.\.|…)/.test(text) &&
  !/<(?:img|svg|video|audio|iframe)\b/i.test(text) &&
  readingsOf(text).some((reading) => /^[\s.…]*$/.test(reading.text));

/** Whether the whole of a trimmed reply is such output. One that quotes or explains an error is not. */
export const isProgramOutput = (text: string): boolean =>
  FORMS.some((form) => form.test(text)) || isErrorInJson(text) || drawsNothing(text);
