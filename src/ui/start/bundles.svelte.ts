import { mergedSentences, mergedTogether } from '../../analysis/merge-summary';
import { plural } from '../../analysis/wording';
import { isBundle, type Merged } from '../../core/bundle';
import { messageOf } from '../../core/errors';
import { unique } from '../../core/lists';
import { queueOf } from '../../core/queue';
import type { Run } from '../../core/run';
import type { Report } from '../../workers/bridge';
import { dataWorker } from '../app/data-work';
import { library } from '../app/library.svelte';
import { address, route } from '../app/route.svelte';
import { Task, type Doing } from '../app/task.svelte';

const NOT_A_BUNDLE = 'It is not a Chambers bundle. Drop tables on the start screen, without bundles among them.';
/** What more files than this held is told in one sum. */
const FILES_TOLD = 3;

/** Where some files, each of one run, lead: two to their comparison, and more, or a named assistant's, to their trend. */
function screenFor(runs: readonly Run[]): string {
  const { length: names } = unique(runs.flatMap(({ assistant }) => assistant ?? []));
  if (runs.length > 2 && names > 1) return '#/';
  const ids = library.oldestFirst(runs).map(({ id }) => id);
  return address(runs.length > 2 || names === 1 ? 'trend' : 'compare', { runs: ids.join() });
}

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

  private async openAll(files: readonly File[], { report, signal }: Doing): Promise<void> {
    const [opened, refused, worker] = [[] as (Merged & { name: string })[], [] as string[], dataWorker()];
    for (const [index, file] of files.entries()) {
      const stage = `Opening ${index + 1} of ${files.length}: ${file.name}`;
      const tell: Report = files.length > 1 ? () => report({ stage, share: index / files.length }) : report;
      try {
        if (!(await isBundle(file))) throw new Error(NOT_A_BUNDLE);
        signal.throwIfAborted();
        opened.push({ ...(await worker.call('restore', file, tell, signal)), name: file.name });
      } catch (error) {
        worker.stop();
        signal.throwIfAborted();
        refused.push(`${file.name} was not opened. ${messageOf(error)}`);
      }
    }
    worker.stop();
    await library.refresh();
    const told =
      opened.length > FILES_TOLD ? [{ name: plural(opened.length, 'file'), ...mergedTogether(opened) }] : opened;
    const homeOf = (id: string): string => {
      const { handout } = library.run(id) ?? {};
      return handout?.isReturned && library.run(handout.runId) ? handout.runId : id;
    };
    const runs = unique(opened.flatMap(({ runIds }) => runIds.map(homeOf))).flatMap((id) => library.run(id) ?? []);
    const [only, other] = runs;
    const areSingleRuns = opened.every(({ runIds }) => runIds.length === 1) && !runs.some(({ handout }) => handout);
    const staysHere = !opened.length || (only && !other && route.parts[1] === only.id);
    const target = only && !other ? `#/run/${only.id}` : areSingleRuns ? screenFor(runs) : '#/';
    this.outcome = {
      path: staysHere ? route.path : target.replace(/^#\/|\?.*/g, ''),
      files: [
        ...told.map((one) => ({ isOpened: true, text: `Opened ${one.name}. ${mergedSentences(one)}` })),
        ...refused.map((text) => ({ isOpened: false, text })),
      ],
    };
    if (!staysHere) route.go(target);
  }
}

export const bundles = new Bundles();
