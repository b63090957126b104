import { messageOf } from '../../core/errors';
import { listen } from '../../storage/tab-messages';
import type { Progress, Report } from '../../workers/bridge';

export interface Doing {
  report: Report;
  signal: AbortSignal;
}

const working = new Set<Task>();
listen(({ about }) => about === 'erasing' && working.forEach((task) => task.cancel()));

/** One piece of work at a time, with its progress, its error and a way to cancel it. */
export class Task {
  progress = $state.raw<Progress>();
  error = $state('');
  private controller = $state.raw<AbortController>();

  get busy(): boolean {
    return this.controller !== undefined;
  }

  /** Gives nothing if the work fails or is cancelled. Earlier work is cancelled. */
  async run<T>(work: (doing: Doing) => Promise<T>, stage?: string): Promise<T | undefined> {
    this.cancel();
    const { signal } = (this.controller = new AbortController());
    working.add(this);
    [this.error, this.progress] = ['', stage ? { stage } : undefined];
    try {
      const result = await work({ signal, report: (progress) => !signal.aborted && (this.progress = progress) });
      return signal.aborted ? undefined : result;
    } catch (error) {
      if (!signal.aborted) this.error = messageOf(error);
      return undefined;
    } finally {
      if (!signal.aborted) this.end();
    }
  }

  cancel(): void {
    this.controller?.abort();
    this.end();
  }

  private end(): void {
    working.delete(this);
    this.controller = this.progress = undefined;
  }
}
