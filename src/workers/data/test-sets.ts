import { plural } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import { askedKey, caseOf, newCaseId, type TestCase } from '../../core/test-set';
import { testSetFile } from '../../export/test-set';
import { decoded, readTable } from '../../import/files/read-table';
import { interpret } from '../../import/interpret';
import { parseSettings } from '../../import/saved/settings';
import { parseTestSet, testSetFormat } from '../../import/saved/test-set';
import type { Fields, Table } from '../../import/table';
import { FileCopy } from '../../storage/copies';
import { existing } from '../../storage/database';
import { addCases, getTestSet, type Imported } from '../../storage/test-sets';

/** The questions in a table of any kind, each once. */
function casesInTable(table: Table): { cases: TestCase[]; notes: string[] } {
  const { samples, mapping, faults } = interpret(table);
  const asked = samples.filter(({ question }) => question).map(caseOf);
  if (!asked.length) throw new InputError('No column holds questions. Name one “question”.');
  const hasOwnIds = mapping.id?.length && new Set(asked.map(({ id }) => id)).size === asked.length;
  const seen = new Set<string>();
  const cases = asked
    .filter((one) => !seen.has(askedKey(one)) && seen.add(askedKey(one)))
    .map((one) => (hasOwnIds ? one : { ...one, id: newCaseId() }));
  const [answers] = mapping.reference?.length ? [] : (mapping.answer ?? []);
  const leftOut = (rows: number, why: string): string[] => (rows ? [`Left out: ${plural(rows, 'row')} ${why}.`] : []);
  const notes = [
    ...leftOut(faults.length + samples.length - asked.length, 'with no question that can be read'),
    ...leftOut(asked.length - cases.length, 'whose question came earlier in the file'),
    ...(answers ? [`The column “${answers}” was left out. If it holds the right answers, name it “reference”.`] : []),
  ];
  return { cases, notes };
}

async function noteCopy(id: string): Promise<void> {
  const copy = new FileCopy();
  copy.holds({ type: 'testSet', testSet: existing(await getTestSet(id), 'test set') });
  await copy.record();
}

export const testSets = {
  /** Adds a file's cases to the set of this id. A test set's own file needs none: it goes to the set of its name. */
  async importTestSet({ file, id }: { file: File; id?: string }): Promise<Imported & { notes: string[] }> {
    const table = await readTable(file, file.name);
    if (table.format === testSetFormat.name) {
      // A table's cells are read leniently, and a set must come back exactly as it was.
      const { name, cases } = parseTestSet(parseSettings(decoded(await file.arrayBuffer()), 'The file') as Fields);
      return { ...(await addCases({ id, name }, cases)), notes: [] };
    }
    if (!id) throw new InputError('This is not a test set.');
    const { cases, notes } = casesInTable(table);
    return { ...(await addCases({ id }, cases)), notes };
  },

  async exportTestSet(id: string): Promise<Blob> {
    const text = testSetFile(existing(await getTestSet(id), 'test set'));
    await noteCopy(id);
    return new Blob([text], { type: 'application/json' });
  },
};
