// The sources of a trace's answer are what the model call that wrote it was shown.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { groundsOf } from '../../../src/metrics/shared/sources';
import { called, user } from '../../support/logs';
import { jsonLines } from '../../support/processes';
import { fixture, read } from '../../support/reading';

const [question, answer] = ['When does the ferry leave?', 'The ferry leaves at nine.'];
const [NINE, NOON, FARES] = [
  'The ferry to Orsay leaves at nine every morning.',
  'Winter sailings leave at noon.',
  'Tickets cost €4.\nChildren ride free.',
];
const VANS = { question: 'How many vans are free?', answer: 'Three vans are free.' };
const COUNTED = { ...VANS, contexts: ['Free vans: 3'], tool_calls: [{ name: 'count_vans', result: 'Free vans: 3' }] };

const traceOf = (steps, id = 't', more = {}) => ({
  trace: { id, input: question, output: answer, ...more },
  observations: steps.map((step, index) => ({ id: `${id}${index}`, ...step })),
});
const search = (output, more = {}) => ({ type: 'RETRIEVER', input: question, output, ...more });
const generation = (input, output = answer) => ({ type: 'GENERATION', input, output });
const filledIn = (text) => [user(`${text}\n\n${question}`)];
const rowOf = async (...steps) => (await read(traceOf(steps))).samples[0];

it.each(
  Object.entries({
    'logs/adk-spans.json': COUNTED,
    'logs/langsmith-halves.jsonl': COUNTED,
    'logs/langfuse-labelled-tool.json': COUNTED,
    'logs/langfuse-tool-definition.json': COUNTED,
    'logs/langfuse-with-critic.json': { ...VANS, history: [{ content: expect.stringContaining('three free vans') }] },
    'logs/mlflow-traces.csv': { ...VANS, contexts: ['Vans are booked at the desk.'] },
    'logs/retriever-printed-documents.json': {
      contexts: ['The depot has three free vans.\nTwo more are in repair.', 'Vans are booked at the desk.'],
    },
    'logs/openinference-reranker.json': { contexts: [NINE] },
    'logs/otel-retrieval-ids-only.json': { question, contexts: [NINE] },
    'logs/otel-blob-part.json': { question, unread_sources: ['image'] },
    'tool-written/mlflow-trace.json': { question, answer, contexts: [NINE], reference: ['At nine.'] },
    'tool-written/mlflow-traces.csv': { question, answer, contexts: [NINE], tool_calls: [{ name: 'seats' }] },
    'tool-written/langchain-openinference.json': { question, answer, contexts: [NINE, FARES] },
    'tool-written/langchain-langsmith.jsonl': { question, contexts: [NINE, FARES], context_ids: ['n2.md', 'n1.md'] },
  }),
)('reads %s', async (file, row) => {
  expect(await read(fixture(file))).toMatchObject({ samples: [row], questions: [], faults: [] });
});

it('reads spans as a console prints them', async () => {
  expect((await read(fixture('logs/console-exporter.jsonl'))).samples).toMatchObject([VANS, VANS]);
});

