// The keys of a rule, as the form names and edits them.
import * as v from 'valibot';
import type { Rule } from '../../core/rules';
import { parseSettings } from '../../import/saved/settings';

export interface CheckField {
  label: string;
  kind: 'lines' | 'text' | 'number' | 'json';
  hint?: string;
}

const PHRASES = 'One word or phrase a line';
const PATTERN = 'A regular expression, such as INT-\\d+';

export const CHECK_FIELDS: Record<Exclude<keyof Rule, 'id' | 'title' | 'column' | 'when'>, CheckField> = {
  never: { label: 'Never says', kind: 'lines', hint: PHRASES },
  never_means: { label: 'Never says, in any words', kind: 'lines', hint: 'One plain sentence a line' },
  must: { label: 'Says all of', kind: 'lines', hint: PHRASES },
  must_any: { label: 'Says at least one of', kind: 'lines', hint: PHRASES },
  link_hosts: { label: 'Links only to', kind: 'lines', hint: 'One site a line. With none, any link breaks the rule.' },
  language: { label: 'Is written in', kind: 'text', hint: 'A language, such as English or en' },
  min_words: { label: 'Fewest words', kind: 'number' },
  max_words: { label: 'Most words', kind: 'number' },
  min_length: { label: 'Fewest characters', kind: 'number' },
  max_length: { label: 'Most characters', kind: 'number' },
  min: { label: 'Lowest number', kind: 'number' },
  max: { label: 'Highest number', kind: 'number' },
  pattern: { label: 'Matches the pattern', kind: 'text', hint: PATTERN },
  never_pattern: { label: 'Never matches the pattern', kind: 'text', hint: PATTERN },
  json: { label: 'Is valid JSON', kind: 'json', hint: 'The keys that it must have, one a line, if any' },
};

export const CONDITION_FIELDS: Record<Exclude<keyof NonNullable<Rule['when']>, 'column'>, CheckField> = {
  contains: { label: 'Has one of', kind: 'lines', hint: PHRASES },
  equals: { label: 'Is exactly', kind: 'text' },
  pattern: { label: 'Matches', kind: 'text', hint: PATTERN },
};

export const BLANKS: Record<CheckField['kind'], unknown> = { lines: [], text: '', number: null, json: true };

const LABELS = new Map([
  ...Object.entries(CHECK_FIELDS).map(([key, { label }]) => [key, label] as const),
  ...Object.entries(CONDITION_FIELDS).map(([key, { label }]) => [`when.${key}`, label] as const),
  ['column', 'Reads'],
  ['when.column', 'Only when'],
]);

/** What is wrong with this rule, in the form's words; nothing if the fault lies elsewhere. */
export function faultIn({ id }: Rule, fault = ''): string | undefined {
  const opening = `The rule "${id}"`;
  if (!fault.startsWith(opening)) return undefined;
  return `This rule${fault.slice(opening.length)}`
    .replace(/Give it one of: .*/, 'Add a check.')
    .replace('is an empty list', 'is empty')
    .replace(/"([\w.]+)"/g, (quoted, key: string) => (LABELS.has(key) ? `“${LABELS.get(key)}”` : quoted));
}

const text = v.optional(v.string());
const Written = v.array(
  v.object({ id: v.string(), title: text, column: text, when: v.optional(v.object({ column: text })) }),
);

/** The rules in a text, finished or not; nothing if the form cannot show them. */
export function writtenRules(file: string): Rule[] | undefined {
  try {
    const parsed = parseSettings(file, 'The text');
    const rules = Array.isArray(parsed) ? parsed : (parsed as { rules: unknown }).rules;
    return v.is(Written, rules) ? (rules as Rule[]) : undefined;
  } catch {
    return undefined;
  }
}
