import { randomBytes } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { zipSync } from 'fflate';
import { describe, expect, it } from 'vitest';
import writeWorkbook from 'write-excel-file/universal';
import { readTable } from '../../../src/import/files/read-table';
import { read } from '../../support/reading';

const [q, a, r, c] = ['Why?', 'Because, it said.', 'So.', ['One, two.', 'Three | four.']];
const ROW = { question: q, answer: a, contexts: c, reference: [r] };
const texts = c.map((text) => ({ text }));
const listCell = `"['${c[0]}', '${c[1]}']"`;

describe('layouts', () => {
  it.each(
    Object.entries({
      'Ragas 0.1': [{ question: q, answer: a, contexts: c, ground_truths: [r] }],
      'Ragas 0.2': [{ user_input: q, response: a, retrieved_contexts: c, reference: r }],
      'DeepEval data set': [
        { input: q, actual_output: a, retrieval_context: c, expected_output: r, context: ['Gold.'] },
      ],
      'DeepEval run': {
        testRunData: { testCases: [{ input: q, actualOutput: a, retrievalContext: c, expectedOutput: r }] },
      },
      Haystack: { questions: [q], predicted_answers: [a], contexts: [c], ground_truth_answers: [r] },
      Azure: [{ 'inputs.query': q, 'inputs.response': a, 'inputs.context': c, 'inputs.ground_truth': r }],
      RAGChecker: { results: [{ query: q, response: a, retrieved_context: texts, gt_answer: r }] },
      LangSmith: [{ inputs: { question: q }, outputs: { answer: a, contexts: c }, reference: { answer: r } }],
      Phoenix: [{ input: q, output: a, documents: JSON.stringify(c), reference_output: r }],
      Bedrock: {
        conversationTurns: [
          {
            prompt: { content: [{ text: q }] },
            referenceResponses: [{ content: [{ text: r }] }],
            output: { text: a, retrievedPassages: { retrievalResults: texts.map((content) => ({ content })) } },
          },
        ],
      },
      promptfoo: { results: { results: [{ vars: { query: q, context: c, expected: r }, response: { output: a } }] } },
      'pandas by column': { question: { 0: q }, answer: { 0: a }, contexts: { 0: c }, reference: { 0: r } },
      'pandas split': { columns: ['question', 'answer', 'contexts', 'reference'], data: [[q, a, c, r]] },
      'pandas CSV': `,question,answer,contexts,reference\n0,${q},"${a}",${listCell},${r}\n`,
      'a bare NaN': `{"question":"${q}","answer":"${a}","contexts":${JSON.stringify(c)},"reference":"${r}","score":NaN}\n`,
      'numbered columns': `QUESTION;Answer;Context 2;Context 1;Expected  answer\n${q};${a};${c[1]};${c[0]};${r}\n`,
      'a title, a BOM and blank rows': `\ufeffAudit, March\r\n\r\n问题\t回答\t上下文\t标准答案\r\n\t\t\t\r\n${q}\t${a}\t${listCell}\t${r}\r\n\r\n`,
      'a row for each passage': `id;질문;답변;문맥;정답\n1;${q};${a};${c[0]};${r}\n1;${q};${a};${c[1]};${r}\n`,
      'merged cells': `question;answer;context;reference\n${q};${a};${c[0]};${r}\n;;${c[1]};\n`,
      'passages with scores': [{ ...ROW, contexts: c.map((text) => [text, 0.8]) }],
      'passages by id': [{ ...ROW, contexts: { d1: c[0], 'guide.pdf': c[1] } }],
      'printed Haystack documents': [
        {
          ...ROW,
          contexts: `[Document(id=a1, content: '${c[0]}', meta: {'n': 1}), Document(id=b2, content: '${c[1]}')]`,
        },
      ],
      'fenced CSV': ['```csv', 'question;answer;contexts;reference', `${q};${a};${listCell};${r}`, '```', ''].join(
        '\r\n',
      ),
      'fenced JSON': ['```json', JSON.stringify([ROW], null, 2), '```'].join('\n'),
      Parquet: readFileSync(new URL('../../fixtures/answers.parquet', import.meta.url)),
    }),
  )('reads %s', async (_, content) => {
    expect(await read(content)).toMatchObject({ samples: [{ id: '1', ...ROW }], questions: [], faults: [] });
  });

  it('keeps columns that are named like the parts of an object', async () => {
    const { samples } = await read('answer,__proto__,constructor\nYes,one,two\n');
    expect(Object.entries(samples[0].extra)).toEqual([
      ['__proto__', 'one'],
      ['constructor', 'two'],
    ]);
  });

  it('finds the sheet that holds the answers', async () => {
    const sheets = [
      { sheet: 'Notes', data: [['Read me']] },
      { sheet: 'Run', data: [['Title'], [], ['Question', 'Answer', 'Day'], [q, 42, 'Mon']] },
    ];
    expect((await read(await writeWorkbook(sheets).toBlob())).samples).toEqual([
      { id: '1', question: q, answer: '42', extra: { Day: 'Mon' } },
    ]);
  });

  it('reads a workbook’s numbers as they are shown, where the format adds meaning', async () => {
    const cells = [
      [0.15, '0%', '15%'],
      [0.0045, '0.00%', '0.45%'],
      [1200, '"$"#,##0', '$1,200'],
      [19.99, '"$"#,##0', '$19.99'],
      [0.0475, '0%', '4.75%'],
      [-500, '"$"#,##0;("$"#,##0)', '-$500'],
      [1234.5, '[$-409]#,##0.00', '1234.5'],
      [1250000, '0.0,,"M"', '1250000'],
      [45000.5, 'h:mm', '2023-03-15T12:00:00'],
      [5, '0 "mg"', '5 mg'],
      [501, '00000', '00501'],
      [1 / 3, 'h:mm AM/PM', '8:00 AM'],
      [3.14159, '0.0', '3.14159'],
      [45000, 'dd/mm/yyyy', '2023-03-15'],
    ];
    const rows = cells.map(([value, format]) => [q, { value, format }, { value: 0.5, format: '0%' }]);
    const sheets = [
      { sheet: 'Notes', data: [['Read me', { value: 1, format: '0%' }]] },
      { sheet: 'Q&A', data: [['Title'], [], ['Question', 'Answer', 'Score'], ...rows] },
    ];
    const { samples } = await read(await writeWorkbook(sheets).toBlob());
    expect(samples.map(({ answer }) => answer)).toEqual(cells.map((cell) => cell[2]));
    expect(samples[0].extra).toEqual({ Score: 0.5 });
  });

  it.each([
    ['d1, d2;d3', ['d1', 'd2', 'd3']],
    ['12.0', ['12']],
    ['4.2', ['4.2']],
    ['Terms, second edition.pdf', ['Terms, second edition.pdf']],
  ])('reads the ids in %j', async (gold_ids, ids) => {
    expect((await read([{ answer: a, gold_ids }])).samples[0].reference_context_ids).toEqual(ids);
  });

  it('names passages by their files, unless gold ids would be matched against them', async () => {
    const contexts = [
      { page_content: 'One.', metadata: { source: 'docs/a.pdf' } },
      { text: 'Two.', source: 'b.pdf' },
    ];
    const { samples } = await read([
      { answer: a, contexts },
      { answer: a, contexts, gold_ids: ['7'] },
    ]);
    expect(samples.map(({ context_ids }) => context_ids)).toEqual([['docs/a.pdf', 'b.pdf'], undefined]);
  });

  it('keeps an object with named parts as one passage', async () => {
    const { samples } = await read([{ answer: a, contexts: { title: 'Fees', body: 'None.' } }]);
    expect(samples[0].contexts).toEqual(['title: Fees\nbody: None.']);
  });

  it('keeps the keys and numbers that mean something', async () => {
    const { samples } = await read([
      { answer: a, contexts: { Q1: '$4M', Q2: '$9M' } },
      { answer: a, contexts: [['Price of Pro', 49.99]] },
    ]);
    expect(samples.map(({ contexts }) => contexts)).toEqual([['Q1: $4M\nQ2: $9M'], ['Price of Pro', '49.99']]);
  });

  it.each(['2.0', 'Paris,_Texas'])('keeps the gold id %j, which was retrieved as it stands', async (id) => {
    const { samples } = await read([{ answer: a, retrieved_ids: [id], gold_ids: id }]);
    expect(samples[0].reference_context_ids).toEqual([id]);
  });

  it('warns of documents that Haystack cut in printing', async () => {
    const { notes } = await read([
      { answer: a, contexts: `[Document(id=a, content: '${"it's ".repeat(20)}...', score: 0.5)]` },
    ]);
    expect(notes).toEqual([expect.stringMatching(/cut to 100 characters.*row 1/)]);
  });

  it('spells out a structured answer', async () => {
    expect((await read([{ question: q, answer: { dose: '5 mg', times: [8, 20] } }])).samples[0].answer).toBe(
      'dose: 5 mg\ntimes: 8, 20',
    );
  });
});

