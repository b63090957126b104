import { gunzipSync } from 'fflate';
import { decompress } from 'fzstd';
import { parquetMetadata, parquetReadObjects } from 'hyparquet';
import { InputError, messageOf } from '../../core/errors';
import { sum } from '../../core/lists';
import { checkRowCount, checkUnpackedSize } from '../limits';
import { isRecord, tableOf, type Fields, type Table } from '../table';

/** Parquet's 64-bit integers and dates, as JSON would have them. */
function plainValue(value: unknown): unknown {
  if (typeof value === 'bigint') return Number.isSafeInteger(Number(value)) ? Number(value) : String(value);
  if (value instanceof Date) return value.toJSON();
  if (Array.isArray(value)) return value.map(plainValue);
  if (Number.isNaN(value) || ArrayBuffer.isView(value)) return null;
  return isRecord(value)
    ? Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, plainValue(inner)]))
    : value;
}

export async function readParquet(file: ArrayBuffer): Promise<Table> {
  try {
    const metadata = parquetMetadata(file);
    checkRowCount(Number(metadata.num_rows));
    checkUnpackedSize(sum(metadata.row_groups.map((group) => Number(group.total_byte_size))));
    const compressors = {
      GZIP: (bytes: Uint8Array) => gunzipSync(bytes),
      ZSTD: (bytes: Uint8Array) => decompress(bytes),
    };
    const records = await parquetReadObjects({ file, metadata, compressors });
    return tableOf(
      records.map((record, index) => ({ line: index + 1, cells: plainValue(record) as Fields })),
      'Row',
    );
  } catch (error) {
    throw error instanceof InputError
      ? error
      : new InputError(`The Parquet file cannot be read; it may have been cut off (${messageOf(error)}).`);
  }
}
