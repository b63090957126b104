// Runs in fetcher.html, a sandboxed frame with no origin. It can reach the model hub, and cannot read the app's storage.
// It takes nothing from the page but a model's id and the names of that model's files.
import { messageOf } from '../../core/errors';
import { CATALOGUE } from '../catalogue';
import { request, resolveModel, type Hub } from '../hub';
import type { FetcherReply } from './hub-frame';

const hub: Hub = {
  endpoint: 'https://huggingface.co',
  fetch: (url, init) => fetch(url, { ...init, referrerPolicy: 'no-referrer' }),
};

/** Goes on from where a connection is cut, for as long as each attempt gets further. */
async function fetchWhole(url: string, onBytes: (loaded: number) => void): Promise<Blob> {
  let [chunks, loaded] = [[] as BlobPart[], 0];
  for (;;) {
    const had = loaded;
    const response = await request(hub, url, { headers: had ? { range: `bytes=${had}-` } : {} });
    if (response.status !== 206) [chunks, loaded] = [[], 0];
    const write = (chunk: Uint8Array<ArrayBuffer>): void =>
      void (chunks.push(chunk), onBytes((loaded += chunk.length)));
    try {
      await response.body?.pipeTo(new WritableStream({ write }));
      return new Blob(chunks);
    } catch (error) {
      if (loaded <= had) throw error;
    }
  }
}

addEventListener('message', ({ source, data: id, ports: [port] }) => {
  const entry = CATALOGUE.find((one) => one.id === id);
  if (source !== parent || !port) return;
  const send = (reply: FetcherReply): void => port.postMessage(reply);
  const fail = (error: unknown): void => send({ error: messageOf(error) });
  if (!entry) return fail('it is not in the catalogue');
  resolveModel(hub, entry).then((resolved) => {
    port.onmessage = ({ data: path }) => {
      const file = resolved.files.find((one) => one.path === path);
      if (!file) return fail('it has no such file');
      fetchWhole(file.url, (loaded) => send({ loaded })).then((blob) => send({ blob }), fail);
    };
    send({ resolved });
  }, fail);
});
