import { Halt, InputError, messageOf } from '../core/errors';

export interface Progress {
  stage: string;
  /** From 0 to 1, where it is known. */
  share?: number;
  /** The key of the job whose progress this is, where the work waits for one. */
  job?: string;
  /** Set once a run has its models, and is at its rows. */
  isScoring?: boolean;
}

export type Report = (progress: Progress) => void;

/** What a worker offers: functions of one plain argument. */
export type Api<T> = { [Name in keyof T]: (input: never, report: Report) => unknown };

type Reply =
  | { alive: string }
  | ({ id: number } & ({ progress: Progress } | { result: unknown } | { error: string; isInput: boolean }));

/** The user stopped the work; there is nothing to report. */
class Cancelled extends Error {}

/** The worker's side. */
export function expose<T extends Api<T>>(api: T): void {
  const send = (reply: Reply): void => postMessage(reply);
  // A worker that dies tells nobody, but the browser frees its locks.
  const alive = crypto.randomUUID();
  void navigator.locks.request(alive, () => new Promise(() => send({ alive })));
  const abandoned = new Set<number>();
  onmessage = async ({ data: { id, name, input } }: MessageEvent<{ id: number; name?: keyof T; input: never }>) => {
    if (!name) return void abandoned.add(id);
    const report: Report = (progress) => {
      if (abandoned.has(id)) throw new Cancelled();
      send({ id, progress });
    };
    try {
      send({ id, result: await api[name](input, report) });
    } catch (error) {
      send({ id, error: messageOf(error), isInput: error instanceof InputError });
    }
  };
}

interface Pending {
  resolve(result: never): void;
  reject(error: Error): void;
  report?: Report;
}

/** The page's side. The worker starts with the first call, and again after it has stopped or died. */
export class Bridge<T extends Api<T>> {
  private worker?: Worker;
  private readonly pending = new Map<number, Pending>();
  private calls = 0;

  constructor(private readonly url: string) {}

  private start(): Worker {
    // A worker made from a blob inherits the page's content security policy, even on a host that sends no headers.
    const entry = URL.createObjectURL(
      new Blob([`import ${JSON.stringify(new URL(this.url, location.href).href)};`], { type: 'text/javascript' }),
    );
    const worker = new Worker(entry, { type: 'module' });
    const died = (cause: string): void => {
      if (this.worker === worker) this.stop(new Halt(`The worker that does the heavy work stopped: ${cause}.`));
    };
    worker.onerror = (event) => died(event.message || 'its code could not be loaded');
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if ('alive' in data) {
        URL.revokeObjectURL(entry);
        return void navigator.locks.request(data.alive, () => died('it may have run out of memory'));
      }
      const call = this.pending.get(data.id);
      if ('progress' in data) return call?.report?.(data.progress);
      this.pending.delete(data.id);
      if ('result' in data) call?.resolve(data.result as never);
      else call?.reject(data.isInput ? new InputError(data.error) : new Halt(data.error));
    };
    return worker;
  }

  /** Starts the worker ahead of a call that is about to come. */
  prepare(): Worker {
    return (this.worker ??= this.start());
  }

  call<Name extends keyof T>(
    name: Name,
    input: Parameters<T[Name]>[0],
    report?: Report,
    signal?: AbortSignal,
  ): Promise<Awaited<ReturnType<T[Name]>>> {
    return new Promise((resolve, reject) => {
      const id = ++this.calls;
      this.prepare().postMessage({ id, name, input });
      this.pending.set(id, { resolve, reject, report });
      signal?.addEventListener('abort', () => this.abandon(id));
    });
  }

  /** Ends the worker, unless it has other work; then the call ends when it next reports its progress. */
  private abandon(id: number): void {
    if (!this.pending.has(id)) return;
    if (this.pending.size === 1) return this.stop();
    this.worker?.postMessage({ id });
  }

  /** Ends the worker at once. Its open transactions are undone. */
  stop(reason: Error = new Cancelled()): void {
    this.worker?.terminate();
    this.worker = undefined;
    for (const call of this.pending.values()) call.reject(reason);
    this.pending.clear();
  }
}
