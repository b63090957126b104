import { Halt, InputError } from '../../core/errors';
import type { Run } from '../../core/run';
import { filesInMemory } from '../../models/browser/files';
import { runLetGo } from '../../storage/locks';
import { listen } from '../../storage/tab-messages';
import { updateRun } from '../../storage/runs';
import { Bridge } from '../../workers/bridge';
import type { EvaluationApi } from '../../workers/models';
import url from '../../workers/models?worker&url';
import { BASE } from './files';
import { library } from './library.svelte';
import { models } from './models.svelte';
import { Task, type Doing } from './task.svelte';
import type { Surroundings } from '../../models/browser/platform';
import { rememberSpeeds } from './device-speeds';

type Request = Exclude<keyof EvaluationApi, 'pause'>;

/** This tab's one evaluation worker, which holds the models, and the run that it is working on. */
class Evaluation {
  readonly task = new Task();
  /** The run that `task` is, or last was, about. */
  runId = $state<string>();
  /** The run that starts once the present one has paused. */
  nextRunId = $state<string>();
  /** The run that was paused for the present one. */
  displacedId = $state<string>();
  pausing = $state(false);
  /** The run whose worker was ended, until its new state is stored and read. */
  stoppingId = $state<string>();
  private readonly worker = new Bridge<EvaluationApi>(url);
  private cpuOnly = false;
  private ended: Promise<unknown> = Promise.resolve();
  private wakeLock?: Promise<WakeLockSentinel | undefined>;

  constructor() {
    // The browser drops a wake lock when its tab is hidden.
    document.addEventListener('visibilitychange', () => this.task.busy && this.stayAwake());
    // The worker holds an index of the lab's text, and may be about to store something.
    listen(({ about }) => about === 'erasing' && this.worker.stop(new InputError('Everything was erased.')));
  }

  private stayAwake(): void {
    this.wakeLock = navigator.wakeLock?.request().catch(() => undefined);
  }

  async ask<Name extends Request>(
    name: Name,
    input: Omit<Parameters<EvaluationApi[Name]>[0], 'place'>,
    { report, signal }: Doing,
  ): Promise<Awaited<ReturnType<EvaluationApi[Name]>>> {
    signal.throwIfAborted();
    const place: Surroundings = {
      base: BASE,
      judgeServer: models.server?.judgeServer,
      cpuOnly: this.cpuOnly,
      filesInMemory,
    };
    const stop = (): void => this.worker.stop(new InputError('This was stopped along with a run. Start it again.'));
    // A run reports no progress while it scores, so only the worker's end can stop it.
    if (name === 'run') signal.addEventListener('abort', stop);
    try {
      return await this.worker.call(
        name,
        { ...input, place } as unknown as Parameters<EvaluationApi[Name]>[0],
        report,
        signal,
      );
    } catch (error) {
      // A runtime or GPU device that has failed stays failed, so the next attempt gets a new worker.
      if (error instanceof Halt && !signal.aborted) {
        this.cpuOnly ||= /gpu|device/i.test(error.message);
        if (name === 'run' || !this.task.busy) stop();
      }
      throw error;
    } finally {
      signal.removeEventListener('abort', stop);
    }
  }

  isOn(runId: string): boolean {
    return (this.task.busy && this.runId === runId) || this.stoppingId === runId;
  }

  /** Starts or continues a run, after pausing any other in this tab. */
  async start({ id, setup }: Run, retry = false): Promise<void> {
    const displaced = this.task.busy && this.runId !== id ? this.runId : undefined;
    this.nextRunId = id;
    await this.pause().finally(() => (this.nextRunId = undefined));
    this.displacedId = displaced;
    this.runId = id;
    this.stayAwake();
    await (this.ended = this.task.run(async (doing) => {
      await models.ensure(setup, doing);
      rememberSpeeds(await this.ask('run', { runId: id, retry }, doing));
      await library.refresh();
    }, 'Starting'));
    this.pausing = false;
    await (await this.wakeLock)?.release();
  }

  /** Lets the cell in hand finish. */
  async pause(): Promise<void> {
    if (!this.task.busy) return;
    this.pausing = true;
    if (!this.task.progress?.isScoring) return this.stop('paused');
    await this.worker.call('pause', undefined).catch(() => undefined);
    await this.ended;
  }

  /** Stops at once. Finished results stay. */
  async stop(state: 'paused' | 'cancelled'): Promise<void> {
    const id = this.runId;
    if (!id) return;
    this.stoppingId = id;
    this.task.cancel();
    try {
      await this.ended;
      await runLetGo(id);
      await updateRun(id, { state });
      await library.refresh();
    } finally {
      this.stoppingId = undefined;
    }
  }
}

export const evaluation = new Evaluation();
