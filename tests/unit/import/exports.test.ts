// What exports keep beside, inside or above their rows.
import { describe, expect, it } from 'vitest';
import { checkListLength } from '../../../src/import/files/list-length';
import { readTable } from '../../../src/import/files/read-table';
import { interpret } from '../../../src/import/interpret';
import { wordCount } from '../../../src/import/traces/prompt';
import { read } from '../../support/reading';

const [question, answer] = ['When does the ferry leave?', 'The ferry leaves at nine.'];
const PASSAGE = 'The ferry to Orsay leaves at nine every morning.';
const ROW = { question, answer, contexts: [PASSAGE] };
const readJson = (value) => read(JSON.stringify(value));
const chat = (reply) => [
  { role: 'user', content: question },
  { role: 'assistant', content: answer, ...reply },
];
const gemini = (role, text) => ({ role, parts: [{ text }] });

describe('Open WebUI', () => {
  const card = (attributes, body = '') => `<details ${attributes}>\n<summary>Done</summary>\n${body}\n</details>\n`;
  const CALL = 'type="tool_calls" done="true" id="c" name="times" arguments="{&#34;to&#x22;: &quot;Orsay&quot;}"';

  it.each([card(`${CALL} result="&quot;${PASSAGE}&quot;"`), card(CALL, PASSAGE)])(
    'has its cards taken out of the answer: %j',
    async (call) => {
      const content = card('type="reasoning" done="true"', '> Perhaps at ten.') + call + answer;
      const { samples } = await readJson([{ chat: { params: { system: 'Be brief.' }, messages: chat({ content }) } }]);
      expect(samples).toMatchObject([
        {
          ...ROW,
          history: [{ role: 'system', content: 'Be brief.' }],
          tool_calls: [{ name: 'times', arguments: { to: 'Orsay' }, result: PASSAGE }],
        },
      ]);
    },
  );

  it('keeps the HTML that the model wrote', async () => {
    const own = '<details><summary>More</summary>At nine.</details>';
    const { samples } = await readJson({ messages: chat({ content: card('type="reasoning"') + own }) });
    expect(samples[0].answer).toBe(own);
  });
});

describe('documents beside an answer', () => {
  const groundingMetadata = { groundingChunks: [{ retrievedContext: { uri: 'gs://times', text: PASSAGE } }] };

  it.each([
    { messages: chat({ knowledge_hits: [{ text: PASSAGE }] }) },
    { messages: chat({ metadata: { retriever_resources: [{ content: PASSAGE, score: 0.8 }] } }) },
    { messages: chat({}), documents: [{ title: 'Times', text: PASSAGE }] },
    { messages: chat({ groundingMetadata }) },
    {
      contents: [gemini('user', question)],
      response: { candidates: [{ content: gemini('model', answer), groundingMetadata }] },
    },
  ])('are its passages in %j', async (record) => {
    expect((await readJson(record)).samples).toMatchObject([ROW]);
  });

  it('are named where their key does not say what they are, and gold ones are no source', async () => {
    const reply = { cards: [{ text: PASSAGE }], gold_passages: [{ text: PASSAGE }] };
    const { samples, notes } = await readJson({ messages: chat(reply) });
    expect([samples[0].contexts, notes.join()]).toEqual([undefined, expect.stringContaining('cards (1)')]);
  });
});

it('makes no row of a piece of a streamed reply', async () => {
  const events = [
    { author: 'user', content: gemini('user', question) },
    { author: 'desk', partial: true, content: gemini('model', 'The ferry') },
    { author: 'desk', content: gemini('model', answer) },
  ];
  const { samples, notes } = await readJson({ id: 's', events });
  expect([samples, notes.join()]).toMatchObject([[{ question, answer }], expect.stringContaining('streamed')]);
});

it('keeps a short fact that a prompt sets among its passages', async () => {
  const input = [{ role: 'user', content: `Context:\n${PASSAGE}\nDogs travel for free.\nQuestion: ${question}` }];
  const observations = [
    { id: 'r', type: 'RETRIEVER', output: [PASSAGE] },
    { id: 'g', type: 'GENERATION', input, output: answer },
  ];
  const { samples } = await readJson([{ id: 't', input: question, output: answer, observations }]);
  expect(samples).toMatchObject([{ ...ROW, history: [{ content: expect.stringContaining('Dogs travel for free') }] }]);
});

it('counts words, whatever stands between them', () => {
  expect(['', ' - ', 'a', 'a b', "it's  9:30, Zoë\n"].map(wordCount)).toEqual([0, 0, 1, 2, 5]);
});

it('does not say that promptfoo’s reference was left out where a variable holds it', async () => {
  const vars = { query: question, ground_truth: 'nine' };
  const testCase = { vars, assert: [{ type: 'equals', value: '{{ ground_truth | trim }}' }] };
  const { samples, notes } = await readJson([{ promptIdx: 0, vars, testCase, response: { output: answer } }]);
  expect([samples[0].reference, notes]).toEqual([['nine'], []]);
});

