import * as v from 'valibot';
import { InputError } from './errors';
import { CHECKER_NAMES } from './ports';

const bounds = v.optional(v.record(v.string(), v.number()), {});
const list = v.optional(v.array(v.unknown()), []);

const ProjectSchema = v.strictObject({
  format: v.literal(1),
  metrics: v.optional(v.array(v.string()), []),
  mode: v.optional(v.picklist(['quick', 'judge'])),
  checker: v.optional(v.picklist(CHECKER_NAMES)),
  embedder: v.optional(v.string()),
  rules: list,
  rubrics: list,
  profile: v.optional(v.unknown()),
  /** Thresholds and weights, such as `"grounded.threshold": 0.6`. */
  options: bounds,
  gates: v.optional(
    v.strictObject({
      min: bounds,
      max: bounds,
      max_flagged: v.optional(v.record(v.string(), v.union([v.number(), v.string()])), {}),
      /** A percentage, such as `"80%"`. */
      min_coverage: v.optional(v.string()),
    }),
    {},
  ),
});

/** A team's metrics, rules, thresholds and gates, in one file. */
export type Project = v.InferOutput<typeof ProjectSchema>;

/** Checks a file of settings against its schema, and names the first key at fault. */
export function parsedBy<Schema extends v.GenericSchema>(schema: Schema, input: unknown): v.InferOutput<Schema> {
  const result = v.safeParse(schema, input);
  if (result.success) return result.output;
  const [issue] = result.issues;
  const [path, { expected, received }] = [v.getDotPath(issue), issue];
  const fault =
    expected === 'never'
      ? 'is not a known setting'
      : received === 'undefined'
        ? 'is missing'
        : `must be ${expected}, not ${received}`;
  throw new InputError(path ? `"${path}" ${fault}.` : 'It must be a JSON object.');
}

/** A misspelt key would otherwise be passed over in silence. */
export function refuseUnknownKeys(given: object | undefined, known: readonly string[], subject: string): void {
  const unknown = Object.keys(given ?? {}).find((key) => !known.includes(key));
  if (unknown !== undefined)
    throw new InputError(`${subject}: "${unknown}" is not known. These are: ${known.join(', ')}.`);
}

export const parseProject = (input: unknown): Project => parsedBy(ProjectSchema, input);
