// Chat logs in the providers' and chat tools' own forms.
import { describe, expect, it } from 'vitest';
import { LOST_RESULT } from '../../../src/core/conversation';
import { assistant, called, user } from '../../support/logs';
import { jsonLines } from '../../support/processes';
import { fixture, read } from '../../support/reading';
import { resultsOn } from '../../support/scoring';

const [question, answer] = ['When does the ferry leave?', 'The ferry leaves at nine.'];
const PASSAGE = 'The ferry to Orsay leaves at nine every morning.';
const ROW = { question, answer, contexts: [PASSAGE] };
const VANS = { question: 'How many vans are free?', answer: 'Three vans are free.' };
const rowsOf = async (content) => (await read(content)).samples;
const byConversation = async (file) =>
  Object.fromEntries((await rowsOf(fixture(file))).map((row) => [row.conversation, row]));

describe('OpenAI Responses', () => {
  it('have the results of built-in tools as sources, and no reasoning in the answer', async () => {
    const rows = await byConversation('tool-written/openai-responses.jsonl');
    const tools = {
      'file search': 'file_search',
      'web search': 'web_search',
      code: 'code_interpreter',
      mcp: 'timetable',
    };
    for (const [id, name] of Object.entries(tools)) {
      expect(rows[id]).toMatchObject({ ...ROW, tool_calls: [{ name, result: PASSAGE }] });
      expect(rows[id].unread_sources).toBeUndefined();
    }
    for (const id of ['file search without results', 'web search without results'])
      expect(rows[id]).toMatchObject({ answer, unread_sources: [LOST_RESULT] });
  });

  it('lose no row, with or without a search', async () => {
    expect(await rowsOf(fixture('logs/responses-mixed.jsonl'))).toMatchObject([{ answer }, ROW, { answer }]);
    expect(await rowsOf(fixture('logs/responses-string-input.jsonl'))).toMatchObject([
      { ...ROW, context_ids: ['ferry.md'] },
      { answer: 'The boat leaves at nine.' },
    ]);
  });
});

describe('Anthropic’s blocks', () => {
  it('give passages, unless they are binary', async () => {
    const rows = await byConversation('tool-written/anthropic-messages.jsonl');
    for (const id of ['text document', 'content document', 'web fetch', 'code']) expect(rows[id]).toMatchObject(ROW);
    expect(rows.pdf).toMatchObject({ question, contexts: [], unread_sources: ['file'] });
    expect(rows['failed search'].tool_calls).toMatchObject([{ failed: true }]);
    expect(await rowsOf(fixture('logs/anthropic-search-result.jsonl'))).toMatchObject([ROW]);
  });

  it('of an encrypted search give what the answer quotes, and no title', async () => {
    const log = fixture('logs/anthropic-web-search.jsonl').toString();
    const [whole] = await rowsOf(log);
    expect([whole.contexts, whole.unread_sources]).toEqual([[PASSAGE], undefined]);
    const [cut] = await rowsOf(log.replace('every morning.', 'ev...'));
    expect(cut.unread_sources).toEqual(['encrypted search results']);
  });
});

it.each(['ai-sdk-ui-messages.json', 'ai-sdk-model-messages.json', 'ai-sdk-spans.jsonl'])('reads %s', async (file) => {
  const { samples, notes } = await read(fixture(`tool-written/${file}`));
  const tool_calls = [
    { name: 'timetable', arguments: { to: 'Orsay' }, result: PASSAGE },
    { name: 'seats', result: 'No service', failed: true },
  ];
  expect([samples, notes]).toMatchObject([[{ question, answer, contexts: [PASSAGE, 'No service'], tool_calls }], []]);
});

it.each(['pydantic-ai-messages.json', 'pydantic-ai-spans.json'])('reads %s', async (file) => {
  expect(await rowsOf(fixture(`tool-written/${file}`))).toMatchObject([
    {
      ...ROW,
      history: [{ role: 'system', content: 'Be brief.' }],
      tool_calls: [{ name: 'timetable', result: PASSAGE }],
    },
  ]);
});

