import { InputError } from '../../core/errors';
import { at } from '../../core/lists';
import { printableJson } from '../../text/safety/control-characters';
import { judgeAgainst, readRun } from '../gates/baseline';
import { parseFlags } from './flags';
import { asShown, plannedOutputs, writeOutputs } from '../output/result-files';
import { printLine, say } from '../output/terminal';

export async function compareCommand(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseFlags('compare', args);
  if (positionals.length !== 2)
    throw new InputError('Give two bundles: chambers compare OLD NEW. They come from eval --bundle.');
  const outputs = plannedOutputs(flags, positionals);
  const [old, results] = [await readRun(at(positionals, 0)), await readRun(at(positionals, 1))];
  const { baseline, gates, lines } = judgeAgainst(asShown(old, flags), asShown(results, flags), flags);
  for (const { difference, newlyFailing } of baseline.regressions) {
    const { metric, count: rows, before, after, mean, interval, direction } = difference;
    const newly_failing = newlyFailing.map((row) => at(results.rows, row).sample.id);
    await printLine(
      printableJson({
        metric: metric.id,
        rows,
        before,
        after,
        difference: mean,
        interval,
        regression: direction === 'worse',
        newly_failing,
      }),
    );
  }
  for (const line of [...lines, ...gates.map(({ message }) => message)]) say(line);
  await writeOutputs(outputs, { results, gates, baseline });
  return gates.every(({ passed }) => passed) ? 0 : 1;
}
