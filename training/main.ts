// Trains the rounds of checkers.json that the checkers' weights lack, writes their graphs, fits and measures them.
// Usage: npm run train -- FOLDER_OF_LABELLED_SETS [CHECKER...]. Run it again to go on after an interruption.
import { execFileSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { CHECKER_NAMES } from '../src/core/ports';

/** Lessons, checkpoints and the Python environment. */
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
const interpreter = python();
script('training/train-word-sorter.ts', folder);
script('training/train-turn-readers.ts');
for (const name of names) {
  const [lessons, weights] = [join(WORK, 'lessons', name), join('public', 'checkers', `${name}.safetensors`)];
  script('training/write-lessons.ts', folder, name, lessons);
  run(interpreter, 'training/train.py', name, lessons, weights);
  run(interpreter, 'training/export.py', name, lessons, weights);
}
script('training/fit.ts', folder, ...names);
script('bench/main.ts', 'accuracy', folder, ...names, '--write');