describe('where two readings are possible, the user chooses', () => {
  it.each([
    ['question,answer,response\nq,a,b\n', { mapping: { answer: ['response'] } }, { answer: 'b' }],
    [
      'Question,Answer,Chatbot reply\nq,a,It is b.\n',
      { mapping: { answer: ['Chatbot reply'] } },
      { answer: 'It is b.' },
    ],
    [[{ query: 'q', answer: 'a', result: 'It is b.' }], { mapping: { answer: ['answer'] } }, { answer: 'a' }],
    ['input,actual_output,retrieval_context\nq,a,one|two\n', { separator: '|' }, { contexts: ['one', 'two'] }],
    ['question,answer,context\nq,a,one\nq,a,two\n', { joinRows: true }, { contexts: ['one', 'two'] }],
    [
      [{ inputs: { question: 'q' }, outputs: { answer: 'a' } }],
      { mapping: { answer: ['outputs.answer'] } },
      { answer: 'a' },
    ],
  ])('%j', async (content, choices, fields) => {
    expect((await read(content)).questions).toHaveLength(1);
    expect(await read(content, choices)).toMatchObject({ questions: [], samples: [fields] });
  });

  it('a system’s answer and passages, where two stand side by side', async () => {
    const content = ',Old,,New,\nQuestion,Answer,Context,Answer,Context\nq,a,one,b,two\n';
    expect((await read(content)).questions.map(({ target }) => target)).toEqual(['answer', 'contexts']);
    expect((await read(content, { mapping: { answer: ['Answer (2)'] } })).questions).toHaveLength(1);
    expect(await read(content, { mapping: { answer: ['Answer (2)'], contexts: ['Context (2)'] } })).toMatchObject({
      questions: [],
      samples: [{ answer: 'b', contexts: ['two'] }],
    });
  });

  it.each([
    'question,answer,output\nq,a,pass\n',
    'question,answer,output\nq,a,not right\nr,b,not right\n',
    'question,answer,result\nq,a,Missed the fee\n',
    'question,answer,raw_llm_output\nq,a,Answer: a\n',
    'question,answer,model_output\nq,It is a.,It is a.\n',
    'question,answer,reference,output\nq,a,r,It is b.\n',
    'question,answer,reviewer answer notes\nq,a,It is b.\n',
    'question,answer,answer,context,context\nq,a,a,one,two\n',
  ])('nothing in %j', async (content) => {
    expect(await read(content)).toMatchObject({ questions: [], mapping: { answer: ['answer'] } });
  });

  it.each([
    ['one\n---\ntwo --- three', ['one', 'two --- three']],
    ['[1] one\n[2] two', ['[1] one', '[2] two']],
  ])('the passages joined in %j', async (context, contexts) => {
    const { splitHint, samples } = await read([{ answer: a, context }]);
    expect(samples[0].contexts).toEqual([context]);
    expect((await read([{ answer: a, context }], { separator: splitHint.separator })).samples[0].contexts).toEqual(
      contexts,
    );
  });

  it('passages joined by blank lines, which stay whole until then', async () => {
    const rows = (...cells) => cells.map((context, index) => ({ question: `q${index}`, answer: 'a', context }));
    const joined = rows('one\n\ntwo', 'three\r\n\r\nfour', 'five');
    expect(await read(joined)).toMatchObject({
      questions: [],
      splitHint: { message: expect.stringContaining('"context"'), separator: '\n\n' },
      samples: [{ contexts: ['one\n\ntwo'] }, {}, {}],
    });
    expect(await read(joined, { separator: '\n\n' })).toMatchObject({
      splitHint: undefined,
      samples: [{ contexts: ['one', 'two'] }, { contexts: ['three', 'four'] }, { contexts: ['five'] }],
    });
    expect((await read(joined, { separator: '' })).splitHint).toBeUndefined();
    for (const other of [rows(['one\n\ntwo']), rows('one\n\ntwo', 'three', 'four'), rows(undefined)])
      expect((await read(other)).splitHint).toBeUndefined();
  });

  it('an encoding', async () => {
    const latin = Buffer.from('question,answer\nq,café\n', 'latin1');
    await expect(read(latin)).rejects.toThrow(/Line 2 is not UTF-8/);
    expect((await read(latin, {}, { encoding: 'windows-1252' })).samples[0].answer).toBe('café');
  });
});

