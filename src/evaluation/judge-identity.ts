import { at } from '../core/lists';
import type { ModelRecord, CallCache } from '../core/ports';
import { InputError } from '../core/errors';
import { sha256 } from '../core/hash';
// A judge is known by its files and by what it answers, since a server can put any model behind a name.

/** A server's batching and prefix cache move one model's probabilities by a few hundredths. */
const SAME_MODEL_GAP = 0.08;

const answersAlike = (a: readonly number[], b: readonly number[]): boolean =>
  a.length === b.length && a.every((probability, index) => Math.abs(probability - at(b, index)) <= SAME_MODEL_GAP);

/** Runs from before there were fingerprints can be told apart only by name. */
export const isSameModel = (a: ModelRecord, b: ModelRecord): boolean =>
  a.id === b.id &&
  a.revision === b.revision &&
  (!a.fingerprint ||
    !b.fingerprint ||
    (a.fingerprint.files === b.fingerprint.files && answersAlike(a.fingerprint.answers, b.fingerprint.answers)));

/** One run's verdicts and reasons must all be one judge's. */
export function checkSameJudge(before: ModelRecord | undefined, now: ModelRecord | undefined): void {
  if (!before || !now || isSameModel(before, now)) return;
  const hint =
    before.id === now.id && before.revision === now.revision
      ? ', and the model now behind that name answers differently'
      : '';
  throw new InputError(`This run began with another judge, ${before.id} (${before.revision})${hint}. Start a new run.`);
}

/** What a model's calls are kept under. A fingerprint is never exact, so the first that the cache saw stands for those like it. */
export async function identityInCache(
  { id, revision, precision, fingerprint }: ModelRecord,
  cache: CallCache,
): Promise<unknown[]> {
  if (!fingerprint) return [id, revision, precision];
  const key = await sha256(JSON.stringify(['fingerprints', id, revision, fingerprint.files]));
  const [found] = await cache.get([key]);
  const known = Array.isArray(found) ? (found as number[][]) : [];
  const first = known.find((answers) => answersAlike(answers, fingerprint.answers));
  if (!first) await cache.put([[key, [...known, fingerprint.answers]]]);
  return [key, first ?? fingerprint.answers];
}
