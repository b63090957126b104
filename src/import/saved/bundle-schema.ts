import * as v from 'valibot';
import { PluginRecordSchema } from '../../core/plugin';
import { ProfileSchema } from '../../core/profile';
import { RubricSchema } from '../../core/rubric';
import { RuleSchema } from '../../core/rules';
import { TestCaseSchema } from '../../core/test-set';

const texts = v.optional(v.array(v.string()));
const text = v.optional(v.string());
const index = v.pipe(v.number(), v.integer(), v.minValue(0));
const numbers = v.record(v.string(), v.number());
const mode = v.picklist(['quick', 'judge']);

const said = { good: v.optional(v.boolean()), comment: v.string(), claims: v.record(v.string(), v.boolean()) };
const changedAt = v.record(v.pipe(v.string(), v.regex(/^(?:good|comment|\d+)$/)), v.number());
const Reviewer = v.object({ id: v.string(), name: v.string(), namedAt: v.number(), otherIds: v.array(v.string()) });
const Handout = v.object({ runId: v.string(), rows: v.array(index), reviewer: Reviewer, metric: v.string() });

/** The entries of format 1 that have changed since, as far as their migration reads them. */
export const ReviewByNamesSchema = v.object({
  type: v.literal('review'),
  review: v.object({ ...said, named: v.optional(v.array(v.object({ name: v.string() }))) }),
});
export const HandoutByNameSchema = v.object({
  type: v.literal('run'),
  run: v.object({ handout: v.object({ reviewer: v.string() }) }),
});

const Score = v.variant('status', [
  v.object({
    status: v.literal('scored'),
    value: v.number(),
    pass: v.boolean(),
    evidence: v.array(v.object({ kind: v.string() })),
    by: v.object({ mode, models: v.array(v.string()) }),
  }),
  v.object({ status: v.picklist(['skipped', 'failed']), detail: v.string() }),
]);

const Dataset = v.object({
  id: v.string(),
  name: v.string(),
  createdAt: v.number(),
  file: v.object({ name: v.string(), bytes: v.number(), sha256: v.string() }),
  rowCount: index,
  filled: numbers,
  kept: v.record(v.string(), v.picklist(['label', 'score'])),
  tokens: numbers,
});

const Run = v.object({
  id: v.string(),
  datasetId: v.string(),
  name: v.string(),
  createdAt: v.number(),
  seed: v.number(),
  size: index,
  sample: v.optional(v.array(index)),
  assistant: text,
  state: v.picklist(['running', 'paused', 'halted', 'cancelled', 'finished']),
  models: v.object({}),
  handout: v.optional(Handout),
  handedOut: v.optional(v.array(Handout)),
  topics: v.optional(v.array(v.object({ rows: v.array(v.object({ row: index })) }))),
  setup: v.object({
    metrics: v.array(
      v.object({ id: v.string(), version: v.number(), mode, options: numbers, profile: v.optional(ProfileSchema) }),
    ),
    rubrics: v.array(RubricSchema),
    rules: v.optional(v.array(RuleSchema)),
    plugins: v.optional(v.array(PluginRecordSchema)),
    method: v.object({}),
    embedder: v.string(),
    documents: texts,
  }),
});

const calls = v.optional(v.array(v.object({ name: v.string(), result: text })));

export const SampleSchema = v.object({
  id: v.string(),
  question: text,
  answer: text,
  contexts: texts,
  reference: texts,
  other_answers: texts,
  conversation: text,
  history: v.optional(v.array(v.object({ role: v.string(), content: v.string(), tool_calls: calls }))),
  tool_calls: calls,
  reference_tool_calls: calls,
  expected_outcome: text,
  unread_sources: texts,
  extra: v.object({}),
});

/** What the app relies on in each entry. Entries are checked against it, and stored as they are. */
export const EntrySchema = v.variant('type', [
  v.object({ type: v.literal('dataset'), dataset: Dataset }),
  v.object({ type: v.literal('row'), datasetId: v.string(), row: index, sample: SampleSchema }),
  v.object({ type: v.literal('run'), run: Run }),
  v.object({
    type: v.literal('cells'),
    runId: v.string(),
    row: index,
    cells: v.record(v.string(), v.object({ score: Score })),
  }),
  v.object({
    type: v.literal('review'),
    review: v.object({
      runId: v.string(),
      row: index,
      metric: v.string(),
      opinions: v.array(v.object({ reviewer: Reviewer, ...said, changedAt })),
      settled: v.optional(v.object({ good: v.optional(v.boolean()), at: v.number() })),
    }),
  }),
  v.object({ type: v.literal('reviewer'), reviewer: Reviewer, isOwn: v.boolean() }),
  v.object({
    type: v.literal('document'),
    document: v.object({ sha256: v.string(), name: v.string(), text: v.string() }),
  }),
  v.object({
    type: v.literal('question'),
    question: v.object({ question: v.string(), reference: texts, gold: texts }),
  }),
  v.object({
    type: v.literal('testSet'),
    testSet: v.object({ id: v.string(), name: v.string(), cases: v.array(TestCaseSchema) }),
  }),
  v.object({ type: v.literal('rubric'), rubric: RubricSchema }),
  v.object({ type: v.literal('rule'), rule: RuleSchema }),
]);
