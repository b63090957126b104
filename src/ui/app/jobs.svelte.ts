// Long work that belongs to the app: every screen and tab sees it and can cancel it, and it goes on after a reload.
import { untrack } from 'svelte';
import { holdingJob } from '../../storage/locks';
import { announce, listen } from '../../storage/tab-messages';
import type { Progress } from '../../workers/bridge';
import { forget, recall, remember, rememberedKeys } from './tab-memory';
import { Task, type Doing } from './task.svelte';

const PENDING = 'job ';
const HEARTBEAT_MS = 400;
/** A page that is being reloaded loses its connections first, which must not count as the job's end. */
const UNLOADING_MS = 2000;

export class Job {
  title = $state('');
  /** How many screens show it in place. */
  watchers = $state(0);
  private readonly task = new Task();
  private elsewhere = $state.raw<Progress>();
  private outcome?: Promise<unknown>;

  constructor(readonly key: string) {}

  get progress(): Progress | undefined {
    return this.elsewhere ?? this.task.progress;
  }

  get busy(): boolean {
    return this.progress !== undefined;
  }

  get error(): string {
    return this.task.error;
  }

  /** Joins the work if it has begun. Gives nothing if it fails or is cancelled. */
  run<T>(title: string, input: unknown, work: (doing: Doing) => Promise<T>): Promise<T | undefined> {
    if (!this.task.busy) this.outcome = this.begin(title, input, work);
    return this.outcome as Promise<T | undefined>;
  }

  private async begin<T>(title: string, input: unknown, work: (doing: Doing) => Promise<T>): Promise<T | undefined> {
    const { key, task } = this;
    const announced = async (doing: Doing): Promise<T> => {
      const tell = (): void => task.progress && announce({ about: 'job', key, title, progress: task.progress });
      const heartbeat = setInterval(tell, HEARTBEAT_MS);
      return work(doing).finally(() => clearInterval(heartbeat));
    };
    this.title = title;
    remember(PENDING + key, input);
    const result = await task.run((doing) => holdingJob(key, () => announced(doing), doing.signal), 'Starting');
    const settle = (): void => void (task.busy || forget(PENDING + key));
    if (task.error) setTimeout(settle, UNLOADING_MS);
    else settle();
    return result;
  }

  /** Shows another tab's progress, until that tab lets go of the job or dies. */
  follow(title: string, progress: Progress): void {
    if (this.task.busy) return;
    if (!this.elsewhere) void holdingJob(this.key, () => (this.elsewhere = undefined));
    [this.title, this.elsewhere] = [title, progress];
  }

  stopHere(): void {
    this.task.cancel();
  }

  cancel(): void {
    this.stopHere();
    if (this.elsewhere) announce({ about: 'cancel', key: this.key });
  }

  dismissError(): void {
    this.task.error = '';
  }
}

class Jobs {
  private readonly byKey = new Map<string, Job>();
  all = $state.raw<Job[]>([]);

  constructor() {
    listen((message) => {
      if (message.about === 'job') this.get(message.key).follow(message.title, message.progress);
      else if (message.about === 'cancel') this.get(message.key).stopHere();
    });
  }

  get(key: string): Job {
    const job = this.byKey.get(key) ?? new Job(key);
    // A screen may ask for a job while it is being drawn, when no state may change.
    if (!this.byKey.has(key)) queueMicrotask(() => (this.all = [...this.byKey.values()]));
    this.byKey.set(key, job);
    return job;
  }

  /** Takes a job out of the app's strip while a screen shows it in place. Call it in an effect, and return the result. */
  watch(key: string | undefined): (() => void) | undefined {
    const job = key ? this.get(key) : undefined;
    if (job) untrack(() => job.watchers++);
    return job && (() => untrack(() => job.watchers--));
  }

  /** Starts again the jobs that a reload cut off, of those whose keys begin with `kind`. */
  resume<Input>(kind: string, start: (input: Input) => unknown): void {
    for (const key of rememberedKeys(PENDING + kind)) start(recall<Input>(key) as Input);
  }
}

export const jobs = new Jobs();
