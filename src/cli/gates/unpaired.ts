// The gates of `--unpaired`: two runs of different rows, by their rates.
import { mismatchesOf } from '../../analysis/alike';
import { riseWords, shareName, type Unpaired } from '../../analysis/production/unpaired';
import { fromTo } from '../../analysis/production/behind';
import { checksOf } from '../../analysis/verdict';
import type { Run } from '../../core/run';
import type { GateResult } from '../../export/build/gate-result';

/** What could hide a rise. */
export function gapsBetween(old: Run, current: Run): string[] {
  const gone = checksOf(old.setup).deciding.filter((id) => !current.setup.metrics.some((choice) => choice.id === id));
  return [
    ...gone.map((id) => `${id} is only in the old run.`),
    ...mismatchesOf(old, current).map(({ sentence }) => sentence),
  ];
}

export function rateGates({ changes }: Unpaired): GateResult[] {
  if (!changes.length)
    return [{ name: 'both runs have checked rows', passed: false, finding: 'the runs have no rates to compare.' }];
  return changes.map((change) => {
    const { metric, before, after, direction } = change;
    const subject = metric ? 'flags' : shareName(change, String).toLowerCase();
    const passed = direction !== 'worse';
    return {
      name: `${metric ? 'METRIC' : subject} against the baseline`,
      metric,
      passed,
      finding: `${subject} went ${fromTo(before, after)} (${riseWords(change)}), ${passed ? 'no worse than chance could make it' : 'worse by more than chance'}.`,
    };
  });
}
