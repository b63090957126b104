import { count, plural } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import { inTurn } from '../../core/lists';
import { fromTable, guessLabColumns, readDocument, type LabColumns } from '../../import/documents';
import { readTable } from '../../import/files/read-table';
import { addToLab } from '../../storage/lab';
import type { Report } from '../bridge';

/** What to tell the user. */
export interface Outcome {
  summary: string;
  faults: string[];
}

const added = (noun: string, amount: number, offered: number): string =>
  `Added ${plural(amount, noun)}${amount < offered ? `, and skipped ${count(offered - amount)} already here` : ''}.`;

export const labFiles = {
  /** A file that cannot be read is named, and the others go on. */
  async addDocuments(files: File[], report: Report): Promise<Outcome> {
    const faults: string[] = [];
    const read = await inTurn(files, async (file, index) => {
      report({ stage: `Reading ${file.name}`, share: index / files.length });
      try {
        const { document, note } = await readDocument(file);
        if (note) faults.push(`${file.name}: ${note}`);
        return [(await addToLab([document], [])).documents];
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        faults.push(`${file.name} was left out. ${error.message}`);
        return [];
      }
    });
    return { summary: added('document', read.flat().filter(Boolean).length, read.flat().length), faults };
  },

  async labColumns(file: File): Promise<{ names: string[]; guess: LabColumns }> {
    const table = await readTable(file, file.name, { plain: true });
    return { names: table.columns.map(({ name }) => name), guess: guessLabColumns(table) };
  },

  async addTable({ file, columns }: { file: File; columns: LabColumns }): Promise<Outcome> {
    const { documents, questions, faults } = await fromTable(
      await readTable(file, file.name, { plain: true }),
      file.name,
      columns,
    );
    const kept = await addToLab(documents, questions);
    const parts = [
      columns.documents && added('document', kept.documents, documents.length),
      columns.question && added('question', kept.questions, questions.length),
    ];
    return { summary: parts.filter(Boolean).join(' '), faults };
  },
};
