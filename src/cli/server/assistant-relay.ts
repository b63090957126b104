import type { IncomingMessage, ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import type { Asked } from '../../core/assistant';
import type { AssistantClient } from '../assistant/client';
import { isTooLarge, sendText, whileListening } from './replies';

/** Asks the team's assistant for the page, which so talks to its own origin alone and never sees a key. */
export async function relayQuestion(
  request: IncomingMessage,
  response: ServerResponse,
  client: AssistantClient,
): Promise<void> {
  if (isTooLarge(request, response)) return;
  const answered = await client.ask((await json(request)) as Asked, whileListening(response));
  sendText(response, 200, JSON.stringify(answered), 'application/json');
}
