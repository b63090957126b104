import { createReadStream } from 'node:fs';
import { stat } from 'node:fs/promises';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { extname } from 'node:path';
import { pipeline } from 'node:stream/promises';

const TYPES: Record<string, string> = {
  '.html': 'text/html; charset=utf-8',
  '.js': 'text/javascript',
  '.mjs': 'text/javascript',
  '.css': 'text/css',
  '.json': 'application/json',
  '.webmanifest': 'application/manifest+json',
  '.wasm': 'application/wasm',
  '.svg': 'image/svg+xml',
  '.png': 'image/png',
  '.csv': 'text/csv; charset=utf-8',
};

export function sendText(
  response: ServerResponse,
  status: number,
  text: string,
  type = 'text/plain; charset=utf-8',
): void {
  response.writeHead(status, { 'content-type': type }).end(text);
}

export const notFound = (response: ServerResponse): void => sendText(response, 404, 'Not found');

export async function sendFile(request: IncomingMessage, response: ServerResponse, path: string): Promise<void> {
  const found = await stat(path).catch(() => undefined);
  if (!found?.isFile()) return notFound(response);
  response.writeHead(200, {
    'content-type': TYPES[extname(path)] ?? 'application/octet-stream',
    'content-length': found.size,
  });
  if (request.method === 'HEAD') response.end();
  else await pipeline(createReadStream(path, { highWaterMark: 1 << 20 }), response);
}

/** Aborts when the page stops listening. */
export function whileListening(response: ServerResponse): AbortSignal {
  const controller = new AbortController();
  response.on('close', () => controller.abort());
  return controller.signal;
}

/** Many times the longest prompt that a judge is sent. */
const LARGEST_BODY_BYTES = 4e6;

/** Refuses a body that is too large, before any of it is read. */
export function isTooLarge(request: IncomingMessage, response: ServerResponse): boolean {
  if (Number(request.headers['content-length']) <= LARGEST_BODY_BYTES) return false;
  response.setHeader('connection', 'close');
  sendText(response, 413, 'A request must state its length, and can have 4 MB at most.');
  return true;
}
