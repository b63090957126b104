import { messageOf } from '../../core/errors';
import type { Rubric } from '../../core/rubric';
import type { Rule } from '../../core/rules';
import { byAgeOfAnswers, type Dataset, type Run } from '../../core/run';
import type { TestSet } from '../../core/test-set';
import { listDatasets } from '../../storage/datasets';
import { runsInProgress } from '../../storage/locks';
import { listen } from '../../storage/tab-messages';
import { listRubrics, listRules } from '../../storage/preferences';
import { listRuns } from '../../storage/runs';
import { listTestSets } from '../../storage/test-sets';

/** A tab that dies announces nothing, so its lock is looked at now and then. */
const LOCK_POLL_MS = 1000;

/** What is stored, kept current with every tab's changes. */
class Library {
  datasets = $state.raw<Dataset[]>([]);
  runs = $state.raw<Run[]>([]);
  rubrics = $state.raw<Rubric[]>([]);
  rules = $state.raw<Rule[]>([]);
  testSets = $state.raw<TestSet[]>([]);
  /** The ids of the runs that some tab is working on. */
  inProgress = $state.raw<string[]>([]);
  loaded = $state(false);
  error = $state('');
  /** By id, the names of the data sets and runs that have gone since this tab was opened. */
  deleted = $state.raw(new Map<string, string>());

  constructor() {
    listen(({ about }) => about === 'lists' && void this.refresh());
    setInterval(() => this.runs.some(({ state }) => state === 'running') && void this.lookAtLocks(), LOCK_POLL_MS);
    void this.refresh();
  }

  private async lookAtLocks(): Promise<void> {
    const held = await runsInProgress();
    if (held.join() !== this.inProgress.join()) this.inProgress = held;
  }

  async refresh(): Promise<void> {
    try {
      const [lists] = await Promise.all([
        Promise.all([listDatasets(), listRuns(), listRubrics(), listRules(), listTestSets()]),
        this.lookAtLocks(),
      ]);
      const gone = new Map([
        ...this.deleted,
        ...[...this.runs, ...this.datasets].map(({ id, name }) => [id, name] as const),
      ]);
      for (const { id } of [...lists[0], ...lists[1]]) gone.delete(id);
      [this.datasets, this.runs, this.rubrics, this.rules, this.testSets] = lists;
      this.deleted = gone;
      this.loaded = true;
    } catch (error) {
      this.error = isSecureContext
        ? messageOf(error)
        : 'Chambers must be opened at localhost or over HTTPS. Browsers withhold storage and workers elsewhere.';
    }
  }

  dataset(id: string | undefined): Dataset | undefined {
    return this.datasets.find((dataset) => dataset.id === id);
  }

  testSet(id: string | undefined): TestSet | undefined {
    return this.testSets.find((set) => set.id === id);
  }

  run(id: string | undefined): Run | undefined {
    return this.runs.find((run) => run.id === id);
  }

  oldestFirst(runs: readonly Run[]): Run[] {
    const dated = (run: Run) => ({ run, broughtAt: this.dataset(run.datasetId)?.createdAt });
    return runs.toSorted((a, b) => byAgeOfAnswers(dated(a), dated(b)));
  }

  /** A run that is marked as running, with nobody at work on it, was interrupted. */
  stateOf({ id, state }: Run): Run['state'] | 'interrupted' {
    return state === 'running' && !this.inProgress.includes(id) ? 'interrupted' : state;
  }
}

export const library = new Library();