describe('bad input', () => {
  it.each([
    ['', /empty/],
    ['question,answer\n', /no rows/],
    [Buffer.from([0x89, 0x50, 0x4e, 0x47, 0, 0xff]), /binary/],
    ['[{"question": "q",\n"answer": "cut', /line 2 it ends too soon/],
    [Buffer.from('PK\x03\x04cut'), /not a whole xlsx/],
    [Buffer.from('PAR1cut'), /Parquet file cannot be read/],
  ])('%j is refused with its cause', async (content, message) => {
    await expect(read(content)).rejects.toThrow(message);
  });

  it('with no answers names the columns', async () => {
    expect((await read('question,answer_relevancy\nq,0.9\n')).questions[0].message).toBe(
      'No column holds answers. The columns are: question, answer_relevancy.',
    );
  });

  it.each([
    ['question,answer\n"two\nlines",a\nq,one,too many\nq,b\n', /^Line 4 has 3 cells/],
    ['question,answer\nq,a\nq,b\nq,"cut', /^Line 4 opens a quote/],
    ['{"answer":"a"}\n{"answer":\n{"answer":"b"}\n', /^Line 2 is not valid JSON/],
  ])('in one row names its line, and the others go on', async (content, message) => {
    expect(await read(content)).toMatchObject({ faults: [expect.stringMatching(message)], samples: { length: 2 } });
  });

  it('whose quote runs over many lines names them all', async () => {
    expect((await read('question,answer\nq,a\nq,"open\nq,b\nq,c\n')).faults).toEqual([
      expect.stringMatching(/^Line 3 .* up to line 5/),
    ]);
  });

  it.each(['\t', ','])('is not a cell that only begins with a quotation (%j)', async (separator) => {
    const lines = ['question;answer', 'q;"Hamlet" is a play', '"two\n""lines"" here";plain', '"Emma" or "Kim"?;b'];
    const { faults, samples } = await read(lines.join('\n').replaceAll(';', separator));
    expect(faults).toEqual([]);
    expect(samples).toMatchObject([
      { answer: '"Hamlet" is a play' },
      { question: 'two\n"lines" here' },
      { question: '"Emma" or "Kim"?' },
    ]);
  });

  it.each([
    `answer,contexts\na,"['x', '', 'z']"\nb,"['x', None]"\n`,
    'answer,Context 1,Context 2,Context 3\na,x,,z\nb,x,,\n',
  ])('with a blank passage before others is flagged', async (content) => {
    expect((await read(content)).notes).toEqual([expect.stringMatching(/blank passage.*: line 2\.$/)]);
  });

  it('that is empty, repeated or shortened is flagged and kept', async () => {
    const { notes, samples } = await read(`question,answer,contexts\nq,a,[]\nq,a,[]\nr,,"['a' ... 'z']"\n`);
    expect(notes).toEqual([
      expect.stringMatching(/Empty answer.*line 4/),
      expect.stringMatching(/Duplicate.*line 3/),
      expect.stringMatching(/NumPy.*line 4/),
    ]);
    expect(samples).toHaveLength(3);
  });
});

