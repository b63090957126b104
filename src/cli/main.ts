#!/usr/bin/env node
import { Console } from 'node:console';
import { Writable } from 'node:stream';
import { Halt, InputError, messageOf } from '../core/errors';
import { APP_VERSION } from '../core/version';
import { printableJson } from '../text/safety/control-characters';
import { askCommand } from './commands/ask';
import { compareCommand } from './commands/compare';
import { evalCommand } from './commands/eval';
import { fitCommand } from './commands/fit';
import { parseFlags, type Command } from './commands/flags';
import { HELP, OVERVIEW } from './commands/help';
import { readInput } from './input/data-file';
import { modelsCommand } from './commands/models';
import { packCommand } from './commands/pack';
import { serveCommand } from './commands/serve';
import { testCommand } from './commands/test';
import { printLine, say } from './output/terminal';

async function inspectCommand(args: string[]): Promise<number> {
  const { values, positionals } = parseFlags('inspect', args);
  for (const { id, extra, ...fields } of (await readInput(positionals, values)).samples) {
    if (!(await printLine(printableJson({ id, ...fields, extra })))) break;
  }
  return 0;
}

const COMMANDS: Record<Command, (args: string[]) => Promise<number>> = {
  serve: serveCommand,
  inspect: inspectCommand,
  ask: askCommand,
  eval: evalCommand,
  test: testCommand,
  compare: compareCommand,
  fit: fitCommand,
  models: modelsCommand,
  pack: packCommand,
};

async function main(args: string[]): Promise<number> {
  const command = Object.keys(COMMANDS).find((name): name is Command => name === args[0]);
  if (args.includes('--help') || args.includes('-h') || args[0] === 'help')
    await printLine(command ? HELP[command] : OVERVIEW);
  else if (args[0] === '--version') await printLine(APP_VERSION);
  else return command ? COMMANDS[command](args.slice(1)) : serveCommand(args);
  return 0;
}

// A stream's faults reach whoever writes to it. Left unheard, they would also end the process.
for (const stream of [process.stdout, process.stderr]) stream.on('error', () => undefined);
// Standard output is for results alone, and the model libraries log to the console.
globalThis.console = new Console(
  new Writable({ write: (chunk: Buffer, _, done) => (say(chunk.toString().replace(/\n$/, '')), done()) }),
);

// Only a plugin can leave the command waiting with nothing under way.
process.once('beforeExit', () => {
  say('A plugin’s function neither returned nor failed.');
  process.exit(3);
});

/** Says what went wrong, and gives the exit code. */
function reported(error: unknown): number {
  const isExpected =
    error instanceof InputError || error instanceof Halt || (error instanceof Error && 'syscall' in error);
  say(isExpected || !(error instanceof Error) ? messageOf(error) : (error.stack ?? error.message));
  return isExpected ? 2 : 3;
}

// Node would print a plugin's stray error unmasked, and exit with 1 as if a gate had failed.
process.on('uncaughtException', (error) => process.exit(reported(error)));

process.exitCode = await main(process.argv.slice(2)).catch(reported);
// A local judge, or a connection that a plugin left open, would keep the process alive.
process.stdout.write('', () => process.stderr.write('', () => process.exit()));
