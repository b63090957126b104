// The package as a user installs it: with no variable set, and with every install script allowed.
import { execFileSync } from 'node:child_process';
import { cpSync, existsSync, mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { afterAll, beforeAll, describe, expect, it } from 'vitest';
import { node, ROOT, scratch, serve } from '../support/processes';

const EXAMPLE = join(ROOT, 'public/example.csv');
const CHECKOUT = [
  'src',
  'public',
  'scripts',
  'index.html',
  'vite.config.ts',
  'tsconfig.json',
  'package.json',
  'package-lock.json',
];
const MANUAL = readFileSync(join(ROOT, 'docs/library.md'), 'utf8');
const PROGRAMS = Array.from(MANUAL.matchAll(/```ts (\w+)\.ts\n([^]*?)```\s+```text\n([^]*?)```/g), (match) =>
  match.slice(1),
);

async function npm(cwd, ...args) {
  const result = await node([process.env.npm_execpath, ...args, '--prefer-offline', '--no-audit', '--no-fund'], {
    cwd,
    env: { ONNXRUNTIME_NODE_INSTALL: undefined },
  });
  if (result.code !== 0) throw new Error(result.stderr);
  return result.stdout.trim();
}

const packed = async (path) => path((await npm(ROOT, 'pack', '--pack-destination', path())).split('\n').at(-1));

function gitUrl(path) {
  for (const name of CHECKOUT) cpSync(join(ROOT, name), path(`repo/${name}`), { recursive: true });
  for (const args of [['init'], ['add', '.'], ['commit', '-m', 'Copy']]) {
    execFileSync('git', ['-c', 'user.name=Test', '-c', 'user.email=test@example.invalid', ...args], {
      cwd: path('repo'),
      stdio: 'ignore',
    });
  }
  return `git+${pathToFileURL(path('repo'))}`;
}

/** Installs the package into a new project before a group of tests. */
function installedFrom(source) {
  const path = scratch();
  afterAll(path.remove);
  beforeAll(async () => {
    mkdirSync(path('user'));
    path('user/package.json', '{ "type": "module" }');
    await npm(path('user'), 'install', await source(path));
  }, 600_000);
  const main = path('user/node_modules/chambers/dist/cli/main.js');
  return { path, main, run: (...args) => node(args, { cwd: path('user') }) };
}

function worksAsACommand({ path, main, run }) {
  it('brings no package whose script downloads CUDA', () => {
    const has = (name) => existsSync(path(`user/node_modules/${name}`));
    expect([has('.bin/chambers'), has('onnxruntime-node')]).toEqual([true, false]);
  });

  it('serves the app', async () => {
    const server = await serve([], { main });
    expect(await (await fetch(server.url)).text().finally(server.stop)).toContain('<title>Chambers');
  });

  it('evaluates a file', async () => {
    const evaluated = await run(main, 'eval', EXAMPLE, '--metrics', 'grounded', '--no-cache');
    expect([evaluated.code, evaluated.lines().length]).toEqual([0, 8]);
  });
}

describe('installed from a git URL', () => {
  const installed = installedFrom(gitUrl);
  worksAsACommand(installed);

  it('gives the same scores where the runtime has no native build', async () => {
    const { path, main, run } = installed;
    const flags = ['--metrics', 'semantic_similarity', '--no-cache'];
    const values = async () =>
      (await run(main, 'eval', EXAMPLE, ...flags)).lines().map(({ scores }) => scores.semantic_similarity.value ?? -1);
    const native = await values();
    rmSync(path('user/node_modules/chambers/dist/runtime/native/bin'), { recursive: true });
    expect(native).toHaveLength(8);
    expect(await values()).toEqual(native.map((value) => expect.closeTo(value, 3)));
  });
});

describe('installed from npm pack', () => {
  const installed = installedFrom(packed);
  const { path, main, run } = installed;
  worksAsACommand(installed);
  beforeAll(() => cpSync(EXAMPLE, path('user/answers.csv')));

  it('compiles the manual’s programs under strict types', async () => {
    const files = PROGRAMS.map(([name, source]) => path(`user/${name}.ts`, source));
    const flags = '--strict --module nodenext --skipLibCheck --types node --typeRoots'.split(' ');
    const compiled = await run(
      join(ROOT, 'node_modules/typescript/bin/tsc'),
      ...files,
      ...flags,
      join(ROOT, 'node_modules/@types'),
    );
    expect(files).toHaveLength(MANUAL.split('```ts').length - 1);
    expect(compiled).toMatchObject({ code: 0, stdout: '' });
  });

  it.each(PROGRAMS)('runs the manual’s %s.ts, which prints what the manual says', async (name, _, stdout) => {
    expect(await run(`${name}.js`)).toMatchObject({ code: 0, stdout });
  });

  it('runs the manual’s plugin', async () => {
    const [, name, source, command] = /```js (\S+)\n([^]*?)```\s+```sh\nchambers (.*)/.exec(MANUAL);
    path(`user/${name}`, source);
    const { code, stderr } = await run(main, ...command.split(' '));
    expect([code, stderr]).toEqual([1, expect.stringMatching(/Gate FAILED: .*polite/)]);
  });
});

// npm before 11 does not know "allowScripts", and goes by this flag when it prepares a git URL. Updating the runtime puts it back.
it('the lock file does not ask npm to run the ONNX runtime’s script', () => {
  const { packages } = JSON.parse(readFileSync(join(ROOT, 'package-lock.json'), 'utf8'));
  expect(packages['node_modules/onnxruntime-node']).not.toHaveProperty('hasInstallScript');
});
