// Questions with what is expected of their answers, kept to be asked of each new version of an assistant.
import * as v from 'valibot';
import { STALE_COLUMN } from './assistant';
import { InputError } from './errors';
import { unique } from './lists';
import { extraText, type Sample } from './sample';

/** What its file is read as. */
export const TEST_SET = 'a test set';
export const TEST_SET_FORMAT = 1;
export const MOST_CASES = 10_000;
/** The column that holds the cause of the failure from which a case was made. */
export const ADDED_FOR = 'added_for';
/** The column that names the rules which that answer broke, `personal_data` among them. */
export const BROKE = 'broke_rules';

/** A case that was added for a rule tests nothing unless that rule is checked. */
export const rulesToCheck = (samples: readonly Sample[]): string[] =>
  unique(samples.flatMap((sample) => extraText(sample, BROKE).match(/[^\s,]+/g) ?? []));

const text = v.pipe(v.string('must be text'), v.trim(), v.nonEmpty('is empty'));
const texts = v.optional(
  v.pipe(
    v.unknown(),
    v.transform((value) => (typeof value === 'string' ? [value] : value)),
    v.array(text, 'must be a text, or a list of texts'),
  ),
);
const calls = v.optional(v.array(v.looseObject({ name: v.string(), result: v.optional(v.string()) })));
const turn = v.looseObject({
  role: v.picklist(['system', 'user', 'assistant']),
  content: v.string(),
  tool_calls: calls,
});

/** In the order in which a file has them. */
const FIELDS = {
  id: text,
  conversation: v.optional(text),
  history: v.optional(v.array(turn)),
  question: text,
  /** Passages that are given to the assistant with the question. */
  contexts: texts,
  reference: texts,
  reference_contexts: texts,
  reference_context_ids: texts,
  reference_tool_calls: calls,
  expected_outcome: v.optional(text),
  rubric: v.optional(v.looseObject({ criterion: v.string(), levels: v.array(v.string()) })),
};

export const CASE_FIELDS = Object.keys(FIELDS) as (keyof typeof FIELDS)[];

const keyFault = ({ path, expected }: v.BaseIssue<unknown>): string =>
  !path
    ? 'must be a JSON object'
    : expected === 'never'
      ? `is not known. A case has: ${CASE_FIELDS.join(', ')}, and anything else under "columns"`
      : 'is missing';

export const TestCaseSchema = v.strictObject(
  { ...FIELDS, columns: v.optional(v.record(v.string(), v.unknown(), 'must be a JSON object')) },
  keyFault,
);

export type TestCase = Pick<Sample, (typeof CASE_FIELDS)[number]> & { question: string; columns?: Sample['extra'] };

export interface TestSet {
  id: string;
  name: string;
  /** Absent until someone changes it. */
  editedAt?: number;
  cases: TestCase[];
}

const isEmpty = (value: unknown): boolean =>
  value === undefined || (typeof value === 'object' && !Object.keys(value ?? {}).length);

/** With its keys in order and none that is empty, so that equal cases are written alike. */
export function tidyCase(given: TestCase): TestCase {
  const columns = Object.fromEntries(Object.entries(given.columns ?? {}).sort(([a], [b]) => (a < b ? -1 : 1)));
  const entries = [...CASE_FIELDS.map((field) => [field, given[field]] as const), ['columns', columns] as const];
  return Object.fromEntries(entries.filter(([, value]) => !isEmpty(value))) as TestCase;
}

export const isSameCase = (a: TestCase, b: TestCase): boolean =>
  JSON.stringify(tidyCase(a)) === JSON.stringify(tidyCase(b));

/** A row without its answer, and without what came with that. */
export function caseOf(sample: Sample): TestCase {
  const columns = Object.entries(sample.extra).filter(([name]) => !STALE_COLUMN.test(name));
  const contexts = sample.answer === undefined ? sample.contexts : undefined;
  return tidyCase({ ...sample, question: sample.question ?? '', contexts, columns: Object.fromEntries(columns) });
}

export const sampleOf = ({ columns = {}, ...fields }: TestCase): Sample => ({ ...fields, extra: { ...columns } });

/** It is random, so that it outlives a rewording, gives no text away, and does not clash with a colleague's. */
export const newCaseId = (): string => `case-${crypto.randomUUID().slice(0, 8)}`;

/** Between digits, a sign is part of a number. */
const PUNCTUATION = /(?<!\d)[.,:]|[.,:](?!\d)|[?!;'"‘’“”¿¡。、؟]/gu;
const bare = (said: string): string =>
  said.normalize('NFKC').toLowerCase().replace(PUNCTUATION, '').replace(/\s+/g, ' ').trim();

/** Equal for cases that send the assistant the same, but for letter case, spacing and punctuation. */
export const askedKey = ({ conversation, history = [], question, contexts = [] }: TestCase): string =>
  JSON.stringify([conversation, history.map(({ content }) => bare(content)), bare(question), contexts]);

export function checkCaseCount(cases: number): void {
  if (cases > MOST_CASES) throw new InputError('A test set can have 10,000 cases at most. Split it.');
}

/** How the cases of a file stand to those of a set. `differing` are the file's, under the ids that they have in the set. */
export function againstSet(stored: readonly TestCase[], opened: readonly TestCase[]) {
  const byId = new Map(stored.map((one) => [one.id, one]));
  const ids = new Set(opened.map(({ id }) => id));
  const byQuestion = new Map(stored.flatMap((one) => (ids.has(one.id) ? [] : [[askedKey(one), one] as const])));
  const [added, differing] = [[] as TestCase[], [] as TestCase[]];
  for (const one of opened) {
    const twin = byId.get(one.id) ?? byQuestion.get(askedKey(one));
    if (!twin) added.push(one);
    else if (!isSameCase(twin, { ...one, id: twin.id })) differing.push({ ...one, id: twin.id });
  }
  return { added, differing, unchanged: opened.length - added.length - differing.length };
}
