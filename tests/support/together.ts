// Runs the named npm scripts side by side, in any shell, and fails if one of them does.
import { spawn } from 'node:child_process';
import { once } from 'node:events';

const ends = process.argv
  .slice(2)
  .map((name) =>
    once(spawn(process.execPath, [process.env.npm_execpath, 'run', '-s', name], { stdio: 'inherit' }), 'close'),
  );
process.exitCode = Number((await Promise.all(ends)).some(([code]) => code !== 0));
