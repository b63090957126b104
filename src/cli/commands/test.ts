import { existsSync } from 'node:fs';
import { format, parse } from 'node:path';
import { hasIdColumn, sharedRows } from '../../analysis/compare';
import { plural } from '../../analysis/wording';
import { BUNDLE_EXTENSION } from '../../core/bundle';
import { Halt, InputError } from '../../core/errors';
import { spareTries, triesIn } from '../../core/repeats';
import type { Sample } from '../../core/sample';
import { entriesOf, writeBundle } from '../../export/bundle';
import type { Results } from '../../export/tables';
import { placeTurns } from '../../import/rows/conversation-fields';
import type { Input } from '../input/data-file';
import { checkDestinations, writeAllOrNone } from '../output/destinations';
import { say } from '../output/terminal';
import { askFile } from './ask';
import { evaluateFile } from './eval';
import { parseFlags, type Flags } from './flags';

async function answers(flags: Flags<'test'>, positionals: string[]): Promise<Input> {
  const samples: Sample[] = [];
  const { input, failed, isStopped } = await askFile(flags, positionals, (sample) => samples.push(sample) > 0);
  if (isStopped || failed === samples.length) throw new Halt('Nothing was scored, and the last run stays.');
  placeTurns(samples, false);
  const file = new Blob(samples.map((sample) => JSON.stringify(sample)));
  return { ...input, format: undefined, file, samples, mapping: { ...input.mapping, answer: ['answer'] } };
}

/** A question that someone took out of the file is no lost answer. */
function withoutRemoved(old: Results, current: Results): Results {
  const [before = [], after = []] = [old, current].map(({ rows }) => rows.map(({ sample }) => sample));
  const pairs = sharedRows(before, after, hasIdColumn(old.dataset) && hasIdColumn(current.dataset));
  const paired = pairs.map(([row]) => row);
  const kept = new Set([...paired, ...spareTries(before, paired).keys()]);
  if (!kept.size || kept.size === before.length) return old;
  const removed = triesIn(before.filter((_, row) => !kept.has(row)));
  say(`No longer in the file, and not compared: ${plural(removed.length, 'question')} of the earlier run.`);
  return { ...old, rows: old.rows.filter((_, row) => kept.has(row)), reviews: [] };
}

export async function testCommand(args: string[]): Promise<number> {
  const { values: flags, positionals } = parseFlags('test', args);
  const [path] = positionals;
  if (!path) throw new InputError('Give a test set, or any file of questions.');
  const { dir, name } = parse(path);
  const last = flags.last ?? format({ dir, name, ext: `.last${BUNDLE_EXTENSION}` });
  checkDestinations([last, ...(flags.bundle ?? [])], [...positionals, flags.baseline ?? []].flat());
  const baseline = flags.baseline ?? (existsSync(last) ? last : undefined);
  const comparing = baseline ? { baseline } : { strict: undefined, unpaired: undefined, 'allow-mismatch': undefined };
  return evaluateFile({ ...flags, ...comparing }, positionals, {
    answers: () => answers(flags, positionals),
    comparable: withoutRemoved,
    async keep(results, hasPassed) {
      if (!baseline) say('There is no earlier run to compare with.');
      // Otherwise the same command would pass the second time.
      if (!hasPassed && !flags.accept) return say('This run was not kept as the last one. To keep it, add --accept.');
      await writeAllOrNone([{ path: last, content: () => writeBundle(entriesOf(results)) }]);
      say(`Kept as the last run: ${last}`);
    },
  });
}
