import type { ModelSource } from '../core/ports';
import type { Setup } from '../core/run';
import { browserPlatform, relayedServer, type Surroundings } from '../models/browser/platform';
import { modelLibrary } from '../models/source';

export type In<T> = T & { place: Surroundings };

let library: ReturnType<typeof modelLibrary> | undefined;
let queue: Promise<unknown> = Promise.resolve();

export const sourceFor = (setup: Pick<Setup, 'embedder' | 'checker' | 'judge'>, place: Surroundings): ModelSource =>
  (library ??= modelLibrary(browserPlatform(place)))(setup, relayedServer(place));

/** A local judge's calls must not overlap. */
export function turn<T>(work: () => Promise<T>): Promise<T> {
  const result = queue.then(work);
  queue = result.catch(() => undefined);
  return result;
}