it.each(
  [
    [{ type: 'file', name: 'fares.pdf', mime_type: 'application/pdf', size: 12 }],
    { type: 'text', name: 'surname', value: 'Brandt' },
    { content_type: 'text', body: 'Closed today.' },
    [{ type: 'search_result', title: 'Single', snippet: 'One way.', price: 4 }],
  ].map((result) => [JSON.stringify(result)]),
)('keeps a tool’s own record whole: %s', async (result) => {
  const [row] = await rowsOf({ messages: [user(question), ...called('find', {}, result), assistant(answer)] });
  expect([row.contexts, row.unread_sources]).toEqual([[result], undefined]);
});

describe('a conversation is found by its shape', () => {
  it.each(['chatgpt-export.json', 'open-webui-export.json'])('in %s', async (file) => {
    const contexts = file.startsWith('open') ? { contexts: ['The depot has three free vans.'] } : {};
    expect(await read(fixture(`logs/${file}`))).toMatchObject({ samples: [{ ...VANS, ...contexts }], questions: [] });
  });

  it('under any key, with the record’s other columns', async () => {
    expect(await rowsOf(fixture('logs/messages-under-other-key.json'))).toMatchObject(
      [0, 1].map((task_id) => ({ ...VANS, extra: { task_id } })),
    );
  });

  it.each(
    Object.entries({
      'other names for speaker and text': [
        { at: '2026-01-01 09:00', who: 'customer', wrote: question },
        { at: '2026-01-01 09:01', who: 'bot', wrote: answer },
      ],
      'a flag for the speaker': [
        { name: 'Ines', is_user: true, mes: question },
        { name: 'Helper', is_user: false, mes: answer },
      ],
      'a key for each speaker': [{ user_message: question, bot_reply: answer }],
      'labelled lines': [`**You:** ${question}`, `**AI:** ${answer}`],
      'replies inside their messages': {
        role: 'prompter',
        text: question,
        replies: [{ role: 'assistant', text: answer }],
      },
    }),
  )('with %s', async (_, log) => {
    expect(await rowsOf([{ saved: { log } }])).toMatchObject([{ question, answer }]);
  });

  it('under each session’s id, and one with no reply is named', async () => {
    const sessions = { s1: [user('A?'), assistant('B.')], s2: [user('A?')], s3: [user('A?'), assistant('B.')] };
    const { samples, notes } = await read(sessions);
    expect(samples.map(({ conversation }) => conversation)).toEqual(['s1', 's3']);
    expect(notes.join()).toMatch(/says nothing.*: s2/);
  });

  it('on the branch that was shown last, with the others counted', async () => {
    const node = (parent, role, content, more = {}) => ({ parent, message: { author: { role }, content, ...more } });
    const text = (...parts) => ({ content_type: 'text', parts });
    const mapping = {
      root: { parent: null, message: null },
      q: node('root', 'user', text(question)),
      think: node('q', 'assistant', { content_type: 'thoughts', thoughts: [{ content: 'Look it up.' }] }),
      call: node('think', 'assistant', { content_type: 'code', text: 'search("ferry")' }, { recipient: 'browser' }),
      found: node('call', 'tool', { content_type: 'tether_quote', text: PASSAGE }),
      kept: node('found', 'assistant', text(answer)),
      other: node('q', 'assistant', text('At noon.')),
    };
    const { samples, notes } = await read([{ mapping, current_node: 'kept' }]);
    expect(samples).toMatchObject([{ ...ROW, tool_calls: [{ name: 'browser', result: PASSAGE }] }]);
    expect(notes).toEqual([expect.stringContaining('message on another branch (1)')]);
  });

  it('but not in a row that has its own question and answer', async () => {
    const earlier = [user('Hello.'), assistant('Hello!')];
    expect(await rowsOf([{ question, answer, earlier }])).toEqual([{ id: '1', question, answer, extra: { earlier } }]);
  });

  it('whose agent’s messages still give it its calls and results', async () => {
    const steps = [user(question), ...called('timetable', {}, PASSAGE), assistant(answer)];
    expect(await rowsOf([{ id: 'r', question, final_answer: answer, expected: 'Nine.', steps }])).toMatchObject([
      { id: 'r', ...ROW, reference: ['Nine.'], tool_calls: [{ name: 'timetable', result: PASSAGE }] },
    ]);
  });

  it('among chats that were never used', async () => {
    const unused = ['b', 'c'].map((id) => ({ id, messages: [] }));
    const { samples, faults, notes } = await read([
      ...unused,
      { id: 'a', messages: [user(question), assistant(answer)] },
    ]);
    expect([samples.length, faults, notes]).toEqual([1, [], [expect.stringContaining('(2): b, c')]]);
  });
});

