import { mergedSentences } from '../../analysis/merge-summary';
import { isBundle } from '../../core/bundle';
import { messageOf } from '../../core/errors';
import { unique } from '../../core/lists';
import { queueOf } from '../../core/queue';
import { dataWork } from '../app/data-work';
import { library } from '../app/library.svelte';
import { route } from '../app/route.svelte';
import { Task, type Doing } from '../app/task.svelte';

const NOT_A_BUNDLE =
  'Only Chambers bundles open together, or on this screen. Drop other files on the start screen, one at a time.';

/** Opens bundles, backups and returned reviews, on any screen and any number at once. */
class Bundles {
  readonly task = new Task();
  /** What came of each file. It is shown on the screen that they led to, until the user leaves that. */
  outcome = $state.raw<{ path: string; files: { isOpened: boolean; text: string }[] }>();
  /** Files that come while others are being opened wait their turn. */
  private readonly inTurn = queueOf(1);

  open(files: readonly File[]): Promise<void> {
    return this.inTurn(() => this.task.run((doing) => this.openAll(files, doing), 'Opening'));
  }

  private async openAll(files: readonly File[], doing: Doing): Promise<void> {
    const [said, runIds] = [[] as { isOpened: boolean; text: string }[], [] as string[]];
    for (const file of files) {
      try {
        if (!(await isBundle(file))) throw new Error(NOT_A_BUNDLE);
        const merged = await dataWork('restore', file, doing);
        runIds.push(...merged.runIds);
        said.push({ isOpened: true, text: `Opened ${file.name}. ${mergedSentences(merged)}` });
      } catch (error) {
        doing.signal.throwIfAborted();
        said.push({ isOpened: false, text: `${file.name} was not opened. ${messageOf(error)}` });
      }
    }
    await library.refresh();
    const homeOf = (id: string): string => {
      const { handout } = library.run(id) ?? {};
      return handout?.isReturned && library.run(handout.runId) ? handout.runId : id;
    };
    const [only, other] = unique(runIds.map(homeOf));
    const staysHere = !said.some(({ isOpened }) => isOpened) || (only && !other && route.parts[1] === only);
    const path = staysHere ? route.path : only && !other ? `run/${only}` : '';
    this.outcome = { path, files: said };
    if (!staysHere) route.go(`#/${path}`);
  }
}

export const bundles = new Bundles();
