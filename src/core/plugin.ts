// Metrics that users write as plain functions, for the library and `eval --plugin`.
import * as v from 'valibot';
import { InputError } from './errors';
import type { Verdict } from './evidence';
import { refuseUnknownKeys } from './project';
import { FIELDS, type Field, type Sample } from './sample';

/** A row as a metric of your own receives it. A missing text is empty, and so is a missing list. */
export interface PluginRow extends Sample {
  question: string;
  answer: string;
  contexts: string[];
  reference: string[];
  /** The row's other columns, by their own names. They are in `extra` as well. */
  [column: string]: unknown;
}

/** What the checker says of one claim. */
export interface CheckedClaim {
  supported: boolean;
  /** The probability that the sources support the claim. */
  probability: number;
  verdict: Verdict;
  /** The source sentence closest to the claim, if any comes close. */
  source?: string;
}

/** The models that a metric of your own may call. Each is loaded on first use, and its calls are cached. */
export interface PluginModels {
  checker: {
    /** Whether the sources support a claim of about one sentence. In judge mode the judge decides. */
    check(claim: string, sources: string | string[]): Promise<CheckedClaim>;
  };
  embedder: {
    /** One unit vector for each text. */
    embed(texts: string[]): Promise<number[][]>;
    /** How close two texts are in meaning, from 0 to 1: their cosine, or 0 where that is negative. */
    similarity(first: string, second: string): Promise<number>;
  };
  judge: {
    /** The probability of each label as the reply. A label must be one token, such as `Yes`, `A` or `3`. */
    choose<Label extends string>(prompt: string, labels: Label[]): Promise<Record<Label, number>>;
    /** A written reply of at most `maxTokens`, which is 400 unless given. */
    write(prompt: string, maxTokens?: number): Promise<string>;
  };
}

/** A reason for a score. The app marks the words of `quote` in the answer, as good or bad. */
export type PluginEvidence = string | { text: string; quote?: string; good?: boolean };

/** A score with or without its evidence. `true` counts as 1 and `false` as 0, and `null` skips the row. */
export type PluginScore =
  number | boolean | null | { value: number | boolean; evidence?: PluginEvidence | PluginEvidence[] };

/** A metric of your own. If `score` throws, that one cell fails and the run goes on. */
export interface Plugin {
  /** Its key in scores, summaries and gates: letters, digits, `_` and `-`. */
  id: string;
  score(row: PluginRow, models: PluginModels): PluginScore | Promise<PluginScore>;
  /** Its name in the app and in reports. The id, unless given. */
  title?: string;
  /** What it measures, in a sentence. */
  description?: string;
  /** A row is flagged on the wrong side of this. The middle of the scale, unless given. */
  threshold?: number;
  /** The scale's lower end: 0, unless given. */
  min?: number;
  /** The scale's upper end: 1, unless given. */
  max?: number;
  /** `higher`, unless given. */
  better?: 'higher' | 'lower';
  /** A row that lacks one of these fields is skipped. */
  needs?: Field[];
  /** Raise it when the function changes. Runs compare only at equal versions. */
  version?: number;
}

const number = v.pipe(v.number('must be a number'), v.finite('must be a number'));

/** All of a plugin but its function, which is what a run stores. */
export const PluginRecordSchema = v.object(
  {
    id: v.pipe(
      v.string('must be text'),
      v.regex(/^\p{L}[\p{L}\p{M}\p{N}_-]*$/u, 'must start with a letter, and hold only letters, digits, _ and -'),
      v.check((id) => !(id in {}), 'is a name that every JavaScript object has'),
    ),
    title: v.optional(v.string('must be text')),
    description: v.optional(v.string('must be text')),
    threshold: v.optional(number),
    min: v.optional(number, 0),
    max: v.optional(number, 1),
    better: v.optional(v.picklist(['higher', 'lower'], 'must be "higher" or "lower"'), 'higher'),
    needs: v.optional(v.array(v.picklist(FIELDS, `may hold only ${FIELDS.join(', ')}`), 'must be a list'), []),
    version: v.optional(number, 1),
  },
  'is missing',
);

export type PluginRecord = v.InferOutput<typeof PluginRecordSchema>;

export function recordOf(plugin: Plugin): PluginRecord {
  if (typeof plugin?.score !== 'function')
    throw new InputError('A metric is an id, or an object with an id and a function named score.');
  const name = typeof plugin.id === 'string' ? `The metric "${plugin.id}"` : 'A metric of your own';
  // Other functions, and what is marked as private, are the plugin's own business.
  const settings = Object.entries(plugin).filter(([key, value]) => typeof value !== 'function' && !key.startsWith('_'));
  refuseUnknownKeys(Object.fromEntries(settings), Object.keys(PluginRecordSchema.entries), name);
  const parsed = v.safeParse(PluginRecordSchema, plugin);
  if (!parsed.success) {
    const [{ path, message }] = parsed.issues;
    throw new InputError(`${name}: its "${String(path?.[0].key)}" ${message}.`);
  }
  const { min, max, threshold = min } = parsed.output;
  if (min >= max) throw new InputError(`${name}: its "min" must be less than its "max".`);
  if (threshold < min || threshold > max)
    throw new InputError(
      `${name}: its threshold must lie from ${min} to ${max}. Give "min" and "max" for another scale.`,
    );
  return parsed.output;
}
