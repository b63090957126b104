// Trains the checkers, writes their graphs, fits their probabilities and measures them.
// Usage: npm run train -- FOLDER_OF_LABELLED_SETS [CHECKER...]. Run it again to go on after an interruption.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKER_NAMES } from '../src/core/ports';
import { CHECKERS } from '../src/models/catalogue';
import { pulled } from './ports';

/** Examples, checkpoints and the Python environment. Delete it to train afresh. */
const WORK = '.training';
const [folder, ...named] = process.argv.slice(2);
if (!folder) throw new Error('Give the folder of the labelled sets.');
const names = CHECKER_NAMES.filter((name) => !named.length || named.includes(name));

const run = (program: string, ...args: string[]): void => void execFileSync(program, args, { stdio: 'inherit' });
const script = (...args: string[]): void => run(process.execPath, '--import', 'tsx', ...args);

function python(): string {
  if (process.env.PYTHON) return process.env.PYTHON;
  const own = join(WORK, 'python', process.platform === 'win32' ? 'Scripts' : 'bin', 'python');
  if (!existsSync(own)) run('python3', '-m', 'venv', join(WORK, 'python'));
  run(own, '-m', 'pip', 'install', '-q', '-r', 'training/requirements.txt');
  return own;
}

mkdirSync(WORK, { recursive: true });
const [interpreter, examples] = [python(), join(WORK, 'examples.jsonl')];
script('training/write-examples.ts', folder, examples);
script('training/train-word-sorter.ts', examples);
script('training/train-turn-readers.ts');
for (const name of names) {
  run(interpreter, 'training/train.py', name, examples, WORK);
  run(interpreter, 'training/export.py', name, WORK);
  const { graph } = CHECKERS[name];
  if (!graph?.narrow) continue;
  run(interpreter, 'src/models/graphs/narrow.py', join('public', graph.file), await pulled(CHECKERS[name]));
}
script('training/fit.ts', folder, ...names);
script('bench/main.ts', 'accuracy', folder, ...names, '--write');
