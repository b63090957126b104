import { count, plural } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import { inTurn, sum } from '../../core/lists';
import { fromTable, guessLabColumns, readDocument, type LabColumns } from '../../import/documents';
import { readTable } from '../../import/files/read-table';
import { addToLab, renewDocuments } from '../../storage/lab';
import type { Report } from '../bridge';

/** What to tell the user. */
export interface Outcome {
  summary: string;
  faults: string[];
  /** The SHA-256 of each file that could be read as a document. */
  documents?: string[];
}

const added = (noun: string, amount: number, offered: number): string =>
  `Added ${plural(amount, noun)}${amount < offered ? `, and skipped ${count(offered - amount)} already here` : ''}.`;

const replacing = (amount: number): string =>
  amount ? ` Removed ${plural(amount, 'older version')} of the same name.` : '';

export const labFiles = {
  /** A file that cannot be read is named, and the others go on. One whose name is stored takes that one's place. */
  async addDocuments(files: File[], report: Report): Promise<Outcome> {
    const [faults, hashes] = [[] as string[], new Set<string>()];
    const read = await inTurn(files, async (file, index) => {
      report({ stage: `Reading ${file.name}`, share: index / files.length });
      try {
        const { document, note } = await readDocument(file);
        if (note) faults.push(`${file.name}: ${note}`);
        hashes.add(document.sha256);
        // Two files of one name that come together are from two folders.
        const isFirst = files.findIndex(({ name }) => name === file.name) === index;
        return [await renewDocuments([document], (name) => isFirst && name === file.name)];
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        faults.push(`${file.name} was left out. ${error.message}`);
        return [];
      }
    });
    const total = (what: 'added' | 'replaced'): number => sum(read.flat().map((outcome) => outcome[what]));
    const summary = added('document', total('added'), read.flat().length) + replacing(total('replaced'));
    return { summary, faults, documents: [...hashes] };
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
    const shelved = await renewDocuments(documents, (name) => documents.length > 0 && name.startsWith(`${file.name}:`));
    const kept = await addToLab([], questions);
    const parts = [
      columns.documents && added('document', shelved.added, documents.length) + replacing(shelved.replaced),
      columns.question && added('question', kept.questions, questions.length),
    ];
    return { summary: parts.filter(Boolean).join(' '), faults };
  },
};
