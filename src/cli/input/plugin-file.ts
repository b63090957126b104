import { pathToFileURL } from 'node:url';
import { InputError, messageOf } from '../../core/errors';
import { unique } from '../../core/lists';
import { recordOf, type Plugin } from '../../core/plugin';
import { openFile } from './data-file';

const looksLikeMetric = (value: unknown): value is Plugin =>
  typeof value === 'object' && value !== null && 'score' in value;

/** Runs a JavaScript module, and gives the metrics that it exports, one by one or in lists. */
export async function readPlugins(path: string): Promise<Plugin[]> {
  await openFile(path);
  const exported = (await import(/* @vite-ignore */ pathToFileURL(path).href).catch((error: unknown) => {
    throw new InputError(`${path} could not be loaded: ${messageOf(error)}. To see the line, run: node ${path}`);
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
