// What is guessed of a file's layout and columns, and how the user overrules it.
import { describe, expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/universal';
import { range } from '../../../src/core/lists';
import { fixture, read } from '../../support/reading';

describe('columns with unknown names', () => {
  it.each([
    ['category-cell.csv', 15, ['Customer wrote', 'Bot said', 'KB snippets']],
    ['grade-cell.csv', 15, ['Customer wrote', 'Bot said', 'KB snippets']],
    ['one-comma.tsv', 2, ['Asked', 'Said', 'Found']],
  ])('in %s are guessed from their cells, to confirm', async (file, rows, [question, answer, contexts]) => {
    const mapping = { question: [question], answer: [answer], contexts: [contexts] };
    expect(await read(fixture(file))).toMatchObject({ mapping, questions: [{ about: 'guess' }] });
    const confirmed = await read(fixture(file), { mapping });
    expect([confirmed.questions, confirmed.samples.length]).toEqual([[], rows]);
  });

  it('are no answers if they hold labels', async () => {
    expect((await read([{ question: 'Why?', answerability: 'ANSWERABLE' }])).mapping.answer).toBeUndefined();
  });
});

it.each([
  'pregunta,respuesta_esperada,respuesta_recibida',
  'pertanyaan,jawaban_benar,jawaban_sistem',
  'Question,Réponse attendue,Reponse',
  'Frage,Erwartete Antwort,KI-Antwort',
  'Вопрос,Эталонный ответ,Ответ',
  'Câu hỏi,Câu trả lời đúng,Câu trả lời',
  'Soru,Beklenen cevap,Model cevabı',
  '質問,正解,回答',
])('knows the header %s', async (header) => {
  expect((await read(`${header}\nq,r,a\n`)).samples).toEqual([
    { id: '1', question: 'q', reference: ['r'], answer: 'a', extra: {} },
  ]);
});

it('takes the separator, the header row and the list that the user sets', async () => {
  expect(
    (await read('x:y\nquestion:answer\nA, b?:C, d.\n', {}, { delimiter: ':', headerRow: 2 })).samples[0].answer,
  ).toBe('C, d.');
  const lists = { first: [{ question: 'A?', answer: 'B.' }], more: { second: [{ question: 'C?', answer: 'D.' }] } };
  expect((await read(lists, {}, { list: 'more.second' })).samples[0].answer).toBe('D.');
  await expect(read(lists, {}, { list: 'third' })).rejects.toThrow('first, more.second');
});

it('reads the sheet that has data, and names one that has none', async () => {
  expect((await read(fixture('first-sheet-unfilled.xlsx'))).samples).toHaveLength(5);
  await expect(read(fixture('first-sheet-unfilled.xlsx'), {}, { sheet: 'Jan' })).rejects.toThrow('"Jan" has no rows');
  const data = [['Asked', 'Said'], ...range(9).map((row) => [`Is ${row} odd?`, `Maybe ${row} is.`])];
  const book = await writeWorkbook([
    {
      sheet: 'Notes',
      data: [
        ['By', 'On'],
        ['Us', 'Monday'],
      ],
    },
    { sheet: 'Data', data },
  ]).toBlob();
  expect((await read(book)).samples).toHaveLength(9);
});

it('refuses a far cell and a deep list by their limits', async () => {
  await expect(read(fixture('one-far-cell.xlsx'))).rejects.toThrow('XFD1048576');
  expect((await read(fixture('deep-list-cell.csv'))).faults.join()).toContain('64 levels');
});

it('unwraps a reference, and takes promptfoo’s grade off an answer', async () => {
  expect((await read(fixture('langfuse-dataset-wrapped-cells.csv'))).samples[0].reference).toEqual(['41 metres']);
  const graded = 'question,[local] p1\nWhy?,"[FAIL] (0.00) So.\n\nFail Reason: Too short"\nHow?,[PASS] Thus.\n';
  expect((await read(graded)).samples.map(({ answer }) => answer)).toEqual(['So.', 'Thus.']);
});

it('reads a set of questions and references, and says that it has no answers', async () => {
  expect(await read(fixture('llamaindex-dataset.json'))).toMatchObject({
    questions: [],
    notes: [expect.stringContaining('no answers')],
  });
});

it('refuses one column as both answer and reference', async () => {
  expect((await read('a,b\nx,y\n', { mapping: { answer: ['a'], reference: ['a'] } })).questions).toMatchObject([
    { about: 'clash' },
  ]);
});

describe('a split is offered, and not made unasked', () => {
  it.each([' | ', '||', '###'])('at %j', async (separator) => {
    const rows = [{ answer: 'A.', context: `One.${separator}Two.` }];
    expect(await read(rows)).toMatchObject({ splitHint: { separator }, samples: [{ contexts: [rows[0].context] }] });
    expect((await read(rows, { separator })).samples[0].contexts).toEqual(['One.', 'Two.']);
  });

  it('at what parted an earlier file', async () => {
    const { splitHint, samples } = await read([{ answer: 'A.', context: 'One; two.' }], { offeredSeparator: ';' });
    expect([splitHint.separator, samples[0].contexts]).toEqual([';', ['One; two.']]);
  });

  it('at the spaces between ids', async () => {
    const rows = [{ context_ids: 'd1 d2', gold_ids: 'd2', context: 'One two.' }];
    expect((await read(rows)).splitHint).toMatchObject({ choice: 'idSeparator', separator: ' ' });
    expect((await read(rows, { idSeparator: ' ' })).samples[0]).toMatchObject({
      context_ids: ['d1', 'd2'],
      contexts: ['One two.'],
    });
  });
});
