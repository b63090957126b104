// Usage: npm run bench -- NAME [ARGUMENTS]. Each benchmark's file opens with its own usage.
import { HARDWARE } from './harness';

const NAMES = [
  'accuracy',
  'checks',
  'verdicts',
  'refusals',
  'agents',
  'reader',
  'similarity',
  'conflicts',
  'conversations',
  'topics',
  'learning',
  'quick-speed',
  'memory',
  'judge-speed',
  'sharing',
  'large-files',
  'large-runs',
  'month',
  'server',
  'lab',
];
const [name] = process.argv.splice(2, 1);
const wanted = name === 'accuracy' && process.argv.includes('judge') ? 'judge-accuracy' : name;

if (!NAMES.includes(name)) throw new Error(`Name a benchmark: ${NAMES.join(', ')}.`);
console.log(HARDWARE);
await import(`./${wanted}.ts`);
