import { Halt } from '../../core/errors';
import type { ModelEntry } from '../catalogue';
import type { RemoteFile } from '../hub';
import type { Offer } from './install';

export interface FetcherReply {
  resolved?: { revision: string; files: RemoteFile[] };
  loaded?: number;
  blob?: Blob;
  error?: string;
}

/** On a static host: fetches through a sandboxed frame, which lives until `signal` aborts. */
export async function offerFromHub(
  base: string,
  { id, role, repo, precision }: ModelEntry,
  signal: AbortSignal,
): Promise<Offer> {
  const frame = Object.assign(document.createElement('iframe'), {
    src: new URL('fetcher.html', base).href,
    hidden: true,
  });
  frame.sandbox.add('allow-scripts');
  signal.addEventListener('abort', () => frame.remove());
  await new Promise((resolve) => document.body.appendChild(frame).addEventListener('load', resolve));
  const { port1: port, port2 } = new MessageChannel();
  const reply = (onBytes?: (loaded: number) => void): Promise<FetcherReply> =>
    new Promise((resolve, reject) => {
      signal.throwIfAborted();
      signal.addEventListener('abort', () => reject(signal.reason as Error));
      port.onmessage = ({ data }: MessageEvent<FetcherReply>) => {
        if (data.error) reject(new Halt(`The model ${id} could not be downloaded: ${data.error}.`));
        else if (data.loaded === undefined) resolve(data);
        else onBytes?.(data.loaded);
      };
    });
  frame.contentWindow?.postMessage(id, '*', [port2]);
  const { revision = '', files = [] } = (await reply()).resolved ?? {};
  return {
    model: { id, role, source: repo, revision, precision },
    files,
    async get(path, onBytes) {
      port.postMessage(path);
      return (await reply(onBytes)).blob ?? new Blob();
    },
  };
}
