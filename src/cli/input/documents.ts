import { openAsBlob, readdirSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { InputError } from '../../core/errors';
import type { LabDocument } from '../../core/lab';
import { inTurn } from '../../core/lists';
import { readDocument } from '../../import/documents';

/** A file or a folder, or a document's own text. */
export type DocumentSource = string | { name: string; text: string };

/** Each with its name from the folder down. Hidden files, and links inside a folder to other folders, are passed over. */
function filesUnder(folder: string, above = ''): [name: string, path: string][] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith('.'))
    .sort((a, b) => a.name.localeCompare(b.name, 'en'))
    .flatMap((entry): [string, string][] => {
      const [name, path] = [above + entry.name, join(folder, entry.name)];
      if (entry.isDirectory()) return filesUnder(path, `${name}/`);
      return statSync(path, { throwIfNoEntry: false })?.isFile() ? [[name, path]] : [];
    });
}

async function filesOf(source: DocumentSource): Promise<File[]> {
  if (typeof source !== 'string') {
    if (typeof source?.text === 'string' && typeof source.name === 'string')
      return [new File([source.text], source.name)];
    throw new InputError('Give each document as a path, or as { name, text }.');
  }
  const found = statSync(source, { throwIfNoEntry: false });
  if (!found) throw new InputError(`There is no file or folder ${source}.`);
  const named = found.isDirectory() ? filesUnder(source) : [[basename(source), source] as const];
  return inTurn(named, async ([name, path]) => new File([await openAsBlob(path)], name));
}

/** A file that cannot be read is named, and the others go on. */
export async function readDocuments(
  sources: DocumentSource | readonly DocumentSource[],
  onWarning: (warning: string) => void,
): Promise<LabDocument[]> {
  const documents = await inTurn((await inTurn([sources].flat(), filesOf)).flat(), async (file) => {
    try {
      const { document, note } = await readDocument(file);
      if (note) onWarning(`${file.name}: ${note}`);
      return [document];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      onWarning(`${file.name} was left out. ${error.message}`);
      return [];
    }
  });
  if (!documents.flat().length) throw new InputError('No document could be read. Give text, Markdown or PDF files.');
  return documents.flat();
}
