import { InputError } from '../../core/errors';
import { readSettings } from '../../import/saved/settings';
import { KEY_LENGTH } from '../../text/safety/keys';
import { wholeNumber, type Flags } from '../commands/flags';
import { readSettingsFile } from '../input/data-file';
import { chatBase } from '../models/choose-judge';
import { parseApi } from './api';
import type { AssistantSettings } from './client';

const HOLDS_KEY = /key|token|secret|password|auth|^(?:sig|code)$/i;

export async function assistantSettings(flags: Flags<'ask'> | Flags<'serve'>): Promise<AssistantSettings | undefined> {
  const [given, path] = [flags['assistant-url'], flags['assistant-api']];
  if (given === undefined) return undefined;
  const base = chatBase('assistant', given);
  const api = path
    ? await readSettingsFile(path, async (file) => parseApi(await readSettings(file, 'The file')))
    : undefined;
  const key = process.env.CHAMBERS_ASSISTANT_KEY;
  const secrets = [key ?? ''];
  const named = Object.entries(api?.headers ?? {}).map(([name, value]): [string, string] => [
    name.toLowerCase(),
    value.replace(/\$\{(\w+)\}/g, (_, variable: string) => {
      const secret = process.env[variable];
      if (!secret) throw new InputError(`${path}: the header "${name}" needs ${variable}, which is not set.`);
      secrets.push(secret);
      return secret;
    }),
  ]);
  const headers = { ...(key && { authorization: `Bearer ${key}` }), ...Object.fromEntries(named) };
  // A key may also be written out in a header, or in the address.
  for (const [name, value] of [...named, ...new URL(given).searchParams])
    if (HOLDS_KEY.test(name)) secrets.push(value.replace(/^(?:bearer|basic|token) /i, ''));
  const broken = Object.entries(headers).find(([, value]) => /[^\t -~]/.test(value));
  if (broken)
    throw new InputError(`The header "${broken[0]}" holds a line break or another character that cannot be sent.`);
  return {
    url: api ? given : base,
    api,
    model: flags['assistant-model'],
    headers,
    secrets: secrets.filter(({ length }) => length >= KEY_LENGTH),
    concurrency: wholeNumber('concurrency', flags.concurrency, 1, 256) ?? 4,
    timeout: wholeNumber('timeout', flags.timeout, 1, 86_400) ?? 120,
    retries: wholeNumber('retries', flags.retries, 0, 10) ?? 3,
  };
}

/** The address without its query, which may hold a key. */
export const shownAddress = ({ url }: AssistantSettings): string => url.replace(/[?#].*/, '');
