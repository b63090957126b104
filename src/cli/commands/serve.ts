import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { InputError, messageOf } from '../../core/errors';
import { CATALOGUE } from '../../models/catalogue';
import { assistantSettings, shownAddress } from '../assistant/settings';
import { oneOf, parseFlags, wholeNumber } from './flags';
import { localJudge, serverSettings } from '../models/choose-judge';
import { ModelFolder } from '../models/model-folder';
import { APP_FOLDER, defaultModelFolder } from '../paths';
import { appServer } from '../server';
import { printLine, say } from '../output/terminal';

const PORT = 4747;

export async function serveCommand(args: string[]): Promise<number> {
  const {
    values: flags,
    positionals: [stray],
  } = parseFlags('serve', args);
  if (stray) throw new InputError(`There is no command "${stray}". See: chambers --help`);
  const port = wholeNumber('port', flags.port, 0, 65535) ?? PORT;
  const [folder, judge] = [new ModelFolder(flags.models ?? defaultModelFolder()), serverSettings(flags)];
  const { id: ownJudge, entry: own } =
    flags.judge && !judge ? await localJudge(flags.judge, folder, flags['judge-library']) : {};
  const judgeFormat = oneOf('judge-format', flags['judge-format'], ['chat', 'prometheus']);
  const entries = own && !CATALOGUE.some(({ id }) => id === own.id) ? [own] : [];
  const assistant = await assistantSettings(flags);
  const server = appServer({ app: APP_FOLDER, folder, judge, assistant, judgeFormat, entries, ownJudge });
  // The browser keeps data by origin, port included, so moving to a free port would seem to lose it all.
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    const cause = messageOf(error).includes('EADDRINUSE')
      ? 'is in use; Chambers may be running there already'
      : `cannot be used (${messageOf(error)})`;
    throw new InputError(`Port ${port} ${cause}. Another --port works, but the browser keeps each port's data apart.`);
  });
  await printLine(`Chambers is at http://localhost:${(server.address() as AddressInfo).port}/`);
  if (judge) say(`Runs that choose your server as their judge send their text to ${judge.url}.`);
  if (assistant) say(`Questions that you choose to ask are sent to ${shownAddress(assistant)}.`);
  if (!judge && !assistant) say('Your data stays on this machine.');
  await once(server, 'close');
  return 0;
}
