import { hasIdColumn, type RowPair, type Side } from '../../analysis/compare';
import { checkBehind } from '../../analysis/versions/decision';
import type { Move, Moves } from '../../analysis/versions/moves';
import type { Run } from '../../core/run';
import { getPreviews } from '../../storage/datasets';
import { getAllBriefs } from '../../storage/runs';
import { library } from '../app/library.svelte';

export async function sideOf(run: Run): Promise<Side> {
  const previews = await getPreviews(run.datasetId);
  const [dataset, rows] = [library.dataset(run.datasetId), await getAllBriefs(run.id, previews.length)];
  return { run, previews, rows, hasIdColumn: dataset && hasIdColumn(dataset), broughtAt: dataset?.createdAt };
}

/** A row of each run, with the metric whose evidence is shown. */
export interface Shown {
  pair: RowPair;
  metric: string;
  /** Set where they are shown for their verdicts, and not for that metric's score. */
  move?: Move;
}

export const shownOf = (move: Move, moves: Moves): Shown => ({
  pair: [move.before.shown, move.after.shown],
  metric: checkBehind(move, moves),
  move,
});
