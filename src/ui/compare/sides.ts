import type { Side } from '../../analysis/compare';
import type { Run } from '../../core/run';
import { getPreviews } from '../../storage/datasets';
import { getAllBriefs } from '../../storage/runs';

export async function sideOf(run: Run): Promise<Side> {
  const previews = await getPreviews(run.datasetId);
  return { run, previews, rows: await getAllBriefs(run.id, previews.length) };
}
