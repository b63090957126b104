import { BUNDLE_EXTENSION } from '../../core/bundle';
import type { Handout } from '../../core/review';
import { nameOf } from '../../core/reviewer';
import { dataWork } from '../app/data-work';
import { saveFile } from '../app/files';
import type { Doing } from '../app/task.svelte';

export async function saveHandout(handout: Handout, doing: Doing): Promise<void> {
  saveFile(await dataWork('handOut', handout, doing), `Review by ${nameOf(handout.reviewer)}${BUNDLE_EXTENSION}`);
}
