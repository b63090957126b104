import { Agent, fetch } from 'undici';
import type { Answered, Asked } from '../../core/assistant';
import { causeOf } from '../../core/errors';
import { round } from '../../core/numbers';
import { pause } from '../../core/pause';
import { LIMITS } from '../../import/limits';
import { pickText } from '../../import/logs/values';
import { keyRemover } from '../../text/safety/keys';
import { answerIn, bodyFor, type Api } from './api';

export interface AssistantSettings {
  /** With `api`, the address that is posted to; without, the base of OpenAI's routes. */
  url: string;
  api?: Api;
  model?: string;
  headers: Record<string, string>;
  /** What must never be written out, even if the assistant sends it back. */
  secrets: string[];
  concurrency: number;
  /** Seconds, for each attempt. */
  timeout: number;
  retries: number;
}

interface Reply {
  /** 0 for none. */
  status: number;
  text: string;
  /** Seconds. */
  retryAfter?: number;
}

const BACKOFF_SECONDS = 0.5;
const LONGEST_WAIT_SECONDS = 300;

function secondsIn(retryAfter: string | null): number | undefined {
  const seconds = /^[\d.]+$/.test(retryAfter ?? '')
    ? Number(retryAfter)
    : (Date.parse(retryAfter ?? '') - Date.now()) / 1000;
  return Number.isNaN(seconds) ? undefined : seconds;
}

const mayPass = ({ status }: Reply): boolean => [0, 408, 429].includes(status) || status >= 500;

export class AssistantClient {
  private readonly dispatcher = new Agent({
    headersTimeout: 0,
    bodyTimeout: 0,
    maxResponseSize: 4 * LIMITS.cellLength,
  });
  private model?: string;
  /** When the server has asked for a pause, no request goes out before this time. */
  private notBefore = 0;

  constructor(readonly settings: AssistantSettings) {
    this.model = settings.model;
  }

  private async send(url: string, body: unknown, signal: AbortSignal | undefined): Promise<Reply> {
    const { headers, timeout, secrets } = this.settings;
    const limit = AbortSignal.timeout(1000 * timeout);
    try {
      const response = await fetch(url, {
        dispatcher: this.dispatcher,
        headers: { 'content-type': 'application/json', ...headers },
        signal: AbortSignal.any([limit, ...(signal ? [signal] : [])]),
        redirect: 'manual',
        ...(body !== undefined && { method: 'POST', body: JSON.stringify(body) }),
      });
      const text = keyRemover(secrets)(await response.text());
      return { status: response.status, text, retryAfter: secondsIn(response.headers.get('retry-after')) };
    } catch (error) {
      return {
        status: 0,
        text: limit.aborted ? `it timed out after ${timeout} seconds.` : `the request failed (${causeOf(error)}).`,
      };
    }
  }

  private async post(asked: Asked, signal: AbortSignal | undefined): Promise<Reply> {
    const { url, api } = this.settings;
    if (api) return this.send(url, bodyFor(api.body, asked), signal);
    const { model } = this;
    const reply = await this.send(`${url}/chat/completions`, { model, messages: asked.messages }, signal);
    if (model || ![400, 404, 422].includes(reply.status) || !/model/i.test(reply.text)) return reply;
    // The server wants a model named. If it lists only one, that is the one.
    const { text: listed } = await this.send(`${url}/models`, undefined, signal);
    this.model ??= pickText(listed, 'data.1.id') ? undefined : pickText(listed, 'data.0.id');
    return this.model
      ? this.post(asked, signal)
      : { ...reply, text: `${reply.text.slice(0, 200)} Name the model with --assistant-model.` };
  }

  private read({ status, text, retryAfter = 0 }: Reply, latency: number): Answered {
    if (!status) return { error: text };
    const advice = [401, 403].includes(status) ? ' A key is read from CHAMBERS_ASSISTANT_KEY.' : '';
    if (status >= 300 && retryAfter > LONGEST_WAIT_SECONDS)
      return { error: `it answered ${status}, and asks for a wait of ${Math.round(retryAfter)} seconds.` };
    if (status >= 300) return { error: `it answered ${status}: ${text.slice(0, 300)}${advice}` };
    let reply: unknown = text;
    try {
      reply = JSON.parse(text);
    } catch {
      if (this.settings.api?.answer !== '') return { error: `its reply is not JSON: ${text.slice(0, 200)}` };
    }
    return answerIn(reply, this.settings.api, latency);
  }

  async ask(asked: Asked, signal?: AbortSignal): Promise<Answered> {
    for (let attempt = 0; ; attempt++) {
      while (Date.now() < this.notBefore && !signal?.aborted) await pause(this.notBefore - Date.now(), signal);
      const began = performance.now();
      const reply = signal?.aborted ? undefined : await this.post(asked, signal);
      if (!reply || (signal?.aborted && !reply.status)) return { error: 'the asking was stopped.' };
      const { retryAfter = 0 } = reply;
      const isLast = attempt >= this.settings.retries || retryAfter > LONGEST_WAIT_SECONDS || signal?.aborted;
      if (!mayPass(reply) || isLast) return this.read(reply, round((performance.now() - began) / 1000, 3));
      this.notBefore = Math.max(this.notBefore, Date.now() + 1000 * retryAfter);
      await pause(1000 * BACKOFF_SECONDS * 2 ** attempt, signal);
    }
  }
}
