import * as v from 'valibot';
import { InputError } from './errors';

export const PLACEHOLDERS = ['question', 'answer', 'reference', 'contexts', 'criterion', 'levels'] as const;
export const PLACEHOLDER = /\{(\w+)\}/g;

const filled = (what: string) =>
  v.pipe(v.string(`must be text: ${what}`), v.trim(), v.nonEmpty(`is empty; it should hold ${what}`));

function templateFault(template: string): string | undefined {
  const found = [...template.matchAll(PLACEHOLDER)];
  const unknown = found.find(([, name]) => !PLACEHOLDERS.some((known) => known === name));
  if (unknown) {
    const line = template.slice(0, unknown.index).split('\n').length;
    return `has ${unknown[0]} on line ${line}; the placeholders are ${PLACEHOLDERS.map((name) => `{${name}}`).join(', ')}`;
  }
  const lacking = ['answer', 'criterion', 'levels'].find((name) => !found.some((match) => match[1] === name));
  return lacking && `lacks {${lacking}}`;
}

const textEntries = {
  criterion: filled('what is being graded'),
  levels: v.pipe(
    v.array(filled('what earns this grade'), 'must be a list of five descriptions'),
    v.length(5, (issue) => `must hold five descriptions, worst first, not ${issue.received}`),
  ),
};

const shapeFault = (issue: v.BaseIssue<unknown>): string =>
  !issue.path ? 'must be a JSON object' : issue.expected === 'never' ? 'is not a field of a rubric' : 'is missing';

const RubricTextSchema = v.object(textEntries, shapeFault);

export const RubricSchema = v.strictObject(
  {
    /** The version of the rubric file format. */
    format: v.optional(v.literal(1, 'is from a newer version of Chambers'), 1),
    name: v.pipe(filled('a short name'), v.regex(/[\p{L}\p{N}]/u, 'needs a letter or digit')),
    ...textEntries,
    usesReference: v.optional(v.boolean('must be true or false'), false),
    usesContexts: v.optional(v.boolean('must be true or false'), false),
    template: v.optional(
      v.pipe(
        v.string('must be text'),
        v.check(
          (template) => !templateFault(template),
          (issue) => templateFault(issue.input) ?? '',
        ),
      ),
    ),
  },
  shapeFault,
);

/** A criterion and its five levels, worst first. */
export type RubricText = v.InferOutput<typeof RubricTextSchema>;
export type Rubric = v.InferOutput<typeof RubricSchema>;

function parsed<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input);
  if (result.success) return result.output;
  const [{ path, message }] = result.issues;
  const [field, index] = path?.map(({ key }) => key) ?? [];
  const place = typeof index === 'number' ? `'s level ${index + 1}` : typeof field === 'string' ? `'s "${field}"` : '';
  throw new InputError(`The rubric${place} ${message}.`);
}

export const parseRubricText = (input: unknown): RubricText => parsed(RubricTextSchema, input);

export const parseRubric = (input: unknown): Rubric => parsed(RubricSchema, input);

/** The metric id of a user's rubric: "Plain language" gives `custom_plain_language`. */
export function rubricId({ name }: Pick<Rubric, 'name'>): string {
  return ['custom', ...(name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])].join('_');
}
