import { once } from 'node:events';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import type { AddressInfo } from 'node:net';
import { dirname } from 'node:path';
import { otherAddresses, USUAL_PORT } from '../../core/address';
import { InputError, messageOf } from '../../core/errors';
import { CATALOGUE } from '../../models/catalogue';
import { assistantSettings, shownAddress } from '../assistant/settings';
import { oneOf, parseFlags, wholeNumber } from './flags';
import { localJudge, serverSettings } from '../models/choose-judge';
import { ModelFolder } from '../models/model-folder';
import { APP_FOLDER, defaultModelFolder, portsFile } from '../paths';
import { appServer } from '../server';
import { printLine, say } from '../output/terminal';

/** The other ports on which the app has been served, the latest first. */
async function portsBesides(port: number): Promise<number[]> {
  const listed = await readFile(portsFile(), 'utf8').catch(() => '');
  return (listed.match(/\d+/g) ?? []).map(Number).filter((one) => one !== port);
}

/** The list is a help, so serving goes on without it. */
const keepPorts = (ports: number[]): Promise<void> =>
  mkdir(dirname(portsFile()), { recursive: true })
    .then(() => writeFile(portsFile(), ports.join('\n')))
    .catch(() => undefined);

export async function serveCommand(args: string[]): Promise<number> {
  const {
    values: flags,
    positionals: [stray],
  } = parseFlags('serve', args);
  if (stray) throw new InputError(`There is no command "${stray}". See: chambers --help`);
  const port = wholeNumber('port', flags.port, 0, 65535) ?? USUAL_PORT;
  const [folder, judge] = [new ModelFolder(flags.models ?? defaultModelFolder()), serverSettings(flags)];
  const { id: ownJudge, entry: own } =
    flags.judge && !judge ? await localJudge(flags.judge, folder, flags['judge-library']) : {};
  const judgeFormat = oneOf('judge-format', flags['judge-format'], ['chat', 'prometheus']);
  const entries = own && !CATALOGUE.some(({ id }) => id === own.id) ? [own] : [];
  const assistant = await assistantSettings(flags);
  const earlierPorts = await portsBesides(port);
  const server = appServer({ app: APP_FOLDER, folder, judge, assistant, judgeFormat, entries, ownJudge, earlierPorts });
  // The browser keeps data by origin, port included, so moving to a free port would seem to lose it all.
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    const cause = messageOf(error).includes('EADDRINUSE')
      ? 'is in use; Chambers may be running there already'
      : `cannot be used (${messageOf(error)})`;
    throw new InputError(`Port ${port} ${cause}. Another --port works, but the browser keeps each port's data apart.`);
  });
  // Port 0 asks for any free one, to which nobody comes back.
  if (port) await keepPorts([port, ...earlierPorts]);
  const elsewhere = otherAddresses(`http://localhost:${port}`, earlierPorts);
  if (elsewhere)
    say(
      `The browser keeps each port's data apart. Work that you did at ${elsewhere} is still there, and does not show here. To bring it over, start Chambers on that port, choose "Back up everything" under Privacy, and drop that file here.`,
    );
  await printLine(`Chambers is at http://localhost:${(server.address() as AddressInfo).port}/`);
  if (judge) say(`Runs that choose your server as their judge send their text to ${judge.url}.`);
  if (assistant) say(`Questions that you choose to ask are sent to ${shownAddress(assistant)}.`);
  if (!judge && !assistant) say('Your data stays on this machine.');
  await once(server, 'close');
  return 0;
}
