// Runs in fetcher.html, a sandboxed frame with no origin. It can reach the model hub, and cannot read the app's storage.
// It takes nothing from the page but a model's id and the names of that model's files.
import { messageOf } from '../../core/errors';
import { CATALOGUE } from '../catalogue';
import { request, resolveModel, type Hub } from '../hub';
import type { FetcherReply } from './hub-frame';
import { counted } from './install';

const hub: Hub = {
  endpoint: 'https://huggingface.co',
  fetch: (url, init) => fetch(url, { ...init, referrerPolicy: 'no-referrer' }),
};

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
      request(hub, file.url)
        .then((response) => counted(response, (loaded) => send({ loaded })))
        .then((blob) => send({ blob }), fail);
    };
    send({ resolved });
  }, fail);
});
