import * as v from 'valibot';
import { InputError } from './errors';
import { sha256 } from './hash';
import { CHECKER_NAMES } from './ports';
import { parsedBy } from './project';

/** Which error costs more. */
export const COSTS = ['equal', 'misses', 'false-alarms'] as const;
export type Cost = (typeof COSTS)[number];

const finite = v.pipe(v.number(), v.finite());

export const ProfileSchema = v.strictObject({
  format: v.literal(1),
  /** A hash of the rest. */
  id: v.pipe(v.string(), v.regex(/^[\da-f]{8}$/)),
  metric: v.string(),
  metricVersion: finite,
  checker: v.picklist(CHECKER_NAMES),
  /** The checker's identity. */
  adapter: v.optional(v.string()),
  labels: finite,
  cost: v.picklist(COSTS),
  /** The pass mark that the head was fitted for, where that is not 0.5. */
  threshold: v.optional(finite),
  /** Absent where the labels showed no sure gain, so that the shipped behaviour stays. */
  head: v.optional(v.strictObject({ bias: finite, weights: v.record(v.string(), finite) })),
});

/** What a checker learned from a team's labels. It holds numbers, and none of their text. */
export type Profile = v.InferOutput<typeof ProfileSchema>;

export async function idOf({
  metric,
  metricVersion,
  checker,
  adapter,
  labels,
  cost,
  threshold,
  head,
}: Omit<Profile, 'id'>): Promise<string> {
  const weights = Object.entries(head?.weights ?? {}).sort(([a], [b]) => (a < b ? -1 : 1));
  const content = [metric, metricVersion, checker, adapter, labels, cost, head?.bias, weights];
  return (await sha256(JSON.stringify(threshold === undefined ? content : [...content, threshold]))).slice(0, 8);
}

export async function parseProfile(input: unknown): Promise<Profile> {
  const { format = 1 } = (input ?? {}) as { format?: unknown };
  if (typeof format === 'number' && format > 1)
    throw new InputError('The profile is from a newer version of Chambers.');
  const profile = parsedBy(ProfileSchema, input);
  if (profile.id !== (await idOf(profile)))
    throw new InputError('The profile has been changed since it was fitted. Fit it again.');
  return profile;
}

export const profileName = ({ id, labels, head }: Profile): string =>
  `profile ${id}, from ${labels} labels${head ? '' : ', which keeps the shipped behaviour'}`;
