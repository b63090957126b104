import '../../support/store';
import { beforeEach, expect, it } from 'vitest';
import { eraseAll } from '../../../src/storage/backup';
import { addToLab, listDocuments, listQuestions } from '../../../src/storage/lab';
import { labFiles } from '../../../src/workers/data/lab-files';

const add = (...texts) =>
  labFiles.addDocuments(
    texts.map((text) => new File([text], 'fares.txt')),
    () => {},
  );
const storedTexts = async () => (await listDocuments()).map(({ text }) => text).sort();
beforeEach(eraseAll);

it('a newer file takes the place of the one of its name, and a passage that went with that is in doubt', async () => {
  await add('Bikes go free. A ticket is £4.');
  await addToLab(
    [],
    ['Bikes go free.', 'A ticket is £4.'].map((passage) => ({ question: passage, gold: [passage] })),
  );
  expect((await add('Bikes go free. A ticket is £5.')).summary).toContain('Removed 1 older version');
  expect(await storedTexts()).toEqual(['Bikes go free. A ticket is £5.']);
  expect((await listQuestions()).map(([, { isGoldInDoubt }]) => isGoldInDoubt)).toEqual([undefined, true]);
});

it('two files of one name that come together both stay', async () => {
  await add('North.', 'South.');
  expect(await storedTexts()).toEqual(['North.', 'South.']);
});

it('a newer table takes the place of the documents from the older', async () => {
  const columns = { documents: 'text', question: '', reference: '', gold: '' };
  for (const rows of ['North.\nSouth.\nWest.', 'South.\nEast.'])
    await labFiles.addTable({ file: new File([`text\n${rows}\n`], 'stops.csv'), columns });
  expect(await storedTexts()).toEqual(['East.', 'South.']);
});
