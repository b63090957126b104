// The JSON files that set up a run: rubrics, rules, projects and an assistant's API.
import { InputError } from '../../core/errors';
import { parseRules, type Rule } from '../../core/rules';
import { isTooDeep, TOO_DEEP } from '../limits';
import { LiteralError, parseLiteral } from '../rows/python-literal';
import { lineAt } from '../table';

const MOST_BYTES = 1e6;

/** `what` is the subject of any message, such as "The rubric". */
export function parseSettings(text: string, what: string): unknown {
  try {
    const value = parseLiteral(text);
    if (isTooDeep(value)) throw new InputError(`${what} ${TOO_DEEP}.`);
    return value;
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
