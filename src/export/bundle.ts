import { BUNDLE_FORMAT, type BundleEntry } from '../core/bundle';
import { APP_VERSION } from '../core/version';
import type { Results } from './tables';

export function* entriesOf({ dataset, run, rows, reviews = [] }: Results): Generator<BundleEntry> {
  yield { type: 'dataset', dataset };
  for (const [row, { sample }] of rows.entries()) yield { type: 'row', datasetId: dataset.id, row, sample };
  yield { type: 'run', run };
  for (const [row, { cells }] of rows.entries())
    if (Object.keys(cells).length) yield { type: 'cells', runId: run.id, row, cells };
  for (const review of reviews) yield { type: 'review', review };
}

/** Gzipped JSON Lines: a header, the entries, and their count, by which a reader knows that it has them all. */
export async function writeBundle(entries: Iterable<BundleEntry> | AsyncIterable<BundleEntry>): Promise<Blob> {
  const { readable, writable } = new CompressionStream('gzip');
  const [packed, writer, encoder] = [new Response(readable).blob(), writable.getWriter(), new TextEncoder()];
  let [pending, count] = [
    `${JSON.stringify({ type: 'chambers', format: BUNDLE_FORMAT, appVersion: APP_VERSION })}\n`,
    0,
  ];
  for await (const entry of entries) {
    count++;
    pending += `${JSON.stringify(entry)}\n`;
    if (pending.length < 1 << 20) continue;
    await writer.write(encoder.encode(pending));
    pending = '';
  }
  await writer.write(encoder.encode(`${pending}${JSON.stringify({ type: 'end', count })}\n`));
  await writer.close();
  return packed;
}
