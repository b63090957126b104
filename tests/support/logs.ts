// One exchange, as each tool would log it.
export const [QUESTION, ANSWER] = ['How deep is Lake Orvin?', 'Lake Orvin is 41 metres deep. It freezes over in June.'];
export const PASSAGE = 'Lake Orvin lies in the north of the province. It is 41 metres deep.';
export const CALL = { name: 'search_guide', arguments: { topic: 'Orvin' } };

export const user = (content) => ({ role: 'user', content });
export const assistant = (content) => ({ role: 'assistant', content });
export const called = (name, given, result, id = name) => [
  { role: 'assistant', content: null, tool_calls: [{ id, function: { name, arguments: JSON.stringify(given) } }] },
  { role: 'tool', tool_call_id: id, content: result },
];

export const chatLog = { messages: [user(QUESTION), ...called(CALL.name, CALL.arguments, PASSAGE), assistant(ANSWER)] };

export const langfuseTrace = (id = 't1', more = {}) => ({
  trace: { id, input: JSON.stringify({ question: QUESTION }), output: ANSWER, release: 'v2', latency: 1.5, ...more },
  observations: [
    { id: `${id}a`, type: 'TOOL', name: CALL.name, input: CALL.arguments, output: PASSAGE },
    {
      id: `${id}b`,
      type: 'GENERATION',
      model: 'm1',
      input: [user(QUESTION)],
      output: assistant(ANSWER),
      usage: { total: 30 },
    },
  ],
});

export const otlpSpan = (spanId, parentSpanId, attributes, traceId = 't1') => ({
  traceId,
  spanId,
  parentSpanId,
  attributes: Object.entries(attributes).map(([key, value]) => ({
    key,
    value: { stringValue: typeof value === 'string' ? value : JSON.stringify(value) },
  })),
});
export const otlpFile = (spans) => ({ resourceSpans: [{ scopeSpans: [{ spans }] }] });
const inParts = (role, content) => [{ role, parts: [{ type: 'text', content }] }];

export const otlpSpans = [
  otlpSpan('root', '', { 'gen_ai.operation.name': 'invoke_agent' }),
  otlpSpan('tool', 'root', {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': CALL.name,
    'gen_ai.tool.call.arguments': CALL.arguments,
    'gen_ai.tool.call.result': PASSAGE,
  }),
  otlpSpan('chat', 'root', {
    'gen_ai.operation.name': 'chat',
    'gen_ai.input.messages': inParts('user', QUESTION),
    'gen_ai.output.messages': inParts('assistant', ANSWER),
  }),
];
