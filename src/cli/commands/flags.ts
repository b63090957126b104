import { parseArgs, type ParseArgsConfig } from 'node:util';
import { InputError, messageOf } from '../../core/errors';

const text = { type: 'string' } as const;
const texts = { type: 'string', multiple: true } as const;
const on = { type: 'boolean' } as const;

const FILE = {
  map: texts,
  encoding: text,
  sheet: text,
  list: text,
  delimiter: text,
  'header-row': text,
  plain: on,
  separator: text,
  'id-separator': text,
  'join-rows': text,
  'skip-bad-rows': on,
};
const JUDGE = {
  judge: text,
  'judge-url': text,
  'judge-format': text,
  'judge-library': text,
  'judge-concurrency': text,
  'judge-timeout': text,
};
const METHOD = {
  'second-opinion': on,
  'feedback-first': on,
  'reword-question': on,
  'allow-failed-judge': on,
  'judge-prompts': text,
};
const OUTPUT = {
  min: texts,
  max: texts,
  'max-flagged': texts,
  'min-coverage': text,
  out: texts,
  bundle: texts,
  report: texts,
};
const BUILD = {
  strict: on,
  unpaired: on,
  'allow-mismatch': on,
  junit: texts,
  summary: texts,
  'no-text': on,
  mask: on,
  'no-mask': on,
};
const ASSISTANT = {
  'assistant-url': text,
  'assistant-api': text,
  'assistant-model': text,
  concurrency: text,
  timeout: text,
  retries: text,
};

const SINGLE_STEPS = {
  serve: { port: text, models: text, ...JUDGE, ...ASSISTANT },
  inspect: FILE,
  ask: { ...FILE, ...ASSISTANT, resume: text, repeat: text },
  compare: { ...BUILD, report: texts },
  fit: {
    ...FILE,
    labels: text,
    out: text,
    metric: text,
    cost: text,
    checker: text,
    embedder: text,
    models: text,
    cache: text,
    'no-cache': on,
  },
  eval: {
    ...FILE,
    ...JUDGE,
    ...METHOD,
    ...OUTPUT,
    ...BUILD,
    baseline: text,
    sample: text,
    seed: text,
    assistant: text,
    documents: texts,
    labels: text,
    profile: text,
    project: text,
    rules: texts,
    plugin: texts,
    metrics: texts,
    mode: text,
    checker: text,
    embedder: text,
    rubric: texts,
    set: texts,
    models: text,
    cache: text,
    'no-cache': on,
  },
  models: { to: text, models: text, 'judge-library': text },
  pack: { with: texts, models: text },
} satisfies Record<string, ParseArgsConfig['options']>;

export const FLAGS = { ...SINGLE_STEPS, test: { ...SINGLE_STEPS.ask, ...SINGLE_STEPS.eval, last: text, accept: on } };

export type Command = keyof typeof FLAGS;

type Parsed<C extends Command> = ReturnType<typeof parseArgs<{ options: (typeof FLAGS)[C]; allowPositionals: true }>>;

/** A later value of another flag overrules the earlier, but a file that was named must not be passed over. */
const ONE_FILE = ['baseline', 'last', 'project', 'profile', 'resume', 'out', 'judge-prompts', 'assistant-api'];

export function parseFlags<C extends Command>(command: C, args: string[]): Parsed<C> {
  const options: NonNullable<ParseArgsConfig['options']> = FLAGS[command];
  try {
    const { tokens } = parseArgs({ args, options, allowPositionals: true, tokens: true });
    const given = tokens.flatMap((token) => (token.kind === 'option' ? token.name : []));
    const twice = ONE_FILE.find((name) => !options[name]?.multiple && given.indexOf(name) < given.lastIndexOf(name));
    if (twice) throw new InputError(`--${twice} is given twice, and takes one file`);
    return parseArgs({ args, options: FLAGS[command], allowPositionals: true });
  } catch (error) {
    throw new InputError(`${messageOf(error).split('. To specify')[0]}. See: chambers ${command} --help`);
  }
}

export type Flags<C extends Command> = Parsed<C>['values'];

export function oneOf<T extends string>(flag: string, value: string | undefined, allowed: readonly T[]): T | undefined {
  const found = allowed.find((one) => one === value?.toLowerCase());
  if (value !== undefined && !found) throw new InputError(`--${flag} must be ${allowed.join(' or ')}, not "${value}".`);
  return found;
}

export function wholeNumber(flag: string, value: string | undefined, min: number, max: number): number | undefined {
  if (value === undefined) return undefined;
  if (/^\d+$/.test(value) && Number(value) >= min && Number(value) <= max) return Number(value);
  throw new InputError(`--${flag} must be a whole number from ${min} to ${max}, not "${value}".`);
}

/** Reads `name=number`. */
export function assignment(flag: string, pair: string, example: string): [name: string, value: number] {
  const [, name, value] = /^\s*([^=\s]+)\s*=\s*(-?\d*\.?\d+)\s*$/.exec(pair) ?? [];
  if (!name) throw new InputError(`--${flag} ${pair} should look like --${flag} ${example}.`);
  return [name, Number(value)];
}

export const commaList = (values: readonly string[] = []): string[] =>
  values
    .flatMap((value) => value.split(','))
    .map((value) => value.trim())
    .filter(Boolean);
