import { isBundle } from '../../core/bundle';
import { checkFileSize } from '../../import/limits';
import type { ReadOptions } from '../../import/read';
import type { Draft, Remembered } from '../../workers/importing';
import { dataWork, dataWorker } from '../app/data-work';
import { library } from '../app/library.svelte';
import { route } from '../app/route.svelte';
import { Task, type Doing } from '../app/task.svelte';

/** The file that is being brought in. Its rows wait in a worker until the user accepts the columns. */
class Opening {
  readonly task = new Task();
  file = $state.raw<File>();
  options = $state.raw<ReadOptions>({});
  draft = $state.raw<Draft>();
  encodingFault = $state('');
  private readonly worker = dataWorker();
  /** Hashing holds up its thread, so it has a worker of its own, beside the one that reads. */
  private readonly hasher = dataWorker();
  private hash = Promise.resolve('');

  private step(work: (doing: Doing) => Promise<void>): Promise<void> {
    return this.task.run((doing) => {
      doing.signal.addEventListener('abort', () => this.close());
      return work(doing);
    });
  }

  private close(): void {
    this.worker.stop();
    this.hasher.stop();
    this.draft = undefined;
  }

  /** Loads what an import needs while the user is still finding the file. A fault here shows when it is used. */
  prepare(): void {
    this.worker.prepare();
    this.hasher.prepare();
    void Promise.allSettled([import('../columns/Columns.svelte'), import('../setup/DatasetScreen.svelte')]);
  }

  open(file: File | Promise<File>, options: ReadOptions = {}): Promise<void> {
    return this.step(async (doing) => {
      [this.file, this.options, this.encodingFault] = [await file, options, ''];
      if (await isBundle(this.file)) {
        const [only, other] = await dataWork('restore', this.file, doing);
        await library.refresh();
        return route.go(only && !other ? `#/run/${only}` : '#/');
      }
      checkFileSize(this.file.size);
      const reading = this.worker.call('openFile', { file: this.file, options }, doing.report);
      this.hash = this.hasher.call('hashOf', { blob: this.file, kind: 'sha256' });
      // A fault here shows when the rows are stored.
      this.hash.catch(() => undefined);
      const read = await reading;
      if ('encodingFault' in read) return void (this.encodingFault = read.encodingFault);
      this.draft = read;
      route.go('#/columns');
    });
  }

  async choose(change: Remembered): Promise<void> {
    if (!this.draft) return;
    // Set at once, so that a second choice builds on this one.
    const { choices } = (this.draft = { ...this.draft, choices: { ...this.draft.choices, ...change } });
    this.draft = await this.worker.call('choose', choices);
  }

  store(): Promise<void> {
    return this.step(async ({ report }) => {
      const { id } = await this.worker.call('store', await this.hash, report);
      await library.refresh();
      route.replace(`#/data/${id}`);
      this.close();
    });
  }
}

export const opening = new Opening();
