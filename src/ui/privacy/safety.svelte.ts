import { countedThings } from '../../analysis/merge-summary';
import { BUNDLE_EXTENSION } from '../../core/bundle';
import { uncopiedWork } from '../../storage/copies';
import { listen } from '../../storage/tab-messages';
import { dataWork } from '../app/data-work';
import { saveFile } from '../app/files';
import type { Doing } from '../app/task.svelte';

/** Changes come with each keystroke of a comment, and a look reads every review. */
const SETTLE_MS = 700;

/** What would be lost if the browser cleared its storage, and whether it may. */
class Safety {
  /** Such as "1 run, 20 reviews"; empty where files hold all the work. */
  uncopied = $state('');
  /** There is work here, and the browser has not promised to keep it. */
  mayBeCleared = $state(false);
  private hasAsked = false;
  private timer?: ReturnType<typeof setTimeout>;

  constructor() {
    listen(({ about }) => ['lists', 'lab', 'reviews', 'reviewers', 'copies'].includes(about) && this.lookSoon());
    this.lookSoon();
  }

  private lookSoon(): void {
    clearTimeout(this.timer);
    // The library shows why a database cannot be read.
    this.timer = setTimeout(() => void this.look().catch(() => undefined), SETTLE_MS);
  }

  private async look(): Promise<void> {
    const [{ stored, uncopied }, isKept] = await Promise.all([uncopiedWork(), navigator.storage.persisted()]);
    [this.uncopied, this.mayBeCleared] = [countedThings(uncopied), stored > 0 && !isKept];
    if (!this.mayBeCleared || this.hasAsked) return;
    this.hasAsked = true;
    if (await navigator.storage.persist()) this.mayBeCleared = false;
  }
}

export const safety = new Safety();

export async function backUp(doing: Doing): Promise<void> {
  const name = `Backup ${new Date().toISOString().slice(0, 10)}${BUNDLE_EXTENSION}`;
  saveFile(await dataWork('backup', undefined, doing), name);
}