describe('limits', () => {
  it('refuses a large file without reading it', async () => {
    await expect(readTable({ size: 201e6 }, 'big.csv')).rejects.toThrow(/limit is 200 MB/);
  });

  it.each([
    ['200,000 rows', `question,answer\n${'q,a\n'.repeat(200_001)}`],
    ['1 MB', `question,answer\nq,${'a'.repeat(1e6 + 1)}\n`],
    ['64 levels', `[{"answer":${'['.repeat(70)}${']'.repeat(70)}}]`],
  ])('refuses more than %s', async (limit, content) => {
    await expect(read(content)).rejects.toThrow(limit);
  });

  it('refuses a sheet with too many rows before the workbook is read', async () => {
    const cells = Array.from({ length: 200_100 }, (_, row) => `<c r="A${row + 1}"><v>1</v></c>`).join('');
    await expect(read(zipSync({ 'xl/worksheets/sheet1.xml': Buffer.from(cells) }, { level: 0 }))).rejects.toThrow(
      '200,000 rows',
    );
  });

  it('refuses a zip bomb by its index', async () => {
    const zip = Buffer.from(zipSync({ 'xl/workbook.xml': randomBytes(2e6) }));
    zip.writeUInt32LE(2e9, zip.lastIndexOf('PK\x01\x02') + 24);
    await expect(read(zip)).rejects.toThrow(/more than 1 GB/);
  });
});
