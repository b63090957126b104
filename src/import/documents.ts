import { InputError } from '../core/errors';
import { sha256 } from '../core/hash';
import type { LabDocument, LabQuestion } from '../core/lab';
import { inTurn, unique } from '../core/lists';
import { listOf, textOf } from './rows/cell-values';
import { checkFileSize } from './limits';
import { guessMapping } from './columns/mapping';
import { TEXT_COLUMN } from './files/header';
import { decoded } from './files/read-table';
import { valueAt, type Table } from './table';

async function documentOf(name: string, written: string): Promise<LabDocument> {
  const text = textOf(written) ?? '';
  return { name, text, sha256: await sha256(text.replace(/\s+/g, ' ')) };
}

/** A text, Markdown or PDF file. `note` names what of it could not be read. */
export async function readDocument(file: File): Promise<{ document: LabDocument; note?: string }> {
  checkFileSize(file.size);
  const buffer = await file.arrayBuffer();
  const isPdf = /\.pdf$/i.test(file.name) || (await file.slice(0, 4).text()) === '%PDF';
  const { text, blankPages } = isPdf
    ? await (await import('./files/pdf')).readPdf(buffer)
    : { text: decoded(buffer), blankPages: 0 };
  if (!text.trim())
    throw new InputError(
      isPdf ? 'It holds no text, so it may be a scan. Run text recognition on it first.' : 'The file is empty.',
    );
  if (!isPdf && text.includes('\0')) throw new InputError('It is not UTF-8 text, Markdown or PDF.');
  return {
    document: await documentOf(file.name, text),
    ...(blankPages > 0 && { note: `Pages with no text, perhaps scans, were left out: ${blankPages}.` }),
  };
}

/** The columns of a table that go into the lab; empty for none. */
export type LabColumns = Record<'documents' | 'question' | 'reference' | 'gold', string>;

export function guessLabColumns(table: Table): LabColumns {
  const { mapping } = guessMapping(table);
  const [gold = '', named] = [
    mapping.reference_contexts?.[0],
    table.columns.find(({ name }) => TEXT_COLUMN.test(name)),
  ];
  return {
    documents: named?.name ?? (gold || (mapping.contexts?.[0] ?? '')),
    question: mapping.question?.[0] ?? '',
    reference: mapping.reference?.[0] ?? '',
    gold,
  };
}

/** The documents and questions in a table, and the rows that cannot be read. */
export async function fromTable(
  table: Table,
  fileName: string,
  columns: LabColumns,
): Promise<{ documents: LabDocument[]; questions: LabQuestion[]; faults: string[] }> {
  const faults: string[] = [];
  const rows = table.rows.flatMap(({ line, cells, fault }) => {
    const cell = (role: keyof LabColumns): unknown =>
      table.columns.filter(({ name }) => name === columns[role]).map((column) => valueAt(cells, column))[0];
    const list = (role: keyof LabColumns): string[] | undefined =>
      [listOf(cell(role))?.texts].find((texts) => texts?.length);
    try {
      if (!fault)
        return [
          {
            line,
            texts: unique(list('documents') ?? []),
            question: textOf(cell('question')),
            reference: list('reference'),
            gold: list('gold'),
          },
        ];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      fault = `has a cell that ${error.message}`;
    }
    faults.push(`${table.unit} ${line} ${fault}, and was left out.`);
    return [];
  });
  const named = rows.flatMap(({ line, texts }) =>
    texts.map((text, index) => [`${fileName}:${line}${index ? `.${index + 1}` : ''}`, text] as const),
  );
  return {
    documents: await inTurn(named, ([name, text]) => documentOf(name, text)),
    questions: rows.flatMap(({ question, reference, gold }) => (question ? [{ question, reference, gold }] : [])),
    faults,
  };
}
