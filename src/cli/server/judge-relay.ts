import type { IncomingMessage, ServerResponse } from 'node:http';
import { text } from 'node:stream/consumers';
import { withoutKey, type ServerSettings } from '../../models/judge/chat-server';
import { isTooLarge, sendText, whileListening } from './replies';
import { causeOf } from '../../core/errors';

/** Passes a request on to the user's own judge, so that the page talks to its own origin alone and never sees the key. */
export async function relay(
  request: IncomingMessage,
  response: ServerResponse,
  settings: ServerSettings,
  path: string,
): Promise<void> {
  const { url, key, fetch: send = fetch } = settings;
  if (request.method === 'POST' && isTooLarge(request, response)) return;
  try {
    const reply = await send(url + path, {
      method: request.method,
      headers: { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) },
      body: request.method === 'POST' ? await text(request) : undefined,
      redirect: 'error',
      signal: whileListening(response),
    });
    const body = withoutKey({ status: reply.status, text: await reply.text() }, key);
    response.setHeader('retry-after', reply.headers.get('retry-after') ?? '0');
    sendText(response, reply.status, body, 'application/json');
  } catch (error) {
    sendText(response, 502, withoutKey({ status: 502, text: causeOf(error) }, key));
  }
}
