import type { Sample } from '../../core/sample';
import type { Cells } from '../../core/score';
import { getSample } from '../../storage/datasets';
import { getCells } from '../../storage/runs';
import type { Results } from '../results/results.svelte';

export interface Row {
  row: number;
  sample: Sample;
  cells: Cells;
}

/** A row with its evidence, read again whenever its scores change. Call it while a component starts. */
export function storedRow(
  results: () => Results,
  number: () => number | undefined,
): { readonly current: Row | undefined } {
  let current = $state.raw<Row>();
  const row = $derived(number());
  const briefs = $derived(results().rows[row ?? -1]);
  const runId = $derived(results().run.id);
  $effect(() => {
    if (row === undefined || !briefs) return void (current = undefined);
    let isStale = false;
    void Promise.all([getSample(results().dataset.id, row), getCells(runId, row)]).then(([sample, cells]) => {
      if (!isStale) current = { row, sample: current?.row === row ? current.sample : sample, cells };
    });
    return () => (isStale = true);
  });
  return {
    get current() {
      return current;
    },
  };
}
