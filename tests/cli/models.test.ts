import { appendFileSync, existsSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { afterAll, expect, it, onTestFinished } from 'vitest';
import { EMBEDDER } from '../../src/models/catalogue';
import { mockHub, SPOILERS } from '../support/mock-hub';
import { files } from '../support/models';
import { chambers, jsonLines, listening, scratch, serve } from '../support/processes';
import { depotRows } from '../support/rows';

const [path, hub] = [scratch(), await mockHub()];
afterAll(() => hub.stop().then(path.remove));
const pull = (folder, env = {}) =>
  chambers(['models', 'pull', EMBEDDER.id, '--to', path(folder)], {
    env: { HF_ENDPOINT: hub.url, no_proxy: '127.0.0.1', ...env },
  });

it('pulls into a folder that eval reads, and finds damage in it', async () => {
  expect((await pull('stick')).code).toBe(0);
  expect(
    (
      await chambers([
        'eval',
        path('rows.jsonl', jsonLines(depotRows(1))),
        '--metrics',
        'semantic_similarity',
        '--models',
        path('stick'),
        '--no-cache',
      ])
    ).code,
  ).toBe(0);
  appendFileSync(path(`stick/${EMBEDDER.id}/config.json`), ' ');
  expect(await chambers(['models', 'verify', '--models', path('stick')])).toMatchObject({
    code: 2,
    stderr: expect.stringContaining('config.json'),
  });
});

it('refuses a model whose weights changed since its last use, caches nothing, and mends it', async () => {
  await pull('zeroed');
  const evaluate = (...flags) =>
    chambers(
      [
        'eval',
        path('one.jsonl', jsonLines(depotRows(1))),
        '--metrics',
        'semantic_similarity',
        '--models',
        path('zeroed'),
        ...flags,
      ],
      { env: { CHAMBERS_HOME: path('home') } },
    );
  expect((await evaluate('--no-cache')).code).toBe(0);
  const weights = path(`zeroed/${EMBEDDER.id}/${EMBEDDER.graph.weights}`);
  const { atime, mtime } = statSync(weights);
  writeFileSync(weights, readFileSync(weights).fill(0, 8e6, 12e6));
  utimesSync(weights, atime, mtime);
  expect(await evaluate()).toMatchObject({
    code: 2,
    stdout: '',
    stderr: expect.stringMatching(/damaged.*models pull/),
  });
  expect(existsSync(path('home/calls'))).toBe(false);
  await pull('zeroed');
  expect((await evaluate()).code).toBe(0);
});

it('resumes a download that was cut', async () => {
  hub.spoil = SPOILERS.cut;
  expect((await pull('cut')).code).toBe(2);
  expect(existsSync(path(`cut/${EMBEDDER.id}/manifest.json`))).toBe(false);
  hub.spoil = undefined;
  expect((await pull('cut')).code).toBe(0);
  expect(hub.ranges).toEqual([expect.stringMatching(/^bytes=[1-9]/)]);
});

it('goes through HTTPS_PROXY', async () => {
  const asked = [];
  const tunnel = ({ url }, socket) => {
    asked.push(url);
    socket.end('HTTP/1.1 403 Forbidden\r\n\r\n');
  };
  const proxy = await listening(createServer().on('connect', tunnel));
  onTestFinished(proxy.stop);
  const { code } = await pull('proxied', {
    HF_ENDPOINT: 'https://hub.invalid',
    HTTPS_PROXY: proxy.url,
    https_proxy: undefined,
  });
  expect([code, asked[0]]).toEqual([2, 'hub.invalid:443']);
});

it('packs a folder that serves the app and its models with Node alone', async () => {
  expect((await chambers(['pack', path('packed'), '--with', EMBEDDER.id, '--models', files.root])).code).toBe(0);
  const server = await serve([], {
    main: path('packed/start.js'),
    env: { PATH: '', CHAMBERS_HOME: path('empty'), HF_ENDPOINT: 'https://hub.invalid' },
  });
  onTestFinished(server.stop);
  expect(await (await fetch(server.url)).text()).toContain('<title>Chambers');
  expect((await (await fetch(`${server.url}api/config`)).json()).stored).toMatchObject([{ id: EMBEDDER.id }]);
});

it('sends HF_TOKEN to the hub, and waits out its rate limit', async () => {
  let refusals = 0;
  hub.spoil = (bytes, response) =>
    ++refusals > 3 ? response.end(bytes) : response.writeHead(429, { ratelimit: '"api";r=0;t=0' }).end();
  onTestFinished(() => void (hub.spoil = undefined));
  expect((await pull('limited', { HF_TOKEN: 'secret' })).code).toBe(0);
  expect([refusals, hub.authorization]).toEqual([4, 'Bearer secret']);
});

it('lists a folder in which a manifest is empty', async () => {
  mkdirSync(path('empty/other'), { recursive: true });
  path('empty/other/manifest.json', '');
  expect((await chambers(['models', '--models', path('empty')])).code).toBe(0);
});
