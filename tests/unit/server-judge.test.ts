import { describe, expect, it, onTestFinished } from 'vitest';
import { range } from '../../src/core/lists';
import { loadServerJudge } from '../../src/models/judge/server-judge';
import { mockJudge } from '../support/mock-judge';
import { scoreOn } from '../support/scoring';

const row = { answer: 'The gate is red.', contexts: ['The gate is red.'] };

async function judgeOn(options = {}, settings = {}) {
  const mock = await mockJudge(options);
  onTestFinished(mock.stop);
  const loaded = await loadServerJudge({ url: `${mock.url}/v1`, concurrency: 4, backoff: 1, ...settings });
  return { mock, ...loaded, score: () => scoreOn({ judge: async () => loaded }, 'grounded', row, { mode: 'judge' }) };
}

/** Does `act` to the first `times` requests about the row. */
const onRow = (act, times = Infinity) => ({
  fault: ({ prompt, response }) => prompt.includes('gate') && times-- > 0 && (act(response), true),
});

it('reads labels from probabilities, sends the key, and records the server', async () => {
  const { mock, record, score } = await judgeOn({}, { key: 'secret' });
  expect((await score()).value).toBe(0.9);
  expect(mock.requests.at(-1)).toMatchObject({ model: 'mock', max_tokens: 1, top_logprobs: 20, key: 'Bearer secret' });
  expect(record).toEqual({
    id: 'mock',
    revision: `${mock.url}/v1`,
    precision: 'as served',
    device: `server at ${mock.url}/v1`,
  });
});

it('bounds the requests in flight', async () => {
  const { mock, model } = await judgeOn({ latency: 30 });
  await model.choose('Reply Yes. ', range(20).map(String), ['Yes', 'No']);
  expect(mock.mostInFlight).toBe(4);
});

it('asks for five tokens of a server that refuses twenty', async () => {
  const { mock, score } = await judgeOn({
    fault: ({ body, response }) => body.top_logprobs > 5 && response.writeHead(422).end('top_n_tokens'),
  });
  expect([(await score()).value, mock.requests.at(-1).top_logprobs]).toEqual([0.9, 5]);
});

it('takes a constrained label where there are no probabilities, and says so', async () => {
  const { record, score } = await judgeOn({ probabilities: false });
  expect((await score()).value).toBe(1);
  expect(record.warning).toMatch(/no token probabilities/);
});

it('turns thinking off in the way that Ollama wants', async () => {
  const thought = JSON.stringify({ choices: [{ message: { content: '', reasoning: 'Let me' } }] });
  const { score } = await judgeOn({
    fault: ({ body, response }) => body.reasoning_effort !== 'none' && response.end(thought),
  });
  expect((await score()).value).toBe(0.9);
});

describe('faults', () => {
  it.each([
    ['429', (response) => response.writeHead(429).end()],
    ['503', (response) => response.writeHead(503).end()],
    [
      'a cut connection',
      (response) => response.writeHead(200, { 'content-length': 99 }).write('{"cho', () => response.destroy()),
    ],
    ['half a reply', (response) => response.end('{"choices":[')],
  ])('%s is tried again', async (_, act) => {
    expect((await (await judgeOn(onRow(act, 3))).score()).value).toBe(0.9);
  });

  it.each([
    [400, 'the request exceeds the available context size', 'too_long'],
    [400, "This model's maximum context length is 4096 tokens", 'too_long'],
    [422, '`inputs` tokens + `max_new_tokens` must be <= 4096', 'too_long'],
    [500, 'Out of memory', 'server_error'],
  ])('%d %j fails one cell', async (status, text, cause) => {
    expect(await (await judgeOn(onRow((response) => response.writeHead(status).end(text)))).score()).toMatchObject({
      status: 'failed',
      cause,
    });
  });

  it('a server that stays unavailable stops the run', async () => {
    await expect((await judgeOn(onRow((response) => response.writeHead(503).end()))).score()).rejects.toThrow(
      /stays busy/,
    );
  });

  it('a refused connection or key stops the run', async () => {
    const { mock, score } = await judgeOn();
    await mock.stop();
    await expect(score()).rejects.toThrow(/cannot be reached.*ECONNREFUSED/);
    await expect(judgeOn({ fault: ({ response }) => response.writeHead(401).end() })).rejects.toThrow(
      /CHAMBERS_JUDGE_KEY/,
    );
  });
});
