import { once } from 'node:events';
import { existsSync, mkdirSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { EMBEDDER } from '../../src/models/catalogue';
import { mockJudge } from '../support/mock-judge';
import { chambers, listening, scratch, serve } from '../support/processes';

const path = scratch();
const server = await serve(['--models', path()]);
const { port } = new URL(server.url);
afterAll(() => server.stop().then(path.remove));

/** Unlike fetch, this sends the path and headers as they are. */
async function ask(path, options = {}) {
  const [response] = await once(request({ host: '127.0.0.1', port, path, ...options }).end(), 'response');
  return response.resume();
}

it('serves the app under a policy that names no outside host', async () => {
  const { statusCode, headers } = await ask('/');
  expect([statusCode, headers['cross-origin-embedder-policy']]).toEqual([200, 'require-corp']);
  expect(headers['content-security-policy']).toContain("connect-src 'self';");
  expect(headers['content-security-policy']).not.toMatch(/http|\*/);
});

it.each([
  ['/', { headers: { host: 'other.example' } }, 403],
  ['/api/config', { headers: { origin: 'https://other.example' } }, 403],
  ['/../../package.json', {}, 404],
  ['/%2e%2e/cli/main.js', {}, 404],
  ['/models/../../package.json', {}, 404],
  ['/assets/missing.js', {}, 404],
  ['/api/models/not-in-the-catalogue', { method: 'POST' }, 404],
  ['/api/judge/models', {}, 404],
])('answers %s %j with %d', async (path, options, status) => {
  expect((await ask(path, options)).statusCode).toBe(status);
});

it('never deletes from a folder of models that it was given', async () => {
  mkdirSync(path(EMBEDDER.id));
  expect((await ask(`/api/models/${EMBEDDER.id}`, { method: 'DELETE' })).statusCode).toBe(404);
  expect(existsSync(path(EMBEDDER.id))).toBe(true);
});

it('keeps to its port, and says when that is taken', async () => {
  expect(await chambers(['serve', '--port', port])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('is in use'),
  });
});

it('says on which port the earlier work is', async () => {
  const free = await listening(createServer());
  await free.stop();
  const env = { CHAMBERS_HOME: path('home') };
  await (await serve(['--port', String(free.port)], { env })).stop();
  const later = await serve([], { env });
  await later.stop();
  expect(await later.said).toContain(`Work that you did at http://localhost:${free.port}/ or http://localhost:4747/`);
});

it('passes no huge body on to the judge', async () => {
  const mock = await mockJudge();
  const relay = await serve(['--models', path(), '--judge-url', mock.url]);
  onTestFinished(() => relay.stop().then(mock.stop));
  const { port: relayPort } = new URL(relay.url);
  const headers = { 'content-type': 'application/json', 'content-length': 200e6 };
  expect((await ask('/api/judge/chat/completions', { port: relayPort, method: 'POST', headers })).statusCode).toBe(413);
  expect(mock.count).toBe(0);
});
