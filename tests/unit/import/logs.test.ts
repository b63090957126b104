import Papa from 'papaparse';
import { describe, expect, it } from 'vitest';
import { range } from '../../../src/core/lists';
import { exportTable } from '../../../src/export/tables';
import {
  ANSWER,
  assistant,
  CALL,
  called,
  chatLog,
  langfuseTrace,
  otlpFile,
  otlpSpan,
  otlpSpans,
  PASSAGE,
  QUESTION,
  user,
} from '../../support/logs';
import { jsonLines } from '../../support/processes';
import { fixture, read } from '../../support/reading';
import { resultsOn } from '../../support/scoring';

const { name, arguments: args } = CALL;
const ROW = { question: QUESTION, answer: ANSWER, contexts: [PASSAGE], tool_calls: [{ ...CALL, result: PASSAGE }] };
const serialised = (type, kwargs) => ({ lc: 1, type: 'constructor', id: ['langchain', 'schema', type], kwargs });
const phoenixSpans = [
  { span_kind: 'AGENT', 'attributes.input.value': QUESTION, 'attributes.output.value': ANSWER },
  {
    span_kind: 'TOOL',
    parent_id: 's0',
    'attributes.tool.name': name,
    'attributes.input.value': JSON.stringify(args),
    'attributes.output.value': PASSAGE,
  },
].map((span, index) => ({
  'context.trace_id': 't1',
  'context.span_id': `s${index}`,
  parent_id: '',
  'attributes.tool.name': '',
  ...span,
}));
const invocation = {
  userContent: { parts: [{ text: QUESTION }] },
  finalResponse: { parts: [{ text: 'Let me think.', thought: true }, { text: ANSWER }] },
  intermediateData: { toolUses: [{ name, args }], toolResponses: [{ name, response: PASSAGE }] },
};

describe('one exchange with a tool call', () => {
  it.each(
    Object.entries({
      OpenAI: chatLog,
      'a bare list': chatLog.messages,
      'messages as JSON text, twice': [{ messages: JSON.stringify(JSON.stringify(chatLog.messages)) }],
      'a chat in a CSV cell': Papa.unparse([{ team: 'red', messages: JSON.stringify(chatLog.messages) }]),
      function_call: {
        messages: [
          user(QUESTION),
          { role: 'assistant', function_call: CALL },
          { role: 'function', name, content: PASSAGE },
          assistant(ANSWER),
        ],
      },
      'OpenAI Responses': {
        input: [
          user(QUESTION),
          { type: 'function_call', call_id: 'c', ...CALL },
          { type: 'function_call_output', call_id: 'c', output: PASSAGE },
        ],
        output: [{ type: 'message', role: 'assistant', content: [{ type: 'output_text', text: ANSWER }] }],
      },
      Anthropic: {
        system: 'Be brief.',
        messages: [
          user(QUESTION),
          assistant([
            { type: 'thinking', thinking: 'Hm.' },
            { type: 'tool_use', id: 'c', name, input: args },
          ]),
          user([{ type: 'tool_result', tool_use_id: 'c', content: [{ type: 'text', text: PASSAGE }] }]),
          assistant([{ type: 'text', text: ANSWER }]),
        ],
      },
      ShareGPT: [
        {
          conversations: Object.entries({
            human: QUESTION,
            function_call: JSON.stringify(CALL),
            observation: PASSAGE,
            gpt: ANSWER,
          }).map(([from, value]) => ({ from, value })),
        },
      ],
      Ragas: [
        {
          user_input: [
            { type: 'human', content: QUESTION },
            { type: 'ai', content: '', tool_calls: [{ name, args }] },
            { type: 'tool', content: PASSAGE },
            { type: 'ai', content: ANSWER },
          ],
        },
      ],
      'LangChain, serialised': {
        messages: [
          serialised('HumanMessage', { content: QUESTION }),
          serialised('AIMessage', { tool_calls: [{ name, args }] }),
          serialised('ToolMessage', { content: PASSAGE }),
          serialised('AIMessage', { content: ANSWER }),
        ],
      },
      DeepEval: [
        {
          turns: [
            user(QUESTION),
            { ...assistant(ANSWER), tools_called: [{ name, input_parameters: args, output: PASSAGE }] },
          ],
          context: ['Travel'],
        },
      ],
      'Google ADK': { eval_case_results: [{ eval_metric_result_per_invocation: [{ actual_invocation: invocation }] }] },
      'a table of messages': Papa.unparse([
        ['Conversation ID', 'Turn', 'Role', 'Text', 'Tool calls'],
        [7, 4, 'Assistant', ANSWER, ''],
        [7, 1, 'User', QUESTION, ''],
        [7, 2, 'Assistant', '', JSON.stringify([CALL])],
        [7, 3, 'Tool', PASSAGE, ''],
      ]),
      'a plain question with a list as its reply': [{ query: QUESTION, response: chatLog.messages.slice(1) }],
      'a request with its completion': [
        { messages: chatLog.messages.slice(0, -1), choices: [{ message: assistant(ANSWER) }] },
      ],
      'calls between tags': [
        user(QUESTION),
        assistant(`<tool_call>${JSON.stringify(CALL)}</tool_call>`),
        { role: 'tool', content: PASSAGE },
        assistant(ANSWER),
      ],
      Langfuse: langfuseTrace(),
      OTLP: otlpFile(otlpSpans),
      'OTLP, a span a line': jsonLines(otlpSpans.toReversed().map((span) => otlpFile([span]))),
      Phoenix: phoenixSpans,
      'Phoenix as CSV': Papa.unparse(phoenixSpans),
      LangSmith: [
        { id: 'r', trace_id: 'r', run_type: 'chain', inputs: { messages: [['user', QUESTION]] }, outputs: chatLog },
        {
          id: 's',
          trace_id: 'r',
          parent_run_id: 'r',
          run_type: 'tool',
          name,
          inputs: args,
          outputs: { output: PASSAGE },
        },
      ],
    }),
  )('is one row in %s', async (_, content) => {
    expect(await read(content)).toMatchObject({ samples: [ROW], questions: [], faults: [] });
  });
});

