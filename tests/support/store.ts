// The store on an IndexedDB in memory, with nothing of a browser around it.
import 'fake-indexeddb/auto';
import { vi } from 'vitest';

vi.stubGlobal('navigator', { locks: { request: (name, options, work) => work({}) } });
vi.stubGlobal(
  'BroadcastChannel',
  class {
    postMessage() {}
  },
);
