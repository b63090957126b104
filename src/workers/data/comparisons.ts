// Sets stored runs against each other.
import { hasIdColumn, type Side } from '../../analysis/compare';
import type { Release } from '../../analysis/regression';
import { askSameQuestions, trendOf, type Cut, type Trend } from '../../analysis/trend';
import { at, inTurn } from '../../core/lists';
import type { Preview } from '../../core/sample';
import { writeComparison, type ReportOptions } from '../../export/report';
import { comparisonOf, releaseOf, type Comparison } from '../../export/report/comparison';
import { getPreviews, getSamples, listDatasets } from '../../storage/datasets';
import { getAllBriefs, listRuns } from '../../storage/runs';
import type { Report } from '../bridge';
import { resultsOf, runWithDataset } from './stored-runs';

type TwoRuns = [old: string, current: string];

async function sideOf<Row extends Preview>(runId: string, read: (id: string) => Promise<Row[]>) {
  const { run, dataset } = await runWithDataset(runId);
  const [previews, rows] = await Promise.all([read(dataset.id), getAllBriefs(runId, dataset.rowCount)]);
  const hasAnswerColumn = Boolean(dataset.mapping.answer?.length);
  return { run, previews, rows, hasIdColumn: hasIdColumn(dataset), hasAnswerColumn, broughtAt: dataset.createdAt };
}

/** A run, and the others of its questions. */
async function withItsLike(own: Side): Promise<Side[]> {
  const sizes = new Map((await listDatasets()).map(({ id, rowCount }) => [id, rowCount]));
  const alike = (await listRuns()).filter(
    ({ id, datasetId, handout, assistant }) =>
      id !== own.run.id &&
      !handout &&
      !assistant &&
      Math.abs(Math.log((sizes.get(datasetId) ?? 0) / own.rows.length)) < 0.5,
  );
  const found = await inTurn(alike, async ({ id }) => {
    const side = await sideOf(id, getPreviews);
    return askSameQuestions(own, side) ? [side] : [];
  });
  return [own, ...found.flat()];
}

/** The runs of the latest trend, so that it can be cut another way at once. */
let held: { key: string; sides: Side[] } | undefined;

export const comparisons = {
  async comparison([old, current]: TwoRuns): Promise<Comparison> {
    const sides: [Release, Release] = [await sideOf(old, getSamples), await sideOf(current, getSamples)];
    return comparisonOf(...sides);
  },

  async comparisonReport({ ids, ...options }: { ids: TwoRuns } & ReportOptions): Promise<Blob> {
    const [old, current] = [await resultsOf(ids[0]), await resultsOf(ids[1])];
    return writeComparison({ old, current, found: comparisonOf(releaseOf(old), releaseOf(current)) }, options);
  },

  /** `key` changes when the runs do. A run that is alone, and under no name, brings the others of its questions. */
  async trend({ runIds, key, ...cut }: { runIds: string[]; key: string } & Cut, report: Report): Promise<Trend> {
    if (held?.key !== key) {
      held = undefined;
      const sides = await inTurn(runIds, (id, index) => {
        report({ stage: 'Opening the runs', share: index / runIds.length });
        return sideOf(id, getPreviews);
      });
      held = { key, sides: sides.length > 1 || at(sides, 0).run.assistant ? sides : await withItsLike(at(sides, 0)) };
    }
    report({ stage: 'Looking for changes' });
    return trendOf(held.sides, cut);
  },
};
