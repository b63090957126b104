// What exports keep beside, inside or above their rows.
import { describe, expect, it } from 'vitest';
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
