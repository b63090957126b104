import { InputError } from '../../core/errors';
import { readCsv } from './csv';
import { answersIn } from '../log-formats';
import { readJson, readJsonLines, type JsonOptions } from './json';
import { checkFileSize } from '../limits';
import { unpacked } from '../logs/values';
import { lineAt, type Table } from '../table';

export interface ReadOptions extends JsonOptions, Pick<Table, 'delimiter' | 'headerRow'> {
  encoding?: string;
  sheet?: string;
}

/** The text may be readable in another encoding. */
export class EncodingError extends InputError {}

/** A byte order mark names its encoding. */
function markedEncoding(buffer: ArrayBuffer): string {
  const mark = new Uint8Array(buffer.slice(0, 2)).join();
  return mark === '255,254' ? 'utf-16le' : mark === '254,255' ? 'utf-16be' : 'utf-8';
}

export function decoded(buffer: ArrayBuffer, encoding = markedEncoding(buffer)): string {
  try {
    return new TextDecoder(encoding, { fatal: true }).decode(buffer);
  } catch (error) {
    if (error instanceof RangeError)
      throw new InputError(`"${encoding}" is not an encoding. Try windows-1252, utf-16le, gb18030 or euc-kr.`);
    const lossy = new TextDecoder(encoding).decode(buffer);
    const line = lineAt(lossy, lossy.indexOf('\ufffd'));
    throw new EncodingError(
      `Line ${line} is not ${encoding.toUpperCase()} text. The file is binary, or was saved in another encoding.`,
    );
  }
}

/** Takes off a Markdown fence around a whole text, as copied from a chat. The lines keep their numbers. */
function unfenced(text: string): string {
  const opening = /^```\w*(?=\r?\n)/.exec(text)?.[0];
  return opening && text.trimEnd().endsWith('\n```') ? text.trimEnd().slice(opening.length, -3) : text;
}

async function tableIn(buffer: ArrayBuffer, name: string, options: ReadOptions): Promise<Table> {
  const { encoding, sheet, headerRow } = options;
  const signature = String.fromCharCode(...new Uint8Array(buffer.slice(0, 4)));
  if (signature === 'PK\x03\x04') return (await import('./workbook')).readXlsx(buffer, sheet, headerRow);
  if (signature === 'PAR1') return (await import('./parquet')).readParquet(buffer);
  if (signature === '\xd0\xcf\x11\xe0')
    throw new InputError('This is an old or password-protected Excel file. Save it as plain xlsx or CSV.');
  if (signature === '%PDF')
    throw new InputError('This is a PDF, not a table of answers. Documents go into the document lab.');
  const text = unfenced(decoded(buffer, encoding));
  if (text.slice(0, 20).includes('\0'))
    throw new EncodingError('Line 1 is not text. The file is binary, or was saved in another encoding.');
  // Google ADK saves its results as one JSON text inside another.
  const inner = /^"\{(?:\\[n"])/.test(text) ? unpacked(text, 1) : text;
  if (typeof inner === 'string' && inner !== text) return readJson(inner, options);
  if (/^\s*(?:\{|\[\s*[[{\]])/.test(text)) return readJson(text, options);
  return /\.(?:jsonl|ndjson)$/i.test(name)
    ? readJsonLines(text)
    : /\.json$/i.test(name) && /^\s*[[/#]/.test(text)
      ? readJson(text, options)
      : readCsv(text, options);
}

export async function bytesOf(file: Blob): Promise<ArrayBuffer> {
  checkFileSize(file.size);
  return file.arrayBuffer();
}

/** Reads a file of any supported format, which is told by its content. */
export async function readTable(file: Blob | ArrayBuffer, name: string, options: ReadOptions = {}): Promise<Table> {
  const table = await tableIn('size' in file ? await bytesOf(file) : file, name, options);
  const [first] = table.rows;
  if (!first) throw new InputError('The file has no rows of data.');
  if (table.rows.every(({ fault }) => fault)) throw new InputError(`${table.unit} ${first.line} ${first.fault}.`);
  return options.plain ? table : answersIn(table);
}