it.each([
  'agent-messages.jsonl',
  'answerability-label.jsonl',
  'azure-conversation.jsonl',
  'bedrock-judge-set.jsonl',
  'deepeval-conversation.json',
  'google-adk-evalset.json',
  'jaeger-spans.json',
  'langfuse-trace.json',
  'openai-messages.jsonl',
  'otel-spans.json',
  'phoenix-spans.csv',
  'phoenix-spans.json',
  'promptfoo-results.json',
  'retrieval-docs-column.jsonl',
])('%s is read with no mapping', async (file) => {
  const { samples, questions } = await read(fixture(file));
  expect(questions).toEqual([]);
  expect(samples).toHaveLength(file === 'langfuse-trace.json' ? 1 : 2);
  expect(samples[0]).toMatchObject({ question: QUESTION, answer: 'Lake Orvin is 41 metres deep.' });
  expect(samples[0].contexts).toEqual(
    /agent|answerability|deepeval|langfuse|retrieval/.test(file) ? [PASSAGE] : undefined,
  );
});

describe('a conversation', () => {
  const system = { role: 'system', content: 'Be brief.' };
  const messages = [
    system,
    ...chatLog.messages,
    user('And its width?'),
    ...called('measure', {}, '3 km'),
    assistant('3 km.'),
  ];

  it('gives each turn its history, and the results so far but no earlier reply as passages', async () => {
    const [first, second] = (await read({ id: 'c', messages, reference: 'Three km.' })).samples;
    expect(first).toMatchObject({ id: 'c:1', conversation: 'c', history: [system], extra: { turn: 1 } });
    expect(first.reference).toBeUndefined();
    expect(second).toMatchObject({
      question: 'And its width?',
      history: [system, user(QUESTION), { ...assistant(ANSWER), tool_calls: [CALL] }],
      contexts: ['3 km', PASSAGE],
      tool_calls: [{ name: 'measure' }],
      reference: ['Three km.'],
      position: { turn: 2, turns: 2, carried: 1 },
    });
  });

  it('sets calls that are expected of it as a whole against all its calls', async () => {
    const last = (await read({ messages, reference_tool_calls: [{ name, args }] })).samples[1];
    expect(last).toMatchObject({
      tool_calls: [{ name, earlier: true }, { name: 'measure' }],
      reference_tool_calls: [CALL],
    });
  });

  it('takes the passages out of a prompt that holds them', async () => {
    const { samples } = await read([
      user(`Be brief.\nContext: ${PASSAGE}\n\nQuestion: ${QUESTION}\nAnswer:`),
      assistant(ANSWER),
    ]);
    expect(samples).toMatchObject([{ question: QUESTION, contexts: [PASSAGE] }]);
  });

  it('that is logged again with each request counts once', async () => {
    const { samples } = await read(
      [5, 9].map((length) => ({ conversation_id: 'c', messages: messages.slice(0, length) })),
    );
    expect(samples.map(({ id }) => id)).toEqual(['c:1', 'c:2']);
  });

  it('keeps an answer that is JSON as it was written', async () => {
    expect((await read([user('List it.'), assistant('[{"text": "a", "price": 5}]')])).samples[0].answer).toBe(
      '[{"text": "a", "price": 5}]',
    );
  });

  it('of 1,000 turns has rows of bounded size, which still reach back to what a turn is about', async () => {
    const turns = range(1000).flatMap((turn) => [
      user(`Where is parcel P${turn}x?`),
      ...called('track', {}, `Parcel P${turn}x is in depot ${turn}.`),
      assistant('In a depot.'),
    ]);
    const { samples, notes } = await read([...turns, user('And P3x again?'), assistant('P3x is in depot 3.')]);
    expect(Math.max(...samples.map((sample) => JSON.stringify(sample).length))).toBeLessThan(8000);
    expect(samples[1000].contexts).toContain('Parcel P3x is in depot 3.');
    expect(notes.join()).toContain('Long conversations');
  });

  it('is named when it gives no row, and so is a line without messages', async () => {
    const { notes, faults } = await read(
      jsonLines([chatLog, { id: 'mute', messages: [user('Hello?')] }, { note: 'x' }]),
    );
    expect(notes.join()).toMatch(/says nothing.*\(1\): mute/);
    expect(faults).toEqual(['Line 3 holds no messages.']);
  });

  it.each(['csv', 'jsonl'])('comes back from an export to %s', async (format) => {
    const { samples } = await read({ id: 'c', messages });
    const again = await read(await exportTable(await resultsOn({}, ['tool_arguments'], samples), format));
    const fields = ({ conversation, history, tool_calls, contexts, answer }) => ({
      conversation,
      history,
      tool_calls,
      contexts,
      answer,
    });
    expect(again.samples.map(fields)).toEqual(samples.map(fields));
  });

  it('in a table of turns takes its history from the rows above, or from a column', async () => {
    const rows = [
      { conversation_id: 1, question: 'A?', answer: 'B.' },
      { conversation_id: 1, question: 'C?', answer: 'D.' },
    ];
    expect((await read(rows)).samples[1].history).toEqual([user('A?'), assistant('B.')]);
    expect(
      (await read([{ question: 'C?', answer: 'D.', history: [user('A?'), user('C?')] }])).samples[0].history,
    ).toEqual([user('A?')]);
    expect((await read([{ question: 'C?', answer: 'D.', history: 'Roman' }])).samples[0].extra).toEqual({
      history: 'Roman',
    });
  });
});

