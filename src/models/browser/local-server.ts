import type { Answered, Asked } from '../../core/assistant';
import { Halt } from '../../core/errors';
import type { Transfer } from '../files';
import type { FetchEvent, ServerConfig } from '../server-api';
import { counted, offerOf, type Offer } from './install';

/** `static` is a host that only hands out files; `offline` is no answer at all. */
export type Host = { kind: 'server'; config: ServerConfig } | { kind: 'static' } | { kind: 'offline' };

export async function findHost(base: string): Promise<Host> {
  const response = await fetch(new URL('api/config', base), { cache: 'no-store' }).catch(() => undefined);
  const config = response?.ok
    ? ((await response.json().catch(() => undefined)) as ServerConfig | undefined)
    : undefined;
  return config ? { kind: 'server', config } : { kind: response ? 'static' : 'offline' };
}

/** Has the local server fetch a model, unless it has it already. */
export async function offerFromServer(
  base: string,
  id: string,
  onProgress: (transfer: Transfer) => void,
  signal: AbortSignal,
): Promise<Offer> {
  const response = await fetch(new URL(`api/models/${id}`, base), { method: 'POST', signal });
  if (!response.ok || !response.body) throw new Halt(`The local server does not offer the model ${id}.`);
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = '', chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (rest + chunk.value).split('\n');
    rest = lines.pop() ?? '';
    for (const event of lines.map((line) => JSON.parse(line) as FetchEvent)) {
      if ('error' in event) throw new Halt(event.error);
      if ('progress' in event) onProgress(event.progress);
      else
        return offerOf(event.manifest, async (path, onBytes) =>
          counted(await fetch(new URL(`models/${id}/${path}`, base), { signal }), onBytes),
        );
    }
  }
  throw new Halt(`The local server stopped while it was fetching ${id}.`);
}

export async function deleteFromServer(base: string, id: string): Promise<void> {
  await fetch(new URL(`api/models/${id}`, base), { method: 'DELETE' });
}

export async function askThroughServer(base: string, asked: Asked): Promise<Answered> {
  const response = await fetch(new URL('api/assistant', base), { method: 'POST', body: JSON.stringify(asked) }).catch(
    () => undefined,
  );
  if (!response) return { error: 'the local server has stopped.' };
  return response.ok
    ? ((await response.json()) as Answered)
    : { error: `the local server answered ${response.status}.` };
}
