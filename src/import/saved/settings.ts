// The JSON files that set up a run: rubrics, rules, projects and an assistant's API.
import { InputError } from '../../core/errors';
import { parseRules, type Rule } from '../../core/rules';
import { isTooDeep, TOO_DEEP } from '../limits';
import { LiteralError, parseLiteral } from '../rows/python-literal';
import { lineAt } from '../table';

const MOST_BYTES = 1e6;

/** A quoted text with the colon that makes it a key, or a brace. */
const KEY_OR_BRACE = /("[^"\\]*(?:\\[^][^"\\]*)*"|'[^'\\]*(?:\\[^][^'\\]*)*')(\s*:)?|[{}]/g;

/** A parser keeps only the last value of a key that one object has twice. `text` is known to parse. */
function repeatedKey(text: string): { key: string; offset: number } | undefined {
  const open: Set<string>[] = [];
  for (const { 0: found, 1: quoted = '', 2: colon, index: offset } of text.matchAll(KEY_OR_BRACE)) {
    if (found === '{') open.push(new Set());
    if (found === '}') open.pop();
    if (!colon) continue;
    const key = parseLiteral(quoted) as string;
    if (open.at(-1)?.has(key)) return { key, offset };
    open.at(-1)?.add(key);
  }
  return undefined;
}

/** `what` is the subject of any message, such as "The rubric". */
export function parseSettings(text: string, what: string): unknown {
  try {
    const value = parseLiteral(text);
    if (isTooDeep(value)) throw new InputError(`${what} ${TOO_DEEP}.`);
    const repeated = repeatedKey(text);
    if (!repeated) return value;
    throw new InputError(
      `${what} has "${repeated.key}" a second time at line ${lineAt(text, repeated.offset)}. Join the two, since one would be lost.`,
    );
  } catch (error) {
    if (!(error instanceof LiteralError)) throw error;
    throw new InputError(`${what} is not valid JSON: at line ${lineAt(text, error.offset)} it ${error.message}.`);
  }
}

export async function readSettings(file: Blob, what: string): Promise<unknown> {
  if (file.size > MOST_BYTES) throw new InputError(`${what} can have 1 MB at most.`);
  return parseSettings(await file.text(), what);
}

/** Rules that are known to run. */
export async function checkedRules(input: unknown): Promise<Rule[]> {
  const rules = parseRules(input);
  if (rules.length) rules.forEach((await import('../../metrics/rules/checks')).checkRule);
  return rules;
}

export const readRules = async (file: Blob): Promise<Rule[]> =>
  checkedRules(await readSettings(file, 'The rules file'));
