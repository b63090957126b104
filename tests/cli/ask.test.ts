import { afterAll, expect, it, onTestFinished } from 'vitest';
import { range } from '../../src/core/lists';
import { pause } from '../../src/core/pause';
import { assistant, user } from '../support/logs';
import { completion, lastAsked, mockAssistant } from '../support/mock-assistant';
import { chambers, jsonLines, scratch, started } from '../support/processes';

const path = scratch();
afterAll(path.remove);

async function ask(rows, reply, args = [], env = {}) {
  const mock = await mockAssistant(reply);
  onTestFinished(mock.stop);
  return {
    mock,
    ...(await chambers(['ask', path('rows.jsonl', jsonLines(rows)), '--assistant-url', mock.url, ...args], { env })),
  };
}
const questions = (count) => range(count).map((row) => ({ question: `Q${row}`, team: 'red' }));
const echo = (body) => completion(`A to ${lastAsked(body)}`);

it('prints the rows in order, with no more requests in flight than allowed', async () => {
  const slowFirst = async (body) => (await pause(lastAsked(body) === 'Q0' ? 200 : 10), echo(body));
  const { mock, code, lines } = await ask(questions(9), slowFirst, ['--concurrency', '3']);
  expect([code, mock.requests[0].path]).toEqual([0, '/v1/chat/completions']);
  expect(mock.mostInFlight).toBeLessThanOrEqual(3);
  expect(lines()).toEqual(
    questions(9).map((row, index) => ({
      ...row,
      id: String(index + 1),
      answer: `A to Q${index}`,
      latency: expect.any(Number),
    })),
  );
});

it('waits as Retry-After says', async () => {
  let calls = 0;
  const { mock, lines } = await ask(questions(1), (body) =>
    calls++ ? echo(body) : { status: 429, headers: { 'retry-after': '2' } },
  );
  expect(lines()[0].answer).toBe('A to Q0');
  expect(mock.requests[1].time - mock.requests[0].time).toBeGreaterThanOrEqual(1900);
});

it('a failed request is a failed row, for eval too, and --resume asks only that', async () => {
  const faulty = (body) =>
    ({ Q1: undefined, Q2: completion(''), Q3: { status: 400, body: 'No.' }, Q0: echo(body) })[lastAsked(body)];
  const first = await ask(questions(4), faulty, ['--timeout', '2', '--retries', '0']);
  expect(first.code).toBe(3);
  expect(first.lines().map(({ answer, error }) => answer ?? error)).toEqual([
    'A to Q0',
    ...[/timed out/, /no text/, /400/].map((cause) => expect.stringMatching(cause)),
  ]);
  const output = path('first.jsonl', first.stdout);
  const scored = await chambers(['eval', output, '--metrics', 'personal_data']);
  expect([scored.code, scored.lines()[1].scores.personal_data.status]).toEqual([3, 'failed']);
  const second = await ask(questions(4), echo, ['--resume', output]);
  expect([second.code, second.mock.requests.length, second.lines()[0]]).toEqual([0, 3, first.lines()[0]]);
});

it('another API gets the question as text, and its key is never printed', async () => {
  const api = {
    body: { q: 'Ask: {{question}}', team: '{{team}}' },
    headers: { 'x-key': '${SHOP_KEY}' },
    answer: 'data[0].text',
    contexts: 'hits[].body',
  };
  const question = 'A "quote", \\ {{team}} ${SHOP_KEY} $& and\na line';
  const reply = (_, { headers }) => ({
    body: { data: [{ text: `Key ${headers['x-key']}` }], hits: [{ body: 'One.' }] },
  });
  const { mock, lines } = await ask(
    [{ question, team: 'red' }],
    reply,
    ['--assistant-api', path('api.json', JSON.stringify(api))],
    { SHOP_KEY: 'very-secret-1' },
  );
  expect(mock.requests[0]).toMatchObject({
    path: '/',
    body: { q: `Ask: ${question}`, team: 'red' },
    headers: { 'x-key': 'very-secret-1' },
  });
  expect(lines()[0]).toMatchObject({ answer: 'Key [key]', contexts: ['One.'] });
});

