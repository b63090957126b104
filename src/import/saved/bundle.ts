import { Gunzip } from 'fflate';
import { is } from 'valibot';
import { BUNDLE_FORMAT, type BundleEntry, type CheckedBundle } from '../../core/bundle';
import { InputError } from '../../core/errors';
import type { Handout } from '../../core/review';
import { migratedHandout, migratedReview, type HandoutByName, type ReviewByNames } from '../../core/review-migration';
import { metricsWith } from '../../metrics';
import { EntrySchema, HandoutByNameSchema, ReviewByNamesSchema } from './bundle-schema';
import { checkFileSize, LIMITS } from '../limits';

const damaged = (cause: string): InputError => new InputError(`This bundle is damaged: ${cause}. Nothing was changed.`);
const NEWER = 'This bundle is from a newer version of Chambers. Update Chambers to open it. Nothing was changed.';
/** Packed bytes to unpack at a time. Gzip can swell a thousandfold. */
const STEP_BYTES = 1 << 15;

/** Gives a function that takes a text piece by piece, and gives the lines that each piece ends. */
function lineSplitter(): (piece: Uint8Array) => string[] {
  const decoder = new TextDecoder();
  let rest = '';
  return (piece) => {
    const [first = '', ...others] = decoder.decode(piece, { stream: true }).split('\n');
    const lines = [rest + first, ...others];
    rest = lines.pop() ?? '';
    if (rest.length > LIMITS.fileBytes) throw damaged('one entry is longer than 200 MB');
    return lines;
  };
}

/** Every row and cell must belong to something before it, and every data set must have all its rows. */
class Links {
  readonly rowsOfRun = new Map<string, number>();
  readonly handouts: Handout[] = [];
  private readonly datasets = new Map<string, { expected: number; found: number }>();

  add(entry: BundleEntry): void {
    if (entry.type === 'dataset') {
      this.checkRows();
      this.datasets.set(entry.dataset.id, { expected: entry.dataset.rowCount, found: 0 });
    } else if (entry.type === 'row') {
      const dataset = this.datasets.get(entry.datasetId);
      if (!dataset || entry.row !== dataset.found++) throw damaged('a row is out of place');
    } else if (entry.type === 'run') {
      const { id, datasetId, setup, handout } = entry.run;
      const known = metricsWith(setup).map((metric) => metric.id);
      if (setup.metrics.some((metric) => !known.includes(metric.id))) throw new InputError(NEWER);
      if (!this.datasets.has(datasetId)) throw damaged('a run has no data set');
      if (handout && handout.rows.length !== this.datasets.get(datasetId)?.expected)
        throw damaged('a sample has lost its rows');
      if (handout) this.handouts.push(handout);
      this.rowsOfRun.set(id, this.datasets.get(datasetId)?.expected ?? 0);
    } else if (entry.type === 'cells' || entry.type === 'review') {
      const { runId, row } = entry.type === 'review' ? entry.review : entry;
      if (row >= (this.rowsOfRun.get(runId) ?? 0)) throw damaged('a result has no row');
    }
  }

  checkRows(): void {
    if ([...this.datasets.values()].some(({ expected, found }) => expected !== found))
      throw damaged('rows are missing');
  }
}

/** A line of a bundle of this format, as the present format has it. */
function parsed(line: string, format: number): unknown {
  const entry: unknown = JSON.parse(line);
  if (format > 1) return entry;
  if (is(ReviewByNamesSchema, entry)) return { ...entry, review: migratedReview(entry.review as ReviewByNames) };
  if (!is(HandoutByNameSchema, entry)) return entry;
  return { ...entry, run: { ...entry.run, handout: migratedHandout(entry.run.handout as HandoutByName) } };
}

/** Unpacks without waiting, since a database transaction ends when its work waits for anything else. */
function* entriesIn(packed: Uint8Array, format: number): Generator<BundleEntry> {
  const [split, lines] = [lineSplitter(), [] as string[][]];
  const unpacker = new Gunzip((piece) => lines.push(split(piece)));
  for (let from = 0; from < packed.length; from += STEP_BYTES) {
    unpacker.push(packed.subarray(from, from + STEP_BYTES), from + STEP_BYTES >= packed.length);
    for (const line of lines.splice(0).flat()) {
      const entry = parsed(line, format) as BundleEntry | { type: 'chambers' } | { type: 'end' };
      if (entry.type !== 'chambers' && entry.type !== 'end') yield entry;
    }
  }
}

/** Checks a whole bundle or backup, so that a bad one is refused before anything is stored. Only its packed bytes are held. */
export async function openBundle(file: Blob, onEntries?: (count: number) => void): Promise<CheckedBundle> {
  if (!file.size) checkFileSize(0);
  const [links, split] = [new Links(), lineSplitter()];
  let [line, stated, count, format] = [0, -1, 0, BUNDLE_FORMAT];
  function check(text: string): void {
    if (!line && !text.includes('"chambers"'))
      throw new InputError('This is not a Chambers bundle. If it is a compressed table, unpack it first.');
    const entry = parsed(text, format) as { type?: string; format?: number; count?: number };
    if (++line === 1) {
      if (!entry.format || entry.format > BUNDLE_FORMAT) throw new InputError(NEWER);
      format = entry.format;
    } else if (entry.type === 'end') stated = entry.count ?? -1;
    else if (!is(EntrySchema, entry)) throw damaged(`line ${line} is not a valid entry`);
    else {
      links.add(entry as unknown as BundleEntry);
      if (++count % 1000 === 0) onEntries?.(count);
    }
  }
  try {
    const write = (piece: Uint8Array): void => split(piece).forEach(check);
    await file.stream().pipeThrough(new DecompressionStream('gzip')).pipeTo(new WritableStream({ write }));
  } catch (error) {
    throw error instanceof InputError ? error : damaged('it cannot be unpacked, and may have been cut off');
  }
  if (stated !== count) throw damaged('its end is missing');
  links.checkRows();
  const packed = new Uint8Array(await file.arrayBuffer());
  return {
    count,
    runIds: [...links.rowsOfRun.keys()],
    handouts: links.handouts,
    entries: () => entriesIn(packed, format),
  };
}

export const readBundle = async (file: Blob): Promise<BundleEntry[]> => [...(await openBundle(file)).entries()];
