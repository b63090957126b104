import { CellFailure, Halt } from '../../core/errors';
import { at, sum } from '../../core/lists';
import { round } from '../../core/numbers';
import type { Judge, Loaded, OutputShape } from '../../core/ports';
import { SYSTEM } from './chat-format';
import { ChatServer, type Completion, type ServerSettings } from './chat-server';
import { CutPrompts } from './cut-prompts';
import { grammarFor, readReply } from './reply';
import { type Quirk, type Ask, requestBody, quirksIn } from './dialect';
import { spellingsOf, verdictFrom } from './odds';
import { knownAnswers, opinionsOf } from './known-answers';
import { sha256 } from '../../core/hash';

/** vLLM and Ollama allow 20; TGI allows 5 unless it is told otherwise. */
const TOP_TOKENS = [20, 5];
const NO_PROBABILITIES =
  'This server gives no token probabilities, so each verdict is a plain label, with a probability of 0 or 1.';

const ABOUT_PROBABILITIES = /logprob|top_n_tokens|probabilit/i;
/** A server that ignores the schema lets the model write its label bare, or put the JSON in a fence. */
const LABEL_ALONE = /^(?:(\w+)\.?|(?:```\w*\s*)?\{\s*"label"\s*:\s*"(\w+)"\s*\}(?:\s*```)?)$/;
const EMPTY_THOUGHT = /^\s*<think>\s*<\/think>\s*/;

/** The candidates for the reply's first token, after an empty think block if it has one. */
function topTokensOf({ logprobs }: Completion) {
  const tokens = logprobs?.content ?? [];
  const thoughtEnd = tokens.findIndex(({ token }) => token?.includes('</think>'));
  const first = thoughtEnd < 0 ? tokens[0] : tokens.slice(thoughtEnd + 1).find(({ token }) => token?.trim());
  return first?.top_logprobs ?? [];
}

const thinks = ({ message }: Completion): boolean =>
  Boolean(
    message?.reasoning_content?.trim() ||
    message?.reasoning?.trim() ||
    message?.content?.replace(EMPTY_THOUGHT, '').startsWith('<think>'),
  );

/** Under a schema or grammar, LM Studio may file the whole reply as reasoning. */
const replyOf = ({ message, finish_reason }: Completion): string =>
  message?.content || (finish_reason !== 'length' && message?.reasoning_content) || '';

class ServerJudge implements Judge {
  /** 0 for a server that gives no probabilities. */
  topTokens = 0;
  readonly cuts = new CutPrompts(
    async (prompt, system) => (await this.send({ prompt, system, maxTokens: 1 })).promptTokens,
  );
  private readonly quirks = new Set<Quirk>();

  constructor(
    private readonly server: ChatServer,
    private readonly model: string,
  ) {}

  private async complete(prompt: string, settings: Omit<Ask, 'prompt' | 'system'>, system = SYSTEM) {
    const reply = await this.send({ prompt, system, ...settings });
    await this.cuts.check(prompt, system, reply.promptTokens);
    return reply;
  }

  private send(ask: Ask): Promise<Completion> {
    let sentWith = new Set<Quirk>();
    return this.server.complete(
      () => requestBody(this.model, ask, (sentWith = new Set(this.quirks))),
      (complaint) => quirksIn(complaint).filter((quirk) => !sentWith.has(quirk) && this.quirks.add(quirk)).length > 0,
    );
  }

  /** Finds out how to stop the model thinking aloud, and whether the server gives probabilities. */
  async probe(): Promise<void> {
    for (const remedy of ['effort', 'softSwitch'] as const) {
      if (!thinks(await this.complete('Reply Yes.', { maxTokens: 8 }))) break;
      this.quirks.add(remedy);
    }
    for (const topTokens of TOP_TOKENS) {
      const reply = await this.complete('Reply Yes.', { maxTokens: 1, topTokens }).catch((error: unknown) => {
        if (error instanceof CellFailure && ABOUT_PROBABILITIES.test(error.message)) return {};
        throw error;
      });
      if (topTokensOf(reply).length) return void (this.topTokens = topTokens);
    }
  }

