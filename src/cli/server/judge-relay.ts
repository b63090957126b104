import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import type { ServerSettings } from '../../models/judge/chat-server';
import { sendText, whileListening } from './replies';
import { causeOf } from '../../core/errors';

/** Many times the longest prompt that a judge is sent. */
const LARGEST_BODY_BYTES = 4e6;

/** Passes a request on to the user's own judge, so that the page talks to its own origin alone and never sees the key. */
export async function relay(
  request: IncomingMessage,
  response: ServerResponse,
  settings: ServerSettings,
  path: string,
): Promise<void> {
  const { url, key, fetch: send = fetch } = settings;
  if (request.method === 'POST' && !(Number(request.headers['content-length']) <= LARGEST_BODY_BYTES)) {
    response.setHeader('connection', 'close');
    return sendText(response, 413, 'A request must state its length, and can have 4 MB at most.');
  }
  try {
    const reply = await send(url + path, {
      method: request.method,
      headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
      body: request.method === 'POST' ? await text(request) : undefined,
      redirect: 'error',
      signal: whileListening(response),
    });
    const body = await reply.text();
    response.setHeader('retry-after', reply.headers.get('retry-after') ?? '0');
    sendText(response, reply.status, body, 'application/json');
  } catch (error) {
    sendText(response, 502, causeOf(error));
  }
}
