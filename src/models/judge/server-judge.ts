import { CellFailure, Halt } from '../../core/errors';
import { at, sum } from '../../core/lists';
import { round } from '../../core/numbers';
import type { Judge, Loaded, OutputShape } from '../../core/ports';
import { SYSTEM } from './chat-format';
import { ChatServer, type Completion, type ServerSettings } from './chat-server';
import { knownAnswerWarning } from './known-answers';
import { defused, grammarFor, readReply } from './reply';

/** vLLM and Ollama allow 20; TGI allows 5 unless it is told otherwise. */
const TOP_TOKENS = [20, 5];
const NO_PROBABILITIES =
  'This server gives no token probabilities, so each verdict is a plain label, with a probability of 0 or 1.';

const topTokensOf = ({ logprobs }: Completion) => logprobs?.content?.[0]?.top_logprobs ?? [];

const thinks = ({ message }: Completion): boolean =>
  Boolean(message?.reasoning_content || message?.reasoning || message?.content?.startsWith('<think>'));

class ServerJudge implements Judge {
  /** 0 for a server that gives no probabilities. */
  topTokens = 0;
  /** Ollama ignores the template's switch and wants this, which older vLLM refuses; so it is sent only where needed. */
  private effort?: 'none';

  constructor(
    private readonly server: ChatServer,
    private readonly model: string,
  ) {}

  private complete(prompt: string, settings: object, system = SYSTEM): Promise<Completion> {
    const messages = [
      { role: 'system', content: system },
      { role: 'user', content: defused(prompt) },
    ];
    return this.server.complete({
      model: this.model,
      messages,
      temperature: 0,
      chat_template_kwargs: { enable_thinking: false },
      reasoning_effort: this.effort,
      ...settings,
    });
  }

  private sound(settings: object): Promise<Completion> {
    return this.complete('Reply Yes.', settings).catch((error: unknown) => {
      if (error instanceof CellFailure) return {};
      throw error;
    });
  }

  async probe(): Promise<void> {
    if (thinks(await this.sound({ max_tokens: 8 }))) this.effort = 'none';
    for (const count of TOP_TOKENS) {
      const reply = await this.sound({ max_tokens: 1, logprobs: true, top_logprobs: count });
      if (topTokensOf(reply).length) return void (this.topTokens = count);
    }
  }

  private async byProbability(prompt: string, labels: string[]): Promise<number[]> {
    const top = topTokensOf(
      await this.complete(prompt, { max_tokens: 1, logprobs: true, top_logprobs: this.topTokens }),
    );
    const masses = labels.map((label) =>
      sum(top.filter(({ token }) => token.trim() === label).map(({ logprob }) => Math.exp(logprob))),
    );
    if (!sum(masses)) {
      throw new CellFailure(
        'bad_reply',
        `The judge began with ${JSON.stringify(top[0]?.token ?? '')}, not one of ${labels.join(', ')}.`,
      );
    }
    return masses.map((mass) => round(mass / sum(masses), 5));
  }

  private async byLabel(prompt: string, labels: string[]): Promise<number[]> {
    const schema = {
      type: 'object',
      properties: { label: { type: 'string', enum: labels } },
      required: ['label'],
      additionalProperties: false,
    };
    const { message } = await this.complete(prompt, {
      max_tokens: 24,
      response_format: { type: 'json_schema', json_schema: { name: 'verdict', schema } },
    });
    const label = /^\s*\{\s*"label"\s*:\s*"(\w+)"\s*\}\s*$/.exec(message?.content ?? '')?.[1];
    if (!label || !labels.includes(label))
      throw new CellFailure('bad_reply', `The judge did not reply with one of ${labels.join(', ')}.`);
    return labels.map((one) => Number(one === label));
  }

  /** The first question goes alone, so that the others find the prefix in the server's cache. */
  async choose(prefix: string, questions: string[], labels: string[]): Promise<number[][]> {
    const ask = (question: string) =>
      this.topTokens ? this.byProbability(prefix + question, labels) : this.byLabel(prefix + question, labels);
    return questions.length ? [await ask(at(questions, 0)), ...(await Promise.all(questions.slice(1).map(ask)))] : [];
  }

  async write(prefix: string, request: string, shape: OutputShape, system?: string): Promise<string[]> {
    const grammar = grammarFor(shape);
    // llama.cpp reads the first field and vLLM the second.
    const bounds = grammar && { grammar, structured_outputs: { grammar } };
    const reply = await this.complete(prefix + request, { max_tokens: shape.maxTokens, ...bounds }, system);
    return readReply(
      reply.message?.content || (thinks(reply) ? '<think>' : ''),
      reply.finish_reason === 'length',
      shape,
    );
  }
}

export async function loadServerJudge(settings: ServerSettings): Promise<Loaded<Judge>> {
  const server = new ChatServer(settings);
  const { data: served = [] } = await server.request<{ data?: { id: string }[] }>('/models');
  const id = settings.model ?? (served.length === 1 ? served[0]?.id : undefined);
  if (!id)
    throw new Halt(
      `Name the judge's model with --judge. ${server.name} serves: ${served.map((model) => model.id).join(', ') || 'none'}.`,
    );
  const judge = new ServerJudge(server, id);
  await judge.probe();
  const warning = [await knownAnswerWarning(judge), !judge.topTokens && NO_PROBABILITIES].filter(Boolean).join(' ');
  return {
    model: judge,
    record: {
      id,
      revision: server.name,
      precision: 'as served',
      device: `server at ${server.name}`,
      ...(warning && { warning }),
    },
  };
}
