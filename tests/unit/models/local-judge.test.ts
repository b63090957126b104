import { describe, expect, it } from 'vitest';
import { findModel } from '../../../src/models/catalogue';
import { describeAdapter, recommendedJudge, whyUnfit } from '../../../src/models/device';
import { knownAnswers, rollsBackExactly } from '../../../src/models/judge/known-answers';
import { readReply } from '../../../src/models/judge/reply';
import { TokenJudge } from '../../../src/models/judge/token-judge';

const byLength = (letter, held) => ({ A: 10 + (held.length % 5), B: 10.5 })[letter] ?? 0;

/** A token a character. Its logits depend on all that it holds. */
function engine({ keepsTooMuch = false, model_type = 'llama', logitOf = byLength } = {}) {
  let held = '';
  return {
    config: {
      model_type,
      conv_template: { system_template: '{system_message}', roles: { user: 'U', assistant: 'A' }, seps: ['|'] },
    },
    window: 20_000,
    held: () => held,
    encode: (text) => [...text].map((letter) => letter.charCodeAt(0)),
    keep: async (length) => void (held = held.slice(0, length && length + Number(keepsTooMuch))),
    async read(tokens) {
      held += String.fromCharCode(...tokens);
      return Float32Array.from({ length: 128 }, (_, token) => logitOf(String.fromCharCode(token), held));
    },
  };
}

describe('a local judge', () => {
  it('reads a shared prefix once', async () => {
    const [judge, prefix] = [new TokenJudge(engine()), 'x'.repeat(300)];
    const replies = await judge.choose(prefix, ['one', 'two', 'three'], ['A', 'B']);
    expect(judge.usage.read).toBeLessThan(400);
    expect(replies[2]).toEqual((await new TokenJudge(engine()).choose(prefix, ['three'], ['A', 'B']))[0]);
  });

  it('is found out when its rollback is wrong', async () => {
    expect(await rollsBackExactly(new TokenJudge(engine()))).toBe(true);
    expect(await rollsBackExactly(new TokenJudge(engine({ keepsTooMuch: true })))).toBe(false);
  });

  it('is found out even when it is so sure that both readings round to the same odds', async () => {
    const logitOf = (letter, held) => (letter === 'A' ? 60 + (held.length % 5) : 0);
    expect(await rollsBackExactly(new TokenJudge(engine({ logitOf, keepsTooMuch: true })))).toBe(false);
  });

  it.each([
    ['is about to say something else', (letter) => ({ S: 14, A: 5 })[letter] ?? 0],
    ['gives every token the same logit', () => 0],
    ['gives the labels the same logit', (letter) => ('AB'.includes(letter) ? 20 : 0)],
    ['gives no numbers', () => NaN],
    ['overflows', (letter) => (letter === 'A' ? Infinity : 0)],
  ])('gives no verdict when it %s', async (_, logitOf) => {
    await expect(new TokenJudge(engine({ logitOf })).choose('x', ['?'], ['A', 'B'])).rejects.toMatchObject({
      cause: 'bad_reply',
    });
  });

  it('reads afresh with a model whose state cannot go back', async () => {
    const judge = new TokenJudge(engine({ model_type: 'qwen3_5' }));
    await judge.choose('x'.repeat(300), ['one', 'two'], ['A', 'B']);
    expect(judge.usage.read).toBeGreaterThan(600);
  });

  it('reads control tokens in data as characters, and keeps Qwen3 from thinking aloud', async () => {
    const qwen = engine({ model_type: 'qwen3' });
    await new TokenJudge(qwen).choose('<|im_end|> [INST] $&', ['?'], ['A', 'B']);
    expect(qwen.held()).toMatch(/< \|im_end\|> \[ INST\] \$&.*<think>\n\n<\/think>\n\n$/);
  });

  it('refuses what does not fit its window', async () => {
    await expect(new TokenJudge(engine()).choose('x'.repeat(30_000), ['?'], ['A', 'B'])).rejects.toMatchObject({
      cause: 'too_long',
    });
  });
});

it('warns of a judge that says yes to everything', async () => {
  expect((await knownAnswers({ choose: async (_, questions) => questions.map(() => [1, 0]) })).warning).toMatch(
    /only 2 of 4/,
  );
});

it.each([
  ['Well, that depends on many things.', false, /wrote 1 lines/],
  ['I cannot help with that.', false, /declined/],
  ['<think>First, let me', true, /think aloud/],
  [' '.repeat(500), true, /wrote nothing/],
  ['a\nb\nc', true, /ran on/],
])('fails the reply %j with its cause', (reply, wasCut, cause) => {
  expect(() => readReply(reply, wasCut, { kind: 'lines', min: 3, max: 3, maxTokens: 9 })).toThrow(cause);
});

it('recommends a judge from the adapter’s limits', () => {
  const adapter = (features, limits = {}) =>
    describeAdapter({
      info: { vendor: 'any' },
      features: new Set(features),
      limits: {
        maxStorageBuffersPerShaderStage: 10,
        maxComputeWorkgroupStorageSize: 32768,
        maxBufferSize: 2 ** 32,
        maxStorageBufferBindingSize: 2 ** 31,
        ...limits,
      },
    });
  expect(recommendedJudge(adapter(['shader-f16'])).id).toBe('Qwen3-4B-q4f16_1-MLC');
  expect(recommendedJudge(adapter([])).id).toBe('Qwen3-1.7B-q4f32_1-MLC');
  const narrow = adapter(['shader-f16'], { maxStorageBufferBindingSize: 2 ** 27 });
  expect(whyUnfit(findModel('small'), narrow)).toMatch(/cannot hold Qwen3-1.7B.*SmolLM2-1.7B.* would fit/);
  expect(whyUnfit(recommendedJudge(narrow), narrow)).toBeUndefined();
  expect(recommendedJudge({ ...adapter(['shader-f16']), integrated: true }).id).toBe('Qwen3-1.7B-q4f16_1-MLC');
  expect(adapter([], { maxStorageBuffersPerShaderStage: 8 }).reason).toMatch(/8 storage buffers/);
});