describe('what cannot be read', () => {
  it('is counted and named, and makes that turn and the later ones unchecked', async () => {
    const messages = [
      user('Hello.'),
      assistant([{ type: 'text', text: 'Hello!' }, { type: 'confetti' }]),
      user([
        { type: 'text', text: question },
        { type: 'image_url', image_url: { url: 'data:image/png;base64,AAAA' } },
      ]),
      { type: 'memory_lookup', found: 'The user lives in Orsay.' },
      assistant(answer),
      user('Sure?'),
      assistant('Yes.'),
    ];
    const { samples, notes } = await read({ messages });
    const unread = ['image', 'memory_lookup'];
    expect(samples.map(({ unread_sources }) => unread_sources)).toEqual([undefined, unread, unread]);
    expect(notes[0]).toContain('confetti (1), image (1), memory_lookup (1)');
    expect(notes[1]).toContain('(2): 1:2, 1:3');
  });

  it('includes a result that was not logged, but not one that comes after the words', async () => {
    const [call, result] = called('timetable', {}, PASSAGE);
    const chats = [
      [user(question), call, assistant(answer)],
      [user(question), call, assistant('One moment.'), result, assistant(answer)],
    ];
    const rows = await rowsOf(jsonLines(chats.map((messages) => ({ messages }))));
    expect(rows.map(({ unread_sources }) => unread_sources)).toEqual([[LOST_RESULT], undefined, undefined]);
  });

  it('is skipped by the metrics that read sources, and by no other', async () => {
    const rows = await rowsOf([
      { question, answer, reference: answer, contexts: [{ id: 'd1', score: 0.9 }], gold_ids: ['d1'] },
    ]);
    const [{ cells }] = (await resultsOn({}, ['entity_recall', 'mrr', 'exact_match'], rows)).rows;
    expect(cells.entity_recall.score).toMatchObject({
      status: 'skipped',
      detail: expect.stringContaining('unchecked'),
    });
    expect([cells.mrr.score.value, cells.exact_match.score.value]).toEqual([1, 1]);
  });
});

it('keeps long integers exact', async () => {
  const rows = await rowsOf(fixture('logs/long-integers.jsonl'));
  expect(rows[2]).toMatchObject({ answer: '731904456120938811', reference: ['731904456120938812'] });
  const [calls, ids] = (await resultsOn({}, ['tool_arguments', 'recall_at_k'], rows)).rows;
  expect([calls.cells.tool_arguments.score.value, ids.cells.recall_at_k.score.value]).toEqual([0, 0]);
});

it('takes rows with other calls for different rows', async () => {
  expect((await read(fixture('logs/same-text-other-calls.jsonl'))).notes).toEqual([]);
});

it('fills promptfoo’s templates, and names a reference that is in another file', async () => {
  const { samples, notes } = await read(fixture('logs/promptfoo-templates.json'));
  expect(samples.map(({ reference }) => reference)).toEqual([['It leaves at nine'], undefined]);
  expect(notes).toEqual([expect.stringMatching(/another file.*\(1\): 2/)]);
});