  private async byProbability(prompt: string, labels: string[]): Promise<number[]> {
    const top = topTokensOf(await this.complete(prompt, { maxTokens: 1, topTokens: this.topTokens }));
    if (!top.length) throw new CellFailure('bad_reply', 'The judge’s server sent no probabilities with this reply.');
    const massOf = (label: string): number =>
      sum(
        top
          .filter(({ token }) => spellingsOf(label).includes(token?.trim()))
          .map(({ logprob }) => Math.exp(logprob ?? NaN)),
      );
    return verdictFrom(labels.map(massOf), labels, top[0]?.token);
  }

  private async byLabel(prompt: string, labels: string[]): Promise<number[]> {
    const schema = {
      type: 'object',
      properties: { label: { type: 'string', enum: labels } },
      required: ['label'],
      additionalProperties: false,
    };
    const reply = replyOf(await this.complete(prompt, { maxTokens: 24, schema })).replace(EMPTY_THOUGHT, '');
    const label = LABEL_ALONE.exec(reply.trim())?.slice(1).find(Boolean);
    if (!label || !labels.includes(label))
      throw new CellFailure(
        'bad_reply',
        `The judge did not reply with one of ${labels.join(', ')}. It wrote ${JSON.stringify(reply.slice(0, 60))}.`,
      );
    return labels.map((one) => Number(one === label));
  }

  /** The first question goes alone, so that the others find the prefix in the server's cache. */
  async choose(prefix: string, questions: string[], labels: string[]): Promise<number[][]> {
    const ask = (question: string) =>
      this.topTokens ? this.byProbability(prefix + question, labels) : this.byLabel(prefix + question, labels);
    return questions.length ? [await ask(at(questions, 0)), ...(await Promise.all(questions.slice(1).map(ask)))] : [];
  }

  async write(prefix: string, request: string, shape: OutputShape, system?: string): Promise<string[]> {
    const reply = await this.complete(
      prefix + request,
      { maxTokens: shape.maxTokens, grammar: grammarFor(shape) },
      system,
    );
    return readReply(replyOf(reply) || (thinks(reply) ? '<think>' : ''), reply.finish_reason === 'length', shape);
  }
}

/** What llama.cpp (`meta`), vLLM (`root`) and others say of the files behind a name. */
interface Served {
  id: string;
  meta?: unknown;
  root?: unknown;
  digest?: unknown;
}

async function connect(server: ChatServer): Promise<Loaded<Judge>> {
  const served = (await server.request<{ data?: Served[] | null }>('/models')).data ?? [];
  const id = server.settings.model ?? (served.length === 1 ? served[0]?.id : undefined);
  if (!id)
    throw new Halt(
      `Name the judge's model with --judge. ${server.name} serves: ${served.map((model) => model.id).join(', ') || 'none'}.`,
    );
  const judge = new ServerJudge(server, id);
  await judge.probe();
  const { meta, root, digest } = served.find((model) => model.id === id) ?? served[0] ?? {};
  const checked = await knownAnswers(judge);
  const fingerprint = {
    files: (await sha256(JSON.stringify([meta, root, digest, judge.topTokens > 0]))).slice(0, 12),
    answers: [...checked.odds, ...(await opinionsOf(judge, judge.topTokens > 0))].map((probability) =>
      round(probability, 3),
    ),
  };
  judge.cuts.calibrate();
  const warning = [checked.warning, !judge.topTokens && NO_PROBABILITIES].filter(Boolean).join(' ');
  return {
    model: judge,
    record: {
      id,
      revision: server.name,
      precision: 'as served',
      device: `server at ${server.name}`,
      fingerprint,
      ...(checked.warning && { failedCheck: true }),
      ...(warning && { warning }),
    },
  };
}

/** A server that fails these first, plain requests would fail every row. */
export const loadServerJudge = (settings: ServerSettings): Promise<Loaded<Judge>> =>
  connect(new ChatServer(settings)).catch((error: unknown) => {
    throw error instanceof CellFailure ? new Halt(error.message) : error;
  });
