import { describe, expect, it, onTestFinished } from 'vitest';
import { isSameModel } from '../../../src/core/same-model';
import { inTurn, range } from '../../../src/core/lists';
import { memoryCache } from '../../../src/evaluation/cached-models';
import { checkSameJudge } from '../../../src/evaluation/judge-identity';
import { loadServerJudge } from '../../../src/models/judge/server-judge';
import { mockJudge, topTokens } from '../../support/mock-judge';
import { evaluatorOn, sample, scoreOn } from '../../support/scoring';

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
    fingerprint: expect.objectContaining({ answers: expect.any(Array) }),
    id: 'mock',
    revision: `${mock.url}/v1`,
    precision: 'as served',
    device: `server at ${mock.url}/v1`,
  });
});

it('takes a tie between support and contradiction for no verdict', async () => {
  const { score } = await judgeOn(onRow((response) => response.end(topTokens({ A: 0.45, B: 0.05, C: 0.05, D: 0.45 }))));
  expect(await score()).toMatchObject({ status: 'failed', cause: 'bad_reply' });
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

it.each([
  ['"Sorry" at 97%', { Sorry: 0.97, A: 0.0002 }],
  ['equal odds', { A: 0.25, B: 0.25, C: 0.25, D: 0.25 }],
  ['odds that are no numbers', { A: NaN }],
])('takes %s for no verdict', async (_, odds) => {
  const { score } = await judgeOn(onRow((response) => response.end(topTokens(odds))));
  expect(await score()).toMatchObject({ status: 'failed', cause: 'bad_reply' });
});

describe('a judge’s identity', () => {
  /** Scores the row with one cache, and gives the judge's record and how often it was asked about the row. */
  async function askedWith(cache, mock, method = {}) {
    const loaded = await loadServerJudge({ url: `${mock.url}/v1`, concurrency: 1 });
    mock.requests.length = 0;
    await (
      await evaluatorOn({ judge: async () => loaded }, ['grounded'], { mode: 'judge', method }, cache)
    ).scoreRow(sample(row));
    return { record: loaded.record, asked: mock.requests.length };
  }

  it('is another when the model behind the address and name answers otherwise', async () => {
    let isSwapped = false;
    const { mock } = await judgeOn({
      fault: ({ prompt, response }) =>
        isSwapped && prompt.includes('best season') && response.end(topTokens({ D: 0.9, A: 0.1 })),
    });
    const cache = memoryCache();
    const [first, again] = [await askedWith(cache, mock), await askedWith(cache, mock)];
    isSwapped = true;
    const swapped = await askedWith(cache, mock);
    expect([first.asked, again.asked, swapped.asked]).toEqual([1, 0, 1]);
    expect(() => checkSameJudge(first.record, again.record)).not.toThrow();
    expect(() => checkSameJudge(first.record, swapped.record)).toThrow(/answers differently/);
  });

  it('gives no score when it fails its check, and fills no cache when told to score', async () => {
    const { mock } = await judgeOn({
      fault: ({ prompt, response }) => prompt.includes('Orsay') && response.end(topTokens({ Yes: 0.9, No: 0.1 })),
    });
    const cache = memoryCache();
    await expect(askedWith(cache, mock)).rejects.toThrow(/gives no score/);
    const askedAnyway = async () => (await askedWith(cache, mock, { allowFailedJudge: true })).asked;
    expect([await askedAnyway(), await askedAnyway()]).toEqual([1, 1]);
  });
});

describe('a server that cuts long prompts', () => {
  const rowOf = (words) => ({
    answer: 'The gate is red.',
    contexts: [`The gate is red. ${'It is old. '.repeat(words / 3)}`],
  });
  const tokensIn = (prompt) => Math.ceil(prompt.length / 4);

  it.each([
    ['a little', (prompt) => Math.min(800, tokensIn(prompt)), 'failed'],
    ['by blocks', (prompt) => (tokensIn(prompt) > 800 ? tokensIn(prompt) - 600 : tokensIn(prompt)), 'failed'],
    ['not at all', tokensIn, 'scored'],
    ['not at all, and makes up its counts', () => 12, 'scored'],
  ])('%s', async (_, countTokens, status) => {
    const loaded = await judgeOn({ countTokens });
    const score = (words) => scoreOn({ judge: async () => loaded }, 'grounded', rowOf(words), { mode: 'judge' });
    expect([await score(450), await score(840), await score(3)]).toMatchObject([
      { status: 'scored' },
      { status, ...(status === 'failed' && { cause: 'too_long' }) },
      { status: 'scored' },
    ]);
  });
});

it.each([
  ['sk-long/and+secret-0123456789', (key) => JSON.stringify({ error: key }).replaceAll('/', '\\/')],
  ['sk-long/and+secret-0123456789', (key) => `Bad key ${key.slice(3, 24)}…`],
  ['secret', (key) => `Bad key ${key}`],
])('keeps the key %s out of an error that echoes it', async (key, echo) => {
  const { score } = await judgeOn(
    onRow((response) => response.writeHead(400).end(echo(key))),
    { key },
  );
  const { detail } = await score();
  expect([detail.includes('[key]'), detail.includes('secret')]).toEqual([true, false]);
});

describe('other servers’ dialects', () => {
  const refusing =
    (isRefused, complaint, status = 400) =>
    ({ body, response }) =>
      isRefused(body) && response.writeHead(status).end(complaint);

  it.each([
    [
      'a strict server',
      refusing((body) => body.chat_template_kwargs, 'Unrecognized request argument supplied: chat_template_kwargs'),
    ],
    ['a strict server that names no field', refusing((body) => body.chat_template_kwargs, '{"error":"unknown field"}')],
    [
      'a template with no system role',
      refusing(
        (body) => body.messages[0].role === 'system',
        'Conversation roles must alternate user/assistant/user/assistant/...',
      ),
    ],
    [
      'a server with a new name for the token limit',
      refusing((body) => body.max_tokens, "Use 'max_completion_tokens' instead."),
    ],
  ])('is understood by %s', async (_, fault) => {
    expect((await (await judgeOn({ fault })).score()).value).toBe(0.9);
  });

  it('gives TGI its schema as a value', async () => {
    const fault = refusing(
      (body) => body.response_format && !body.response_format.value,
      'response_format: missing field `value`',
      422,
    );
    expect((await (await judgeOn({ fault, probabilities: false })).score()).value).toBe(1);
  });

  it.each(['C', 'C.', '```json\n{"label": "C"}\n```'])(
    'reads %j from a server that takes no schema',
    async (content) => {
      const refuse = refusing(
        (body) => body.response_format,
        'Unrecognized request argument supplied: response_format',
      );
      const reply = onRow((response) => response.end(JSON.stringify({ choices: [{ message: { content } }] })));
      const passCheck = ({ prompt, response }) =>
        prompt.includes('Orsay') &&
        response.end(JSON.stringify({ choices: [{ message: { content: /hours|dogs/.test(prompt) ? 'No' : 'Yes' } }] }));
      const { score } = await judgeOn({
        probabilities: false,
        fault: (request) => refuse(request) || reply.fault(request) || passCheck(request),
      });
      expect((await score()).value).toBeCloseTo(0);
    },
  );

  it('stops a model thinking on TGI, which ignores the switches', async () => {
    const fault = ({ prompt, response }) =>
      !prompt.endsWith('/no_think') &&
      response.end(JSON.stringify({ choices: [{ message: { content: '<think>Well' } }] }));
    expect((await (await judgeOn({ fault })).score()).value).toBe(0.9);
  });

  it('finds the reply that LM Studio files as reasoning', async () => {
    const reply = {
      choices: [{ finish_reason: 'stop', message: { content: '', reasoning_content: '{"label":"C"}' } }],
    };
    const { score } = await judgeOn({
      probabilities: false,
      ...onRow((response) => response.end(JSON.stringify(reply))),
    });
    expect((await score()).value).toBeCloseTo(0);
  });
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
    ['an error under 200', (response) => response.end('{"error":{"message":"Busy"}}')],
    ['null', (response) => response.end('null')],
  ])('%s is tried again', async (_, act) => {
    expect((await (await judgeOn(onRow(act, 3))).score()).value).toBe(0.9);
  });

  it.each([
    [400, 'the request exceeds the available context size', 'too_long'],
    [400, "This model's maximum context length is 4096 tokens", 'too_long'],
    [422, '`inputs` tokens + `max_new_tokens` must be <= 4096', 'too_long'],
    [422, '`inputs` must have less than 4096 tokens. Given: 5000', 'too_long'],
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

  it.each([400, 500])('a lasting %d at the first request is the server’s own error', async (status) => {
    await expect(
      judgeOn({ fault: ({ response }) => response.writeHead(status).end('No slot is loaded') }),
    ).rejects.toThrow(/No slot is loaded/);
  });

  it('a server that keeps failing is waited for, and then stops the run in its own words', async () => {
    const heard = [];
    const { score } = await judgeOn(
      onRow((response) => response.writeHead(500).end('CUDA error')),
      { onWaiting: (message) => heard.push(message) },
    );
    await expect(inTurn(range(20), score)).rejects.toThrow(/keeps failing.*CUDA error/);
    expect(heard[0]).toMatch(/Waiting for the judge.*500/);
  });

  it.each([
    ['hangs', () => {}],
    ['trickles', (response) => response.writeHead(200).write('{"choices"')],
  ])('a server that %s can be paused, and otherwise stops the run', async (_, act) => {
    await expect((await judgeOn(onRow(act), { timeout: 2 })).score()).rejects.toThrow(
      /finished no reply for 2 seconds/,
    );
    const pausing = new AbortController();
    const paused = await judgeOn(
      onRow((response) => (act(response), pausing.abort())),
      { signal: pausing.signal },
    );
    await expect(paused.score()).rejects.toThrow('It was stopped.');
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

it('tells two judges with no probabilities apart by their tastes, but for one near tie', async () => {
  const liking = async (topics) => {
    const reply = JSON.stringify({ choices: [{ message: { content: 'B' } }] });
    const fault = ({ prompt, response }) => topics.test(prompt) && response.end(reply);
    return { ...(await judgeOn({ fault, probabilities: false })).record, revision: 'one address' };
  };
  const first = await liking(/finest tree/);
  expect(isSameModel(first, await liking(/finest tree|tastiest fruit/))).toBe(true);
  expect(isSameModel(first, await liking(/tastiest fruit/))).toBe(false);
});
