import { spawnSync } from 'node:child_process';
import { resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { InputError, messageOf } from '../../core/errors';
import { unique } from '../../core/lists';
import { recordOf, type Plugin } from '../../core/plugin';
import { lineIn, withLine } from '../run/error-line';
import { openFile } from './data-file';

/** One whose `score` is misspelt counts too, so that it is refused and not passed over. */
const looksLikeMetric = (value: unknown): value is Plugin =>
  typeof value === 'object' &&
  value !== null &&
  ('score' in value || ('id' in value && Object.values(value).some((inner) => typeof inner === 'function')));

/** A module's syntax error names no line, which Node gives only when it checks the file. */
function loadingFault(error: unknown, path: string): string {
  if (!(error instanceof SyntaxError) || lineIn(error.stack ?? '')) return withLine(error);
  return (
    messageOf(error) + lineIn(spawnSync(process.execPath, ['--check', resolve(path)], { encoding: 'utf8' }).stderr)
  );
}

/** Runs a JavaScript module, and gives the metrics that it exports, one by one or in lists. */
export async function readPlugins(path: string): Promise<Plugin[]> {
  await openFile(path);
  const exported = (await import(/* @vite-ignore */ pathToFileURL(path).href).catch((error: unknown) => {
    throw new InputError(`${path} could not be loaded: ${loadingFault(error, path)}.`);
  })) as { default?: object };
  // A CommonJS module's exports arrive inside its default one.
  const values: unknown[] = [...Object.values(exported), ...Object.values(exported.default ?? {})];
  const plugins = unique(values.flat().filter(looksLikeMetric));
  try {
    plugins.forEach(recordOf);
  } catch (error) {
    throw new InputError(`${path}: ${messageOf(error)}`);
  }
  if (plugins.length) return plugins;
  throw new InputError(
    `${path} exports no metric. It should hold, for example: export default { id: 'polite', score: (row) => 1 };`,
  );
}
