import { InputError } from '../../core/errors';
import { at } from '../../core/lists';
import { gateMessage } from '../../export/build/gate-result';
import { shareOf } from '../../stats/rates';
import { printableJson } from '../../text/safety/control-characters';
import { outgoing } from '../../text/safety/outgoing';
import { checkComparing, judgeAgainst, readRun } from '../gates/baseline';
import { parseFlags } from './flags';
import { decisionData, decisionLines } from '../output/comparison';
import { discretionOf, plannedOutputs, withdrawVerdicts, writeOutputs } from '../output/result-files';
import { printLine, say, setDiscretion } from '../output/terminal';

export async function compareCommand(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseFlags('compare', args);
  if (positionals.length !== 2)
    throw new InputError('Give two bundles: chambers compare OLD NEW. They come from eval --bundle.');
  const discretion = discretionOf(flags);
  setDiscretion(discretion);
  const outputs = plannedOutputs(flags, positionals, { reportsComparison: true });
  await withdrawVerdicts(outputs);
  checkComparing(flags);
  const [old, results] = [await readRun(at(positionals, 0)), await readRun(at(positionals, 1))];
  const { baseline, compared, gates, lines } = judgeAgainst(old, results, flags, discretion);
  const decision = decisionData({ compared, gates }, discretion);
  for (const { difference, newlyFailing, worse } of baseline?.regressions ?? []) {
    const { metric, count: rows, before, after, mean, interval } = difference;
    const newly_failing = newlyFailing.map((row) => outgoing(at(results.rows, row).sample.id, discretion));
    await printLine(
      printableJson({
        metric: metric.id,
        rows,
        before,
        after,
        difference: mean,
        interval,
        regression: worse !== undefined,
        newly_failing,
        decision,
      }),
    );
  }
  for (const { of, metric, before, after, interval, direction } of compared.found.rates?.changes ?? []) {
    const [was, is] = [shareOf(before), shareOf(after)];
    const rates = { before: was, after: is, difference: is - was, interval, regression: direction === 'worse' };
    await printLine(printableJson({ rate: of, metric, rows: [before.count, after.count], ...rates }));
  }
  for (const line of [...decisionLines({ compared, gates }, discretion), ...lines, ...gates.map(gateMessage)])
    say(line);
  await writeOutputs(outputs, { results, gates, baseline, compared });
  return gates.every(({ passed }) => passed) ? 0 : 1;
}
