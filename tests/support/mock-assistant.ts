import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { listening } from './processes';

export const completion = (content) => ({ body: { choices: [{ message: { role: 'assistant', content } }] } });

/** `reply` gets a request's body, and gives `{ status, headers, body }`, or nothing to leave it hanging. */
export async function mockAssistant(reply) {
  const seen = { requests: [], inFlight: 0, mostInFlight: 0 };
  const server = createServer(async (request, response) => {
    const body = request.method === 'POST' ? await json(request) : undefined;
    seen.requests.push({ path: request.url, headers: request.headers, body, time: Date.now() });
    seen.mostInFlight = Math.max(seen.mostInFlight, ++seen.inFlight);
    const given = await reply(body, request);
    seen.inFlight--;
    if (given) response.writeHead(given.status ?? 200, given.headers).end(JSON.stringify(given.body));
  });
  return Object.assign(seen, await listening(server));
}

export const lastAsked = ({ messages }) => messages.at(-1).content;
