// Installs and builds a checkout where that is needed. It is plain JavaScript because it runs before anything is installed.
import { spawnSync } from 'node:child_process';
import { createHash } from 'node:crypto';
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

process.chdir(fileURLToPath(new URL('../..', import.meta.url)));

const [major, minor] = process.versions.node.split('.').map(Number);
if (!((major === 20 && minor >= 19) || (major === 22 && minor >= 12) || major > 22)) {
  console.error(`Chambers needs Node 20.19, or 22.12 or later. This is Node ${process.versions.node}.`);
  process.exit(1);
}

function filesIn(path) {
  return statSync(path).isDirectory() ? readdirSync(path).flatMap((name) => filesIn(join(path, name))) : [path];
}

/** Runs npm unless `stamp` shows that it has run on these inputs. Its output goes to standard error, which is for messages. */
function step(message, args, inputs, stamp) {
  const hash = createHash('sha256');
  for (const path of inputs.flatMap(filesIn)) hash.update(path).update(readFileSync(path));
  const digest = hash.digest('hex');
  if (existsSync(stamp) && readFileSync(stamp, 'utf8') === digest) return;
  console.error(message);
  const { status } = spawnSync(process.execPath, [process.env.npm_execpath, ...args], { stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
  writeFileSync(stamp, digest);
}

// No dependency needs its install script, and the ONNX runtime's would download CUDA.
if (!process.argv.includes('--installed')) {
  step(
    'Installing…',
    ['ci', '--ignore-scripts', '--include=dev', '--no-audit', '--no-fund'],
    ['package-lock.json'],
    'node_modules/.chambers',
  );
}
if (!process.argv.includes('--no-build'))
  step(
    'Building…',
    ['run', '-s', 'build'],
    ['src', 'public', 'scripts/node-runtime.ts', 'index.html', 'vite.config.ts', 'package.json', 'package-lock.json'],
    'dist/.stamp',
  );
