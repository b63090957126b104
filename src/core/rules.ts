import * as v from 'valibot';
import { InputError } from './errors';

const text = v.pipe(
  v.string('must be text'),
  v.check((value) => value.trim() !== '', 'is empty'),
);
const texts = v.optional(
  v.pipe(
    v.unknown(),
    v.transform((value) => (typeof value === 'string' ? [value] : value)),
    v.array(text, 'must be a text, or a list of texts'),
  ),
);
const phrases = v.pipe(
  texts,
  v.check((list) => list?.length !== 0, 'is an empty list'),
);
const number = v.optional(v.number('must be a number'));
const count = v.optional(v.pipe(v.number('must be a number'), v.minValue(0, 'cannot be negative')));

const shapeFault =
  (entries: object) =>
  ({ path, expected }: v.BaseIssue<unknown>): string =>
    !path
      ? 'must be a JSON object'
      : expected === 'never'
        ? `is not known. These are: ${Object.keys(entries).join(', ')}`
        : 'is missing';

const strict = <Entries extends v.ObjectEntries>(entries: Entries) => v.strictObject(entries, shapeFault(entries));

const Condition = strict({
  /** A field such as `question`, or any other column. */
  column: text,
  equals: v.optional(v.union([v.string(), v.number(), v.boolean()], 'must be a text, a number, true or false')),
  contains: phrases,
  pattern: v.optional(text),
});

const CHECKS = {
  never: phrases,
  must: phrases,
  must_any: phrases,
  never_means: phrases,
  pattern: v.optional(text),
  never_pattern: v.optional(text),
  min_words: count,
  max_words: count,
  min_length: count,
  max_length: count,
  min: number,
  max: number,
  json: v.optional(v.union([v.literal(true), v.record(v.string(), v.unknown())], 'must be true, or a JSON schema')),
  language: v.optional(text),
  link_hosts: texts,
};

export const RuleSchema = strict({
  id: v.pipe(
    text,
    v.regex(/^[\p{L}\p{N}\p{M}_-]{1,60}$/u, 'can have up to 60 letters, digits, hyphens and underscores'),
  ),
  title: v.optional(text),
  /** What it checks, if not the answer. */
  column: v.optional(text),
  when: v.optional(Condition),
  ...CHECKS,
});

/** A house rule, as a rules file holds it. */
export type Rule = v.InferOutput<typeof RuleSchema>;

export const RULES_FORMAT = 1;

export const ruleId = ({ id }: Pick<Rule, 'id'>): string => `rule_${id}`;

function faultOf(rule: Rule): string | undefined {
  const reversed = ['', '_words', '_length'].find(
    (unit) => (rule[`min${unit}` as 'min'] ?? -Infinity) > (rule[`max${unit}` as 'max'] ?? Infinity),
  );
  if (reversed !== undefined) return `has "min${reversed}" above "max${reversed}"`;
  if (!Object.keys(CHECKS).some((name) => rule[name as 'never'] !== undefined))
    return `checks nothing. Give it one of: ${Object.keys(CHECKS).join(', ')}`;
  if (!rule.column && (rule.min ?? rule.max) !== undefined)
    return 'has "min" or "max" but no "column". For the answer\'s length, use "max_words" or "max_length"';
  return rule.column && rule.column !== 'answer' && rule.never_means
    ? 'has "never_means", which reads only the answer'
    : undefined;
}

function parseRule(input: unknown, index: number): Rule {
  const given = (input as Partial<Rule> | null)?.id;
  const name = typeof given === 'string' && given ? `The rule "${given.slice(0, 60)}"` : `Rule ${index + 1}`;
  const result = v.safeParse(RuleSchema, input);
  if (!result.success) {
    const [{ path = [], message }] = result.issues;
    const keys = path.flatMap(({ key }) => (typeof key === 'string' ? key : [])).join('.');
    throw new InputError(`${name}${keys && `: "${keys}"`} ${message}.`);
  }
  const fault = faultOf(result.output);
  if (fault) throw new InputError(`${name} ${fault}.`);
  return result.output;
}

/** The rules of a rules file, or of a bare list. Patterns and schemas are checked where they are compiled. */
export function parseRules(input: unknown): Rule[] {
  const { format = RULES_FORMAT, rules } = (Array.isArray(input) ? { rules: input } : (input ?? {})) as {
    format?: unknown;
    rules?: unknown;
  };
  if (format !== RULES_FORMAT)
    throw new InputError(`"format" must be ${RULES_FORMAT}. The rules may be from a newer version of Chambers.`);
  if (!Array.isArray(rules)) throw new InputError('A rules file must be a JSON object with a list named "rules".');
  const parsed = rules.map(parseRule);
  const ids = new Set<string>();
  const repeated = parsed.find(({ id }, index) => ids.add(id.toLowerCase()).size <= index);
  if (repeated) throw new InputError(`Two rules have the id "${repeated.id}".`);
  return parsed;
}
