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
    /** Set where its name alone would give the id of another rubric. */
    id: v.optional(
      v.pipe(v.string('must be text'), v.regex(/^custom_[\p{L}\p{N}_]+$/u, 'must look like custom_my_name')),
    ),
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
/** A named criterion with five levels, by which a judge grades answers. */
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
export function rubricId({ id, name }: Pick<Rubric, 'id' | 'name'>): string {
  return id ?? ['custom', ...(name.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [])].join('_');
}

const plainName = ({ name }: Rubric): string => name.normalize().toLowerCase().replace(/\s+/g, ' ');

/**
 * An id drops symbols and vowel signs, so "C# style" and "C++ style" would share one. The later rubric gets a number.
 * A rubric that has another's very name gets that one's id.
 */
export function withOwnId(rubric: Rubric, others: readonly Rubric[]): Rubric {
  const namesake = others.find((other) => plainName(other) === plainName(rubric));
  const [usual, taken] = [rubricId(rubric), others.map(rubricId)];
  let id = namesake ? rubricId(namesake) : usual;
  for (let number = 2; !namesake && taken.includes(id); number++) id = `${rubricId({ name: rubric.name })}_${number}`;
  return id === usual ? rubric : { ...rubric, id };
}
