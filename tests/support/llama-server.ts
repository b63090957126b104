import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { availableParallelism } from 'node:os';
import { setTimeout as wait } from 'node:timers/promises';
import { testJudgeGguf } from './judge/gguf';
import { listening } from './processes';

export const hasLlamaServer = () => !spawnSync('llama-server', ['--version']).error;

/** The real llama.cpp server, on a free port, with the test judge in two slots. */
export async function llamaServer({ slotTokens = 8192, threads = availableParallelism(), isBrief = false } = {}) {
  const { url, port, stop } = await listening(createServer());
  await stop();
  const flags = {
    '-m': await testJudgeGguf(),
    '--host': '127.0.0.1',
    '--port': port,
    '-c': 2 * slotTokens,
    '-np': 2,
    '-t': threads,
    // Left alone, this model writes on to the limit. This ends a reply at its first comma.
    ...(isBrief && { '--reverse-prompt': ',' }),
  };
  const child = spawn('llama-server', Object.entries(flags).flat().map(String), { stdio: 'ignore' });
  const closed = once(child, 'close');
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (child.exitCode !== null) throw new Error('llama-server stopped before it was ready.');
    await wait(100);
  }
  return { url, stop: () => (child.kill(), closed) };
}
