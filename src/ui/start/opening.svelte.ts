import { isBundle } from '../../core/bundle';
import { byName, inTurn } from '../../core/lists';
import { TEST_SET } from '../../core/test-set';
import type { ReadOptions } from '../../import/files/read-table';
import type { Draft, Remembered } from '../../workers/data/file-import';
import { dataWorker } from '../app/data-work';
import { library } from '../app/library.svelte';
import { route } from '../app/route.svelte';
import { Task, type Doing } from '../app/task.svelte';
import { importCases } from '../sets/importing.svelte';
import { bundles } from './bundles.svelte';

/** The files that are being brought in. Their rows wait in a worker until the user accepts the columns. */
class Opening {
  readonly task = new Task();
  files = $state.raw<File[]>([]);
  options = $state.raw<ReadOptions>({});
  draft = $state.raw<Draft>();
  encodingFault = $state('');
  private readonly worker = dataWorker();

  private step(work: (doing: Doing) => Promise<void>): Promise<void> {
    return this.task.run((doing) => {
      doing.signal.addEventListener('abort', () => this.close());
      return work(doing);
    });
  }

  private close(): void {
    this.worker.stop();
    this.draft = undefined;
  }

  /** Loads what an import needs while the user is still finding the file. A fault here shows when it is used. */
  prepare(): void {
    this.worker.prepare();
    void Promise.allSettled([import('../columns/Columns.svelte'), import('../setup/DatasetScreen.svelte')]);
  }

  /** Tables become one data set. Among bundles, any other file is named and left. */
  open(given: File[] | Promise<File[]>, options: ReadOptions = {}): Promise<void> {
    return this.step(async (doing) => {
      const files = (await given).filter(({ name }, _, all) => all.length === 1 || !name.startsWith('.'));
      if (!files.length) throw new Error('There is no file in that.');
      [this.files, this.encodingFault] = [files.sort((a, b) => byName(a.name, b.name)), ''];
      if ((await Promise.all(files.map(isBundle))).includes(true)) return void bundles.open(files);
      const read = await this.worker.call('openFiles', { files, options }, doing.report);
      this.options = options;
      if ('encodingFault' in read) return void (this.encodingFault = read.encodingFault);
      if (read.format === TEST_SET) return void (await inTurn(files, (file) => importCases(file, doing)));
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
      const { id } = await this.worker.call('store', undefined, report);
      await library.refresh();
      route.replace(`#/data/${id}`);
      this.close();
    });
  }
}

export const opening = new Opening();