describe('with the prompt on record', () => {
  it.each([
    (texts) => texts.map((text, index) => `[${index + 1}] ${text}`).join('\n'),
    (texts) => JSON.stringify(texts).replace('€', '\\u20ac'),
  ])('a passage in the system prompt is a source once (%#)', async (write) => {
    const content = `Parking costs -5%. ${write([NINE, FARES])}\nBe brief.`;
    const row = await rowOf(search([NINE, FARES]), generation([{ role: 'system', content }, user(question)]));
    const grounds = groundsOf(row);
    expect(grounds.map(({ text }) => text.slice(0, 18))).toEqual(
      [NINE, FARES, 'Parking costs -5%.', 'Be brief.'].map((text) => text.slice(0, 18)),
    );
    for (const { text, at } of grounds.slice(2)) expect(content.slice(at.start, at.end)).toBe(text);
    expect(
      grounds
        .map(({ text }) => text)
        .join()
        .match(/Orsay|Children/g),
    ).toHaveLength(2);
  });

  it('the passages are those in it, in its order, however it writes them', async () => {
    const found = [NINE, NOON, FARES, 'Café Nord closes at 5.'];
    const writers = [
      (texts) => texts.join('\n\n'),
      (texts) => JSON.stringify(texts).replaceAll('é', '\\u00e9'),
      (texts) => texts.map((text, index) => `<source>[${index}] ${text.replace('\n', ' ')}</source>`).join(''),
    ];
    await fc.assert(
      fc.asyncProperty(
        fc.shuffledSubarray(found, { minLength: 1 }),
        fc.constantFrom(...writers),
        async (shown, write) => {
          expect(await rowOf(search(found), generation(filledIn(write(shown))))).toMatchObject({
            question,
            contexts: shown,
          });
        },
      ),
      { numRuns: 40 },
    );
  });

  it('a passage that it cuts short is cut as well, and the preview says so', async () => {
    const start = 'Dogs may come on board on weekdays if they are kept on a lead';
    const { samples, notes } = await read(
      traceOf([search([`${start} and pay half fare.`]), generation(filledIn(start))]),
    );
    expect(samples[0].contexts).toEqual([start]);
    expect(notes).toEqual([expect.stringContaining('was not shown')]);
  });

  it('what a template adds is a source, as a system prompt is', async () => {
    const profile = 'The customer has a season ticket that runs until the end of May.';
    expect(await rowOf(search([NINE]), generation(filledIn(`${profile}\n${NINE}`)))).toMatchObject({
      contexts: [NINE],
      history: [{ role: 'system', content: profile }],
    });
  });

  it('passages count in a message of their own, and beside the messages', async () => {
    const inputs = [[user(NINE), user(question)], { messages: [user(question)], documents: [{ text: NINE }] }];
    for (const input of inputs) expect((await rowOf(search([NOON, NINE]), generation(input))).contexts).toEqual([NINE]);
  });

  it('a call that it does not show is listed, and its result is no passage', async () => {
    const hidden = { type: 'TOOL', name: 'winter', output: NOON };
    expect(await rowOf(hidden, generation([user(question), ...called('timetable', {}, NINE)]))).toMatchObject({
      contexts: [NINE],
      tool_calls: [{ name: 'timetable' }, { name: 'winter', result: NOON }],
    });
  });

  it('an earlier turn’s passage is carried only if it is still there', async () => {
    const turn = (id, found, shown) => traceOf([search(found), generation(filledIn(shown))], id, { sessionId: 's' });
    const { samples } = await read([
      turn('a', [NOON], NOON),
      turn('b', [NINE], NINE),
      turn('c', [NINE], `${NINE} ${NOON}`),
    ]);
    expect(samples.map(({ contexts }) => contexts)).toEqual([[NOON], [NINE], [NINE, NOON]]);
  });

  it('it is the answering call’s, and not that of a call before or after', async () => {
    const row = await rowOf(
      generation([user('Reword this for a search.')], 'ferry times'),
      search([NINE, NOON]),
      generation(filledIn(NINE)),
      generation(filledIn(`Repeat this if it is polite: ${answer} ${NOON}`)),
    );
    expect(row.contexts).toEqual([NINE]);
  });
});

describe('without it', () => {
  it('the steps’ results stand in, also where the record was cut off', async () => {
    const cut = JSON.stringify(filledIn(`${NINE} ${NOON}`)).slice(0, 90);
    for (const input of [undefined, cut])
      expect((await rowOf(search([NINE, NOON]), generation(input))).contexts).toEqual([NINE, NOON]);
  });

  it('a reranker’s choice takes the place of what it was given', async () => {
    expect(
      (await rowOf(search([NOON, FARES, NINE]), { type: 'SPAN', name: 'rerank', output: [NINE, NOON] })).contexts,
    ).toEqual([NINE, NOON]);
  });

  it('a search that logs only ids leaves the row unchecked, and keeps the ids', async () => {
    const row = await rowOf(search([{ id: 'd7', score: 0.9 }]), generation(undefined));
    expect(row).toMatchObject({ context_ids: ['d7'], unread_sources: ['documents without their text'] });
    expect(row.contexts).toBeUndefined();
  });
});

it('names the steps that it does not understand', async () => {
  const { notes } = await read(
    traceOf([
      { type: 'SPAN', name: 'load_profile' },
      { type: 'EMBEDDING', name: 'embed' },
    ]),
  );
  expect(notes).toEqual([expect.stringMatching(/were not read: load_profile \(1\)\.$/)]);
});

it('says how many pages of an export are missing', async () => {
  const page = JSON.parse(fixture('logs/langfuse-page-1-of-40.json').toString());
  const second = { data: [{ ...page.data[0], id: 't2' }], meta: { ...page.meta, page: 2 } };
  expect((await read(page)).notes[0]).toContain('1 of 40 pages');
  const { samples, notes } = await read(jsonLines([page, second]));
  expect([samples.length, notes[0]]).toEqual([2, expect.stringContaining('2 of 40 pages')]);
  expect(samples[0].unread_sources).toEqual(['steps that are not in the file']);
});

it('keeps a Langfuse trace’s scores as columns', async () => {
  const scores = [
    { name: 'thumbs', value: 1 },
    { name: 'tone', value: 0, stringValue: 'curt' },
  ];
  const { samples } = await read(traceOf([], 't', { scores }));
  expect(samples[0].extra).toMatchObject({ score_thumbs: 1, score_tone: 'curt' });
});
