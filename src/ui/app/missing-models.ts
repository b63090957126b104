// This is apart from the models' store because the plan brings every metric with it, which the first screen does without.
import type { Setup } from '../../core/run';
import { portsNeeded } from '../../evaluation/plan';
import { CATALOGUE, CHECKERS, type ModelEntry } from '../../models/catalogue';

interface ModelStore {
  readonly entries: readonly ModelEntry[];
  has(id: string): boolean;
  serverHas(id: string): boolean;
}

/** The models that a set-up needs, and that this browser lacks. */
export function missingFor(setup: Setup, store: ModelStore): ModelEntry[] {
  const ids = {
    entailer: setup.checker && CHECKERS[setup.checker].id,
    foreignEntailer: CHECKERS.multilingual.id,
    embedder: setup.embedder,
    judge: setup.judge,
  };
  return portsNeeded(setup).flatMap(
    (port) => [...store.entries, ...CATALOGUE].find(({ id }) => id === ids[port] && !store.has(id)) ?? [],
  );
}

/** Those of them that the local server lacks too. */
export const toDownloadFor = (setup: Setup, store: ModelStore): ModelEntry[] =>
  missingFor(setup, store).filter(({ id }) => !store.serverHas(id));
