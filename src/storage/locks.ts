import { InputError } from '../core/errors';

const PREFIX = 'run ';
const JOB_PREFIX = 'job ';
const LONGEST_STOP_MS = 20_000;

/** Does `work` while no other tab or worker can touch these runs. The browser frees the lock if this one dies. */
export async function holdingRuns<T>([id, ...rest]: readonly string[], work: () => Promise<T>): Promise<T> {
  if (id === undefined) return work();
  return navigator.locks.request(PREFIX + id, { ifAvailable: true }, (lock) => {
    if (!lock) throw new InputError('That run is in progress, perhaps in another tab. Pause it first.');
    return holdingRuns(rest, work);
  });
}

export async function runsInProgress(): Promise<string[]> {
  const { held = [] } = await navigator.locks.query();
  return held.flatMap(({ name }) => (name?.startsWith(PREFIX) ? [name.slice(PREFIX.length)] : []));
}

/** A worker that was ended may still store something, until its lock is free. */
export const runLetGo = (id: string): Promise<void> =>
  navigator.locks
    .request(PREFIX + id, { signal: AbortSignal.timeout(LONGEST_STOP_MS) }, () => undefined)
    .catch(() => undefined);

/** Does `work` once no other tab is at the same job. */
export const holdingJob = async <T>(key: string, work: () => Promise<T> | T, signal?: AbortSignal): Promise<T> =>
  navigator.locks.request(JOB_PREFIX + key, { signal }, work);

/** Waits until every tab's runs and jobs have ended. */
export async function allWorkEnded(): Promise<void> {
  const { held = [] } = await navigator.locks.query();
  const names = held.flatMap(({ name = '' }) => (name.startsWith(PREFIX) || name.startsWith(JOB_PREFIX) ? [name] : []));
  const signal = AbortSignal.timeout(LONGEST_STOP_MS);
  await Promise.all(names.map((name) => navigator.locks.request(name, { signal }, () => undefined))).catch(() => {
    throw new InputError('Another tab is still at work. Close it, and try again.');
  });
}
