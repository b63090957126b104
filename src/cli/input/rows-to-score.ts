import { count, plural } from '../../analysis/wording';
import { InputError } from '../../core/errors';
import { at } from '../../core/lists';
import type { Dataset } from '../../core/run';
import type { Sample } from '../../core/sample';
import { sampleOf } from '../../evaluation/sampling';
import { LIMITS } from '../../import/limits';
import { describeParts, joinedRows, type Part } from '../../import/several-files';
import { wholeNumber, type Flags } from '../commands/flags';
import { say } from '../output/terminal';

/** The rows of all the files, or the sample of them that `--sample` asks for, in the files' order. */
export async function rowsToScore(
  read: () => Promise<Part[]>,
  flags: Flags<'eval'>,
): Promise<{ dataset: Dataset; samples: Sample[] }> {
  const size = wholeNumber('sample', flags.sample, 1, LIMITS.rows);
  const seed = wholeNumber('seed', flags.seed, 0, 2 ** 32 - 1);
  if (seed !== undefined && !size) throw new InputError('--seed needs --sample.');
  const parts = await read();
  const all = joinedRows(parts);
  if (parts.length > 1) say(`${plural(all.length, 'row')} from ${plural(parts.length, 'file')}.`);
  const drawn = size && size < all.length ? sampleOf(all, size, seed) : undefined;
  const samples =
    drawn
      ?.flat()
      .sort((a, b) => a - b)
      .map((row) => at(all, row)) ?? all;
  if (drawn) {
    const whole = drawn.length < samples.length ? `, in ${plural(drawn.length, 'whole conversation')}` : '';
    say(`A sample of ${count(samples.length)} of the ${plural(all.length, 'row')}${whole}.`);
  }
  return { dataset: await describeParts(parts, samples), samples };
}