describe('traces', () => {
  it('give columns to slice by', async () => {
    expect((await read(langfuseTrace())).samples[0].extra).toEqual({
      latency_ms: 1500,
      tokens: 30,
      model: 'm1',
      release: 'v2',
    });
  });

  it('of one session are one conversation', async () => {
    const { samples } = await read(['t1', 't2'].map((id) => langfuseTrace(id, { sessionId: 's' })));
    expect(samples[1]).toMatchObject({ id: 't2', conversation: 's', history: [user(QUESTION), assistant(ANSWER)] });
  });

  it('never make a passage of what a model wrote', async () => {
    const trace = langfuseTrace();
    trace.observations.push(
      { id: 'helper', type: 'TOOL', name: 'ask_expert', output: 'It is bottomless.' },
      { id: 'inner', parentObservationId: 'helper', type: 'GENERATION', output: 'It is bottomless.' },
    );
    expect((await read(trace)).samples[0]).toMatchObject({ answer: ANSWER, contexts: [PASSAGE] });
  });

  it('do not take a grader’s verdict for the answer', async () => {
    const trace = langfuseTrace('t1', { output: null });
    trace.observations.push(
      { id: 'grader', type: 'EVALUATOR' },
      { id: 'verdict', parentObservationId: 'grader', type: 'GENERATION', output: 'PASS' },
    );
    expect((await read(trace)).samples[0].answer).toBe(ANSWER);
  });

  it('with no answer, a broken span or a cycle are counted and named', async () => {
    const asked = { 'input.value': QUESTION };
    const odd = [
      otlpSpan('a', '', asked, 'unanswered'),
      otlpSpan('a', 'b', {}, 'loop'),
      otlpSpan('b', 'a', {}, 'loop'),
      otlpSpan('stray', '', {}, ''),
    ];
    const { samples, notes } = await read(otlpFile([...otlpSpans, ...odd]));
    expect(samples.map(({ id }) => id)).toEqual(['t1', 'unanswered']);
    for (const note of [/and no answer \(1\): unanswered/, /cycle \(1\): loop/, /Broken spans.*\(1\): stray/])
      expect(notes.join('\n')).toMatch(note);
  });
});
