import type { ModelSource } from '../../core/ports';
import { queueOf } from '../../core/queue';
import type { Setup } from '../../core/run';
import { adoptFilesInMemory } from '../../models/browser/files';
import { browserPlatform, relayedServer, type Surroundings } from '../../models/browser/platform';
import { modelLibrary, type ModelLibrary } from '../../models/source';
import type { ServerWatch } from '../../models/judge/chat-server';

export type WithSurroundings<T> = T & { place: Surroundings };

let library: ModelLibrary | undefined;

export function modelsFor(
  setup: Pick<Setup, 'embedder' | 'checker' | 'judge'>,
  place: Surroundings,
  watch?: ServerWatch,
): ModelSource {
  const server = relayedServer(place);
  adoptFilesInMemory(place.filesInMemory);
  return (library ??= modelLibrary(browserPlatform(place)))(setup, server && { ...server, ...watch });
}

/** A local judge's calls must not overlap. */
export const inModelQueue = queueOf(1);
