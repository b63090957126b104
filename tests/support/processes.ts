import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const ROOT = fileURLToPath(new URL('../..', import.meta.url));
export const MAIN = join(ROOT, 'dist/cli/main.js');

/** A temporary folder. Calling it gives a path inside, and writes the file if there is content. */
export function scratch() {
  const root = mkdtempSync(join(tmpdir(), 'chambers-'));
  const path = (name = '', content?) => {
    if (content !== undefined) writeFileSync(join(root, name), content);
    return join(root, name);
  };
  return Object.assign(path, { remove: () => rmSync(root, { recursive: true, force: true, maxRetries: 5 }) });
}

export const jsonLines = (rows) => rows.map((row) => `${JSON.stringify(row)}\n`).join('');

const spawned = (args, { env = {}, cwd = ROOT } = {}) =>
  spawn(process.execPath, args, { cwd, env: { ...process.env, ...env } });

async function outcomeOf(child) {
  const [stdout, stderr, [code]] = await Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]);
  return {
    code,
    stdout,
    stderr,
    lines: () =>
      stdout
        .split('\n')
        .filter(Boolean)
        .map((line) => JSON.parse(line)),
  };
}

export const node = (args, options?) => outcomeOf(spawned(args, options));

/** For a test that sends the command a signal. */
export function started(args, options?) {
  const child = spawned([MAIN, ...args], options);
  return { child, ended: outcomeOf(child) };
}

export const chambers = (args, options?) => node([MAIN, ...args], options);

/** Starts `chambers serve` on a free port, unless `args` name one. */
export async function serve(args = [], { env = {}, main = MAIN } = {}) {
  const child = spawn(process.execPath, [main, 'serve', '--port', '0', ...args], { env: { ...process.env, ...env } });
  const [closed, said] = [once(child, 'close'), text(child.stderr)];
  const failed = closed.then(async () => [new Error(`The server stopped: ${await said}`)]);
  const [first] = await Promise.race([once(child.stdout, 'data'), failed]);
  if (first instanceof Error) throw first;
  return { url: /http\S+/.exec(first)[0], said, stop: () => (child.kill(), closed) };
}

/** Starts one of the tests' own servers on loopback. */
export async function listening(server, port = 0) {
  await once(server.listen(port, '127.0.0.1'), 'listening');
  const stop = () => new Promise((resolve) => server.close(resolve).closeAllConnections());
  return { url: `http://127.0.0.1:${server.address().port}`, port: server.address().port, stop };
}
