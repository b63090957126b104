import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { it } from 'vitest';
import { node, ROOT, scratch, serve } from '../support/processes';

async function npm(cwd, ...args) {
  const result = await node([process.env.npm_execpath, ...args, '--prefer-offline', '--no-audit', '--no-fund'], {
    cwd,
    env: { ONNXRUNTIME_NODE_INSTALL: 'skip' },
  });
  if (result.code !== 0) throw new Error(result.stderr);
  return result.stdout.trim();
}

const SOURCES = {
  'npm pack': async (path) => path((await npm(ROOT, 'pack', '--pack-destination', path())).split('\n').at(-1)),
  'a git URL'(path) {
    for (const name of [
      'src',
      'public',
      'index.html',
      'vite.config.ts',
      'tsconfig.json',
      'package.json',
      'package-lock.json',
    ])
      cpSync(join(ROOT, name), path(`repo/${name}`), { recursive: true });
    for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Copy']]) {
      execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args], {
        cwd: path('repo'),
        stdio: 'ignore',
      });
    }
    return `git+${pathToFileURL(path('repo'))}`;
  },
};

it.concurrent.for(Object.keys(SOURCES))(
  'installed from %s, it serves, evaluates, and runs the documented example',
  { timeout: 480_000 },
  async (source, { expect, onTestFinished }) => {
    const path = scratch();
    onTestFinished(path.remove);
    mkdirSync(path('user'));
    path('user/package.json', '{ "type": "module" }');
    await npm(path('user'), 'install', await SOURCES[source](path));
    expect(existsSync(path('user/node_modules/.bin/chambers'))).toBe(true);

    const main = path('user/node_modules/chambers/dist/cli/main.js');
    const server = await serve([], { main });
    const page = await (await fetch(server.url)).text().finally(server.stop);
    expect(page).toContain('<title>Chambers');
    const evaluated = await node(
      [main, 'eval', join(ROOT, 'public/example.csv'), '--metrics', 'grounded', '--no-cache'],
      { cwd: path() },
    );
    expect([evaluated.code, evaluated.lines().length]).toEqual([0, 8]);

    const [, example] = /```ts\n([^]*?)```/.exec(readFileSync(join(ROOT, 'docs/command-line.md'), 'utf8'));
    const types = ['--types', 'node', '--typeRoots', join(ROOT, 'node_modules/@types')];
    const compiled = await node(
      [
        join(ROOT, 'node_modules/typescript/bin/tsc'),
        path('user/example.ts', example),
        '--strict',
        '--module',
        'nodenext',
        '--skipLibCheck',
        ...types,
      ],
      { cwd: path('user') },
    );
    expect(compiled).toMatchObject({ code: 0, stdout: '' });
    expect(await node([path('user/example.js')])).toMatchObject({
      code: 0,
      stdout: 'contradicted: Refunds take 30 days.\n',
    });
  },
);
