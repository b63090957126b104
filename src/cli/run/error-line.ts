import { InputError, messageOf } from '../../core/errors';

/** A frame of a stack, or the first line of Node's report of a syntax error. */
const PLACE = /^(?: +at .*?|\S.*?)([^/\\\s(]+\.[cm]?[jt]s):(\d+)(?::\d+\)?)?$/;

/** The first place that a stack names in the user's own code, such as " (metrics.mjs, line 3)". */
export function lineIn(stack: string): string {
  const own = stack.split(/\r?\n/).filter((line) => !/\bnode:|node_modules/.test(line));
  const [, file, line] = own.map((one) => PLACE.exec(one)).find(Boolean) ?? [];
  return file ? ` (${file}, line ${line})` : '';
}

/** The message of an error that a user's code raised, with the line that raised it. */
export const withLine = (error: unknown): string =>
  messageOf(error) + (error instanceof Error && !(error instanceof InputError) ? lineIn(error.stack ?? '') : '');
