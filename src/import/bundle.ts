import { is } from 'valibot';
import { BUNDLE_FORMAT, type BundleEntry } from '../core/bundle';
import { InputError } from '../core/errors';
import { metricsWith } from '../metrics';
import { EntrySchema } from './bundle-schema';
import { checkFileSize, checkUnpackedSize } from './limits';

const damaged = (cause: string): InputError => new InputError(`This bundle is damaged: ${cause}. Nothing was changed.`);
const NEWER = 'This bundle is from a newer version of Chambers. Update Chambers to open it. Nothing was changed.';

async function* linesOf(file: Blob): AsyncGenerator<string> {
  // Gzip ends with its unpacked size. A file can lie about it, so the text is counted as well.
  const stated = new DataView(await file.slice(-4).arrayBuffer());
  const reader = file
    .stream()
    .pipeThrough(new DecompressionStream('gzip'))
    .pipeThrough(new TextDecoderStream())
    .getReader();
  let [rest, size] = ['', 0];
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    if (!size && stated.getUint32(0, true) < 1100 * file.size) checkUnpackedSize(stated.getUint32(0, true));
    checkUnpackedSize((size += chunk.value.length));
    const [first = '', ...others] = chunk.value.split('\n');
    rest += first;
    for (const line of others) {
      yield rest;
      rest = line;
    }
  }
}

/** Every row and cell must belong to something before it, and every data set must have all its rows. */
function checkLinks(entries: readonly BundleEntry[]): void {
  const datasets = new Map<string, { expected: number; found: number }>();
  const runs = new Map<string, number>();
  for (const entry of entries) {
    if (entry.type === 'dataset') datasets.set(entry.dataset.id, { expected: entry.dataset.rowCount, found: 0 });
    else if (entry.type === 'row') {
      const dataset = datasets.get(entry.datasetId);
      if (!dataset || entry.row !== dataset.found++) throw damaged('a row is out of place');
    } else if (entry.type === 'run') {
      const { id, datasetId, setup } = entry.run;
      const known = metricsWith(setup.rubrics).map((metric) => metric.id);
      if (setup.metrics.some((metric) => !known.includes(metric.id))) throw new InputError(NEWER);
      if (!datasets.has(datasetId)) throw damaged('a run has no data set');
      runs.set(id, datasets.get(datasetId)?.expected ?? 0);
    } else if (entry.type === 'cells' || entry.type === 'review') {
      const { runId, row } = entry.type === 'review' ? entry.review : entry;
      if (row >= (runs.get(runId) ?? 0)) throw damaged('a result has no row');
    }
  }
  if ([...datasets.values()].some(({ expected, found }) => expected !== found)) throw damaged('rows are missing');
}

/** Reads and checks a whole bundle or backup, so that a bad one is refused before anything is stored. */
export async function readBundle(file: Blob): Promise<BundleEntry[]> {
  if (!file.size) checkFileSize(0);
  const entries: BundleEntry[] = [];
  let [line, stated] = [0, -1];
  try {
    for await (const text of linesOf(file)) {
      if (!line && !text.includes('"chambers"'))
        throw new InputError('This is not a Chambers bundle. If it is a compressed table, unpack it first.');
      const entry = JSON.parse(text) as { type?: string; format?: number; count?: number };
      if (++line === 1) {
        if (entry.format !== BUNDLE_FORMAT) throw new InputError(NEWER);
      } else if (entry.type === 'end') stated = entry.count ?? -1;
      else if (is(EntrySchema, entry)) entries.push(entry as unknown as BundleEntry);
      else throw damaged(`line ${line} is not a valid entry`);
    }
  } catch (error) {
    throw error instanceof InputError ? error : damaged('it cannot be unpacked, and may have been cut off');
  }
  if (stated !== entries.length) throw damaged('its end is missing');
  checkLinks(entries);
  return entries;
}
