import type { Method } from '../core/ports';
import type { ModelEntry } from './catalogue';
import type { Manifest, Transfer } from './files';

/** The `judge` of a set-up whose judge is the user's own server. */
export const SERVER_JUDGE = 'server';

/** What the local server tells the page, at `api/config`. */
export interface ServerConfig {
  /** Models that it will fetch besides those in the catalogue. */
  entries: ModelEntry[];
  stored: Manifest[];
  /** By id, the bytes on its disk of models that are not whole. */
  parts?: Record<string, number>;
  /** The id of the judge that it was started with. */
  judge?: string;
  judgeServer?: { url: string; model?: string; concurrency: number; timeout?: number };
  judgeFormat?: Method['judgeFormat'];
  /** The team's own assistant, which `POST api/assistant` asks. */
  assistant?: { url: string; concurrency: number };
  /** The other ports on which it has served the app, the latest first. */
  earlierPorts?: number[];
}

/** A line of the reply to `POST api/models/ID`. */
export type FetchEvent = { progress: Transfer } | { manifest: Manifest } | { error: string };
