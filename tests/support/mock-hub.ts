import { createReadStream, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { CATALOGUE } from '../../src/models/catalogue';
import { files } from './models';
import { listening } from './processes';

export const SPOILERS = {
  cut: (bytes, response) =>
    response.writeHead(200, { 'content-length': bytes.length }).write(bytes.subarray(0, 1e6), () => response.destroy()),
  corrupted: (bytes, response) => response.end(Buffer.from(bytes).fill(7, 5000, 5010)),
  'an HTML page': (_, response) => response.end('<!doctype html><title>Sign in</title>'),
};

/** Sends the first megabytes, and then nothing. */
export const stalled = (bytes, response) =>
  response.writeHead(200, { 'content-length': bytes.length }).write(bytes.subarray(0, 5e6));

/** The stored file that an address on the hub stands for. */
export function hubFile(url) {
  const [, repo, path] = /([^/]+\/[^/]+)\/resolve\/\w+\/(.*)/.exec(url);
  return files.pathOf(CATALOGUE.find((entry) => entry.repo === repo).id, path);
}

/** Serves the stored models as the hub would. While `spoil` is set, it answers for the embedder's weights. */
export async function mockHub() {
  const hub = { spoil: undefined, ranges: [], open: 0 };
  const server = createServer(({ url, headers: { range, authorization } }, response) => {
    hub.authorization = authorization;
    if (hub.spoil && url.endsWith('.onnx')) {
      hub.open++;
      return hub.spoil(
        readFileSync(hubFile(url)),
        response.on('close', () => hub.open--),
      );
    }
    if (range) hub.ranges.push(range);
    createReadStream(hubFile(url), { start: Number(/\d+/.exec(range ?? '0')) }).pipe(
      response.writeHead(range ? 206 : 200),
    );
  });
  return Object.assign(hub, await listening(server));
}
