import type { Imported } from '../../storage/test-sets';
import { dataWork } from '../app/data-work';
import { library } from '../app/library.svelte';
import { route } from '../app/route.svelte';
import type { Doing } from '../app/task.svelte';

class LastImport {
  outcome = $state.raw<Imported & { notes: string[] }>();
}

/** What came of the latest file. Its set's screen shows it. */
export const lastImport = new LastImport();

/** Without an id, the file must be a test set's own, and goes to the set of its name. */
export async function importCases(file: File, doing: Doing, id?: string): Promise<void> {
  const outcome = await dataWork('importTestSet', { file, id }, doing);
  await library.refresh();
  lastImport.outcome = outcome;
  route.go(`#/set/${outcome.setId}`);
}
