import { CellFailure, Halt, causeOf } from '../../core/errors';
import { queueOf, type Queue } from '../../core/queue';
import { pause } from '../../core/pause';
import { keyRemover, KEY_LENGTH } from '../../text/safety/keys';

export interface ServerWatch {
  /** Cuts off every request, as when a run is paused. */
  signal?: AbortSignal;
  /** Hears why nothing is happening, and then `undefined` when the server answers again. */
  onWaiting?: (message?: string) => void;
}

export interface ServerSettings extends ServerWatch {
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
  /** Seconds for which the server may finish no request at all. 120 unless given. */
  timeout?: number;
}

export interface Completion {
  /** How many tokens of the prompt the server says that it read. */
  promptTokens?: number;
  finish_reason?: string;
  message?: { content?: string | null; reasoning_content?: string | null; reasoning?: string | null };
  logprobs?: { content?: { token?: string; top_logprobs?: { token: string; logprob: number }[] }[] | null } | null;
}

const ATTEMPTS = 7;
const TIMEOUT_SECONDS = 120;
const QUIET_SECONDS = 5;
/** Rows can fail for faults of their own, but not this many with no success between them. */
const FAILURES_IN_A_ROW = 8;
const TOO_LONG =
  /context (?:length|size|window)|too long|too many tokens|must be <=|must have less than \d+ tokens|maximum (?:model )?len/i;

interface Reply {
  status: number;
  text: string;
  retryAfter: number;
}

const statusOf = ({ status }: Reply): string => (status === 200 ? 'with no completion' : String(status));

/** The body of a reply that is no failure in disguise. */
function contentOf({ status, text }: Pick<Reply, 'status' | 'text'>): object | undefined {
  try {
    const body = JSON.parse(text) as { error?: unknown } | null;
    return status === 200 && body && typeof body === 'object' && !body.error ? body : undefined;
  } catch {
    return undefined;
  }
}

/** A server's reply without the key. A dummy key such as "none" may stand in a verdict, so only an error loses that. */
export function withoutKey({ status, text }: Pick<Reply, 'status' | 'text'>, key = ''): string {
  return key.length < KEY_LENGTH && contentOf({ status, text }) ? text : keyRemover([key])(text);
}

/** An OpenAI-compatible server. A request may wait for any time in its queue, as long as the server finishes others. */
export class ChatServer {
  readonly name: string;
  private readonly inQueue: Queue;
  private readonly halting = new AbortController();
  private readonly signal: AbortSignal;
  private failures = 0;
  private sending = 0;
  private timers: ReturnType<typeof setTimeout>[] = [];
  private waitingFor?: string;

  constructor(readonly settings: ServerSettings) {
    this.inQueue = queueOf(settings.concurrency);
    this.name = settings.shownAs ?? settings.url;
    this.signal = AbortSignal.any([this.halting.signal, ...(settings.signal ? [settings.signal] : [])]);
  }

  private tell(cause?: string): void {
    const message = cause && `Waiting for the judge at ${this.name}: ${cause}`;
    if (message !== this.waitingFor) this.settings.onWaiting?.((this.waitingFor = message));
  }

  /** Starts the wait for the server's next reply anew. */
  private watchSilence(): void {
    const { timeout = TIMEOUT_SECONDS } = this.settings;
    const stuck = new Halt(
      `The judge at ${this.name} has finished no reply for ${timeout} seconds. If it is only slow, raise --judge-timeout.`,
    );
    this.timers.forEach(clearTimeout);
    this.timers = this.sending
      ? [
          setTimeout(() => this.tell('it has not answered yet'), 1000 * QUIET_SECONDS),
          setTimeout(() => this.halting.abort(stuck), 1000 * timeout),
        ]
      : [];
  }

  private async send(path: string, body?: object): Promise<Reply> {
    const { url, key, fetch: send = (address, init) => fetch(address, init) } = this.settings;
    const headers = { 'content-type': 'application/json', ...(key && { authorization: `Bearer ${key}` }) };
    if (!this.sending++) this.watchSilence();
    try {
      const signal = AbortSignal.any([this.signal]);
      const response = await send(url + path, {
        headers,
        signal,
        redirect: 'error',
        ...(body && { method: 'POST', body: JSON.stringify(body) }),
      });
      return {
        status: response.status,
        text: withoutKey({ status: response.status, text: await response.text() }, key),
        retryAfter: Number(response.headers.get('retry-after')) || 0,
      };
    } catch (error) {
      return { status: 0, text: withoutKey({ status: 0, text: causeOf(error) }, key), retryAfter: 0 };
    } finally {
      this.sending--;
      this.watchSilence();
    }
  }

  private fault(reply: Reply): Error {
    const { status, text } = reply;
    const said = text.slice(0, 300);
    if (status === 0 || status === 502) return new Halt(`The judge at ${this.name} cannot be reached (${said}).`);
    if (status === 429 || status === 503)
      return new Halt(`The judge at ${this.name} stays busy or unavailable (${status}): ${said}`);
    if ([401, 403].includes(status))
      return new Halt(`The judge at ${this.name} refused the key. Set CHAMBERS_JUDGE_KEY.`);
    if (status === 404) return new Halt(`${this.name} has no such route or model: ${said}`);
    if (status === 413 || TOO_LONG.test(text))
      return new CellFailure('too_long', `This row is longer than the server's context: ${said}`);
    if (++this.failures >= FAILURES_IN_A_ROW)
      return new Halt(`The judge at ${this.name} keeps failing. It answered ${statusOf(reply)}: ${said}`);
    return new CellFailure('server_error', `The judge's server answered ${statusOf(reply)}: ${said}`);
  }

  /** `bodyOf` is called for each attempt. `adapt` hears what the server objects to, and is true if the next body will differ. */
  async request<T>(path: string, bodyOf?: () => object, adapt?: (complaint: string) => boolean): Promise<T> {
    for (let attempt = 1; ; attempt++) {
      const reply = await this.send(path, bodyOf?.());
      if (this.signal.aborted)
        throw this.halting.signal.aborted ? (this.halting.signal.reason as Halt) : new Halt('It was stopped.');
      const [{ status, text, retryAfter }, content] = [reply, contentOf(reply)];
      if (content) {
        this.failures = 0;
        this.tell();
        return content as T;
      }
      if (status && !TOO_LONG.test(text) && adapt?.(text)) continue;
      const mayPass = [0, 429].includes(status) || ((status === 200 || status >= 500) && !TOO_LONG.test(text));
      if (!mayPass || attempt >= ATTEMPTS) {
        const fault = this.fault(reply);
        if (fault instanceof Halt) this.halting.abort(fault);
        throw fault;
      }
      const waitMs = Math.max(Math.min(retryAfter, 60) * 1000, (this.settings.backoff ?? 500) * 2 ** (attempt - 1));
      const when = retryAfter ? ` in ${Math.round(waitMs / 1000)} seconds` : '';
      this.tell(
        status
          ? `it answered ${statusOf(reply)} (${text.slice(0, 120)}), and is being asked again${when}`
          : 'it cannot be reached',
      );
      await pause(waitMs, this.signal);
    }
  }

  complete(bodyOf: () => object, adapt?: (complaint: string) => boolean): Promise<Completion> {
    return this.inQueue(async () => {
      const { choices, usage } = await this.request<{
        choices?: (Completion | null)[] | null;
        usage?: { prompt_tokens?: number } | null;
      }>('/chat/completions', bodyOf, adapt);
      if (!choices?.[0]) throw new CellFailure('server_error', "The judge's server sent no completion.");
      return { ...choices[0], promptTokens: usage?.prompt_tokens };
    });
  }
}
