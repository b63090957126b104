import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { dirname, join } from 'node:path';
import { fileURLToPath } from 'node:url';

/** Source and built code both lie two folders below it. */
export const PACKAGE_ROOT = join(dirname(fileURLToPath(import.meta.url)), '..', '..');

export const APP_FOLDER = join(PACKAGE_ROOT, 'dist', 'app');

/** A checkout has the files that ship with the app before it is built; an installed package, only in the build. */
export const ASSET_FOLDER = existsSync(join(PACKAGE_ROOT, 'public')) ? join(PACKAGE_ROOT, 'public') : APP_FOLDER;

const home = (): string => process.env.CHAMBERS_HOME || join(homedir(), '.cache', 'chambers');

export const hashFolder = (): string => join(home(), 'hashes');

export const downloadFolder = (): string => join(home(), 'models');

/** A folder made by `chambers pack` carries its own models. */
export const defaultModelFolder = (): string =>
  existsSync(join(PACKAGE_ROOT, 'models')) ? join(PACKAGE_ROOT, 'models') : downloadFolder();

/** Lists the ports on which the app has been served. */
export const portsFile = (): string => join(home(), 'ports');

export const defaultCacheFolder = (): string => join(home(), 'calls');
