import { InputError } from '../core/errors';

const PREFIX = 'run ';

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