it('never prints a key that the address or a header holds, even if an error echoes it', async () => {
  const mock = await mockAssistant((_, { url, headers }) => ({ status: 400, body: `${url} ${headers['x-token']}` }));
  onTestFinished(mock.stop);
  const api = { body: { q: '{{question}}' }, headers: { 'x-token': 'hidden-two' }, answer: 'text' };
  const { stdout, stderr } = await chambers([
    ...['ask', path('keyed.jsonl', jsonLines(questions(1))), '--assistant-url', `${mock.url}/chat?key=hidden-one`],
    ...['--assistant-api', path('keyed.json', JSON.stringify(api))],
  ]);
  expect(stdout).toContain('/chat?key=[key] [key]');
  expect(stdout + stderr).not.toContain('hidden');
});

it.each([
  ['a chat log', [{ messages: [user('One'), assistant('Old.'), user('Two'), assistant('Older.')] }]],
  ['a script', [{ messages: [user('One'), user('Two')] }]],
  ['a table', ['One', 'Two'].map((question) => ({ conversation_id: 'c', question }))],
])('replays %s turn by turn, on the new answers', async (_, rows) => {
  const { mock, lines } = await ask(rows, echo);
  expect(mock.requests[1].body.messages).toEqual([user('One'), assistant('A to One'), user('Two')]);
  expect(lines()[1]).toMatchObject({ answer: 'A to Two', history: [user('One'), assistant('A to One')] });
});

it('names the server’s only model, when it wants one', async () => {
  const reply = (body) =>
    !body
      ? { body: { data: [{ id: 'm1' }] } }
      : body.model
        ? completion(body.model)
        : { status: 400, body: 'model is required' };
  expect((await ask(questions(1), reply)).lines()[0].answer).toBe('m1');
});

it('fails a reply that is cut off, is only reasoning or is too large, and eval reads a file of such rows', async () => {
  const replies = {
    Q0: { body: { choices: [{ finish_reason: 'length', message: { content: 'It is' } }] } },
    Q1: completion('<think>Let me see.</think>'),
    Q2: completion('word '.repeat(300_000)),
  };
  const { code, lines, stdout } = await ask(questions(3), (body) => replies[lastAsked(body)]);
  expect([code, ...lines().map(({ error }) => error)]).toEqual([
    3,
    ...[/cut off/, /reasoning/, /1 MB/].map((cause) => expect.stringMatching(cause)),
  ]);
  const scored = await chambers(['eval', path('failed.jsonl', stdout), '--metrics', 'personal_data']);
  expect([scored.code, ...scored.lines().map(({ scores }) => scores.personal_data.status)]).toEqual([
    3,
    'failed',
    'failed',
    'failed',
  ]);
});

it.each(['SIGINT', 'SIGTERM'])('at %s, prints the answers that wait behind a hung row', async (signal) => {
  const mock = await mockAssistant((body) => {
    // With two requests in flight and one hung, all before this one have been answered.
    if (lastAsked(body) === 'Q19') run.child.kill(signal);
    return ['Q0', 'Q19'].includes(lastAsked(body)) ? undefined : echo(body);
  });
  onTestFinished(mock.stop);
  const file = path('hung.jsonl', jsonLines(questions(20)));
  const run = started(['ask', file, '--assistant-url', mock.url, '--concurrency', '2']);
  const { code, lines } = await run.ended;
  expect([code, lines().length, lines().filter(({ answer }) => answer).length]).toEqual([3, 20, 18]);
});

it('sends the whole of a long conversation, and writes a bounded part of it in each row', async () => {
  const { mock, lines } = await ask(
    questions(60).map((row) => ({ ...row, conversation_id: 'c' })),
    echo,
  );
  expect(mock.requests.at(-1).body.messages).toHaveLength(119);
  expect(Math.max(...lines().map(({ history = [] }) => history.length))).toBeLessThanOrEqual(35);
  expect(lines().at(-1).history.at(-1)).toEqual(assistant('A to Q58'));
});
