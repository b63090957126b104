import { hasIdColumn, type Side } from '../../analysis/compare';
import type { Run } from '../../core/run';
import { getPreviews } from '../../storage/datasets';
import { getAllBriefs } from '../../storage/runs';
import { library } from '../app/library.svelte';

export async function sideOf(run: Run): Promise<Side> {
  const previews = await getPreviews(run.datasetId);
  const [dataset, rows] = [library.dataset(run.datasetId), await getAllBriefs(run.id, previews.length)];
  return { run, previews, rows, hasIdColumn: dataset && hasIdColumn(dataset), broughtAt: dataset?.createdAt };
}
