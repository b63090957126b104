import type { ModelRecord, CallCache } from '../core/ports';
import { InputError } from '../core/errors';
import { sha256 } from '../core/hash';
import { answersAlike, isSameModel } from '../core/same-model';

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
  const first = known.find(
    (one) => one.length === fingerprint.answers.length && answersAlike(one, fingerprint.answers),
  );
  if (!first) await cache.put([[key, [...known, fingerprint.answers]]]);
  return [key, first ?? fingerprint.answers];
}
