import { CellFailure, Halt, messageOf } from '../../core/errors';

export interface ServerSettings {
  /** Up to and including `/v1`. */
  url: string;
  /** The address to name in messages and records, where `url` is a relay. */
  shownAs?: string;
  model?: string;
  key?: string;
  /** The most requests in flight at once. */
  concurrency: number;
  fetch?: (url: string, init: RequestInit) => Promise<Response>;
  /** Milliseconds before the first retry; each later wait is twice the last. */
  backoff?: number;
}

export interface Completion {
  finish_reason?: string;
  message?: { content?: string | null; reasoning_content?: string | null; reasoning?: string | null };
  logprobs?: { content?: { top_logprobs?: { token: string; logprob: number }[] }[] | null } | null;
}

const ATTEMPTS = 7;
const TOO_LONG = /context (?:length|size|window)|too long|too many tokens|must be <=|maximum (?:model )?len/i;

/** An OpenAI-compatible server. There is no time limit on a request, since a busy server queues it. */
export class ChatServer {
  readonly name: string;
  private inFlight = 0;
  private readonly waiting: (() => void)[] = [];

  constructor(readonly settings: ServerSettings) {
    this.name = settings.shownAs ?? settings.url;
  }

  private async send(path: string, body?: object): Promise<{ status: number; text: string; retryAfter: number }> {
    const { url, key, fetch: send = (address, init) => fetch(address, init) } = this.settings;
    const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
    try {
      const response = await send(url + path, {
        headers,
        redirect: 'error',
        ...(body && { method: 'POST', body: JSON.stringify(body) }),
      });
      return {
        status: response.status,
        text: await response.text(),
        retryAfter: Number(response.headers.get('retry-after')) || 0,
      };
    } catch (error) {
      return { status: 0, text: messageOf(error instanceof Error && error.cause ? error.cause : error), retryAfter: 0 };
    }
  }

  private fault(status: number, text: string): Error {
    const said = text.slice(0, 300);
    if (status === 0 || status === 502) return new Halt(`The judge at ${this.name} cannot be reached (${said}).`);
    if (status === 429 || status === 503)
      return new Halt(`The judge at ${this.name} stays busy or unavailable (${status}): ${said}`);
    if ([401, 403].includes(status))
      return new Halt(`The judge at ${this.name} refused the key. Set CHAMBERS_JUDGE_KEY.`);
    if (status === 404) return new Halt(`${this.name} has no such route or model: ${said}`);
    if (TOO_LONG.test(text))
      return new CellFailure('too_long', `This row is longer than the server's context: ${said}`);
    return new CellFailure('server_error', `The judge's server answered ${status}: ${said}`);
  }

  async request<T>(path: string, body?: object): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const { status, text, retryAfter } = await this.send(path, body);
      if (status === 200) {
        try {
          return JSON.parse(text) as T;
        } catch {
          // A reply that was cut short is tried again.
        }
      }
      const mayPass = [0, 200, 429].includes(status) || (status >= 500 && !TOO_LONG.test(text));
      if (!mayPass || attempt === ATTEMPTS) throw this.fault(status, text);
      const wait = Math.max(Math.min(retryAfter, 60) * 1000, (this.settings.backoff ?? 500) * 2 ** (attempt - 1));
      await new Promise((resolve) => setTimeout(resolve, wait));
    }
  }

  async complete(body: object): Promise<Completion> {
    if (this.inFlight < this.settings.concurrency) this.inFlight++;
    else await new Promise<void>((resolve) => this.waiting.push(resolve));
    try {
      const { choices: [first] = [] } = await this.request<{ choices?: Completion[] }>('/chat/completions', body);
      if (!first) throw new CellFailure('bad_reply', "The judge's server sent no completion.");
      return first;
    } finally {
      const next = this.waiting.shift();
      if (next) next();
      else this.inFlight--;
    }
  }
}
