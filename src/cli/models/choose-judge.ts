import { statSync } from 'node:fs';
import { Agent, fetch } from 'undici';
import { InputError } from '../../core/errors';
import { findModel, type JudgePrecision, type ModelEntry } from '../../models/catalogue';
import type { ServerSettings } from '../../models/judge/chat-server';
import { wholeNumber, type Flags } from '../commands/flags';
import type { ModelFolder } from './model-folder';
import { say } from '../output/terminal';

const HUB_ADDRESS = /^(?:https?:\/\/[^/]+\/)?(\w[\w.-]*\/(\w[\w.-]*))(?:\/(?:tree|resolve)\/main)?\/?$/;

/** The base of an OpenAI-compatible server's routes, from the address in `--judge-url` or `--assistant-url`. */
export function chatBase(whose: 'judge' | 'assistant', given: string): string {
  if (!/^https?:\/\//.test(given) || !URL.canParse(given))
    throw new InputError(`--${whose}-url must be an address such as http://127.0.0.1:8080/v1, not "${given}".`);
  const { origin, pathname, username } = new URL(given);
  if (username)
    throw new InputError(
      `Put the key in CHAMBERS_${whose.toUpperCase()}_KEY, not in --${whose}-url, which runs record.`,
    );
  return origin + (pathname.replace(/\/chat\/completions\/?$|\/+$/, '') || '/v1');
}

export function serverSettings(
  flags: Pick<Flags<'serve'>, 'judge' | 'judge-url' | 'judge-concurrency' | 'judge-timeout'>,
): ServerSettings | undefined {
  const given = flags['judge-url'];
  if (given === undefined) return undefined;
  const url = chatBase('judge', given);
  // Node would give up after five minutes, which a request can spend in the queue of a server that is answering others.
  const dispatcher = new Agent({ headersTimeout: 0, bodyTimeout: 0 });
  return {
    url,
    model: flags.judge,
    key: process.env.CHAMBERS_JUDGE_KEY,
    concurrency: wholeNumber('judge-concurrency', flags['judge-concurrency'], 1, 1024) ?? 8,
    timeout: wholeNumber('judge-timeout', flags['judge-timeout'], 1, 86_400),
    onWaiting: (message) => message && say(message),
    fetch: (url, init) => fetch(url, { ...(init as object), dispatcher }) as Promise<unknown> as Promise<Response>,
  };
}

async function listedLibrary(name: string): Promise<string | undefined> {
  const listed = await import('@mlc-ai/web-llm').then(
    ({ prebuiltAppConfig }) => prebuiltAppConfig.model_list,
    () => [],
  );
  return listed.find(({ model_id }) => model_id === name)?.model_lib;
}

/** A model in the catalogue, or an MLC model by its address on the hub. */
export async function modelEntry(name: string, library?: string, precision?: JudgePrecision): Promise<ModelEntry> {
  const [, repo, id] = HUB_ADDRESS.exec(name) ?? [];
  const known = findModel(repo ?? name, precision);
  if (known) return known;
  if (!repo || !id)
    throw new InputError(
      `"${name}" is not a folder, a model's address, or one of the models that "chambers models" lists.`,
    );
  return {
    id,
    role: 'judge',
    title: id,
    purpose: 'A judge of your own.',
    licence: 'See its source',
    repo,
    precision: /q\df\d+(?:_\d)?/.exec(id)?.[0] ?? 'unknown',
    bytes: 0,
    library: library ?? (await listedLibrary(id)),
  };
}

/** The id of the judge that `name` means, and its entry if it is one that can be downloaded. */
export async function localJudge(
  name: string,
  folder: ModelFolder,
  library?: string,
  precision?: JudgePrecision,
): Promise<{ id: string; entry?: ModelEntry }> {
  if (statSync(name, { throwIfNoEntry: false })?.isDirectory()) return { id: await folder.addJudge(name) };
  if (/^[\w.-]+$/.test(name) && (await folder.manifest(name))) return { id: name };
  const entry = await modelEntry(name, library, precision);
  if (entry.role !== 'judge') throw new InputError(`${entry.id} is not a judge.`);
  return { id: entry.id, entry };
}