describe('a table', () => {
  it('has no row for its units', async () => {
    const { samples, notes } = await read(`question,answer,wait,cost\n,,ms,(EUR)\n${question},${answer},120,2\n`);
    expect([samples, notes]).toMatchObject([[{ id: '1', question }], [expect.stringContaining('units')]]);
    expect((await read(`question,answer,team\n,,north\n${question},${answer},south\n`)).samples).toHaveLength(2);
  });

  it.each([
    ['Reset my password\nWhere is my order, and when will it come?\nDo you ship to Oslo?\n', 3],
    ['Customer questions\nWhere is my order?\nDo you ship to Oslo?\n', 2],
    ['capital of France,Paris\ncapital of Spain,Madrid\ncapital of Peru,Lima\n', 3],
  ])('has all the rows of %j', async (text, count) => {
    expect((await read(text)).samples).toHaveLength(count);
  });

  it('may be a JSON list of questions', async () => {
    const file = new Blob([JSON.stringify([question, 'Where, and when?'])]);
    const { samples } = interpret(await readTable(file, 'questions.json'));
    expect(samples.map((sample) => sample.question)).toEqual([question, 'Where, and when?']);
  });

  it('is refused for its length before the rest of a JSON list is parsed', async () => {
    await expect(read(`[${'{"answer":"a\\"]"},'.repeat(200_100)} broken`)).rejects.toThrow('200,000 rows');
    expect((await readJson([{ answer: '{,'.repeat(200_100) }])).samples).toHaveLength(1);
  });
});

describe('too many rows are refused before the rest is parsed', () => {
  const many = (item) => `${item},`.repeat(200_100);
  const page = `{"data":[${'{"answer":"a"},'.repeat(999)}{"answer":"a"}],"has_more":true}\n`;

  it.each([
    ['a wrapper', `{"note":"[, \\"","result":{"data":[${many('{"answer":"a"}')} broken`, 'under "result.data"'],
    ['a column', `{"answer":[${many('"a"')} broken`, 'under "answer"'],
    ['an indexed column', `{"answer":{${many('"0":"a"')} broken`, 'under "answer"'],
    ['pages', `${page.repeat(201)}${'['.repeat(99)}`, '200,000 rows'],
  ])('in %s', (_, text, message) => expect(read(text)).rejects.toThrow(message));

  it('but not for a list inside a row, nor for one that is not the chosen list', () => {
    const inRow = `{"data":[{"answer":"a","marks":[${many('{}')}{}]}]}`;
    expect(() => checkListLength(inRow)).not.toThrow();
    const beside = `{"corpus":[${many('{}')}{}],"data":[{"answer":"a"}]}`;
    expect(() => checkListLength(beside, 'data')).not.toThrow();
    expect(() => checkListLength(beside, 'Corpus')).toThrow('under "corpus"');
  });
});

describe('a chat is found', () => {
  it.each([
    ['blocks', 'block_type'],
    ['pieces', 'type'],
  ])('with its parts under "%s"', async (key, type) => {
    const messages = chat().map(({ role, content }) => ({
      role,
      more: {},
      [key]: [{ [type]: 'text', text: content }],
    }));
    expect((await readJson({ store: { first: messages } })).samples).toMatchObject([{ question, answer }]);
  });

  it('among other events, which are named, and as pairs of a question and its answer', async () => {
    const step = { event: 'action', name: 'listen' };
    const events = [step, { event: 'user', text: question }, step, { event: 'bot', text: answer }, step];
    expect(await readJson({ events })).toMatchObject({
      samples: [{ question, answer }],
      notes: [expect.stringContaining('event (3)')],
    });
    expect((await readJson({ history: [[question, answer]] })).samples).toMatchObject([{ question, answer }]);
  });

  it('with a picture among its files, and its row is unchecked', async () => {
    const [asked, reply] = chat();
    const { samples } = await readJson({ messages: [{ ...asked, files: [{ file_name: 'times.png' }] }, reply] });
    expect(samples).toMatchObject([{ unread_sources: ['attachment'] }]);
  });

  it('in one text with its speakers, unless that stands beside an answer', async () => {
    const log = `Customer: ${question}\nAgent: ${answer}\nNote: it is small.\nCustomer: Thanks\nAgent: Goodbye`;
    expect((await readJson([{ log }])).samples).toMatchObject([
      { question, answer: `${answer}\nNote: it is small.` },
      { question: 'Thanks', answer: 'Goodbye' },
    ]);
    expect((await readJson([{ log, answer: 'A summary.' }])).samples).toMatchObject([{ answer: 'A summary.' }]);
  });
});

describe('the names of documents are not their text', () => {
  it.each(['Ferry times 2026.pdf', 'times.md (page 3), Price list.docx', ['https://example.invalid/a', 'b.txt']])(
    'as in %j',
    async (sources) => {
      for (const file of [[{ question, answer, sources }], { messages: chat({ sources }) }]) {
        const [{ contexts, unread_sources }] = (await readJson(file)).samples;
        expect([contexts, unread_sources]).toEqual([undefined, ['documents without their text']]);
      }
    },
  );

  it('but a passage may name a file, and gold passages may be names too', async () => {
    const sources = [PASSAGE, 'The fares are in fares.pdf'];
    expect((await readJson({ messages: chat({ sources }) })).samples[0].contexts).toEqual(sources);
    const rows = [
      { answer, contexts: ['times.pdf, page 3: It leaves at nine.'] },
      { answer, contexts: ['times.pdf'], reference_contexts: ['times.pdf'] },
    ];
    expect((await readJson(rows)).samples).toMatchObject(rows);
  });
});

it('takes no count for a field, and finds a call’s arguments under any such name', async () => {
  const row = { ...ROW, used: { question: 7, answer: 9 }, tool_calls: [{ tool: 'times', request: { to: 'Orsay' } }] };
  expect(await readJson([row])).toMatchObject({
    questions: [],
    samples: [{ ...ROW, tool_calls: [{ name: 'times', arguments: { to: 'Orsay' } }] }],
  });
});
