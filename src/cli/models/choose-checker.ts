import type { Setup } from '../../core/run';
import type { Sample } from '../../core/sample';
import { suitedCheckers } from '../../evaluation/checker-choice';
import { portsNeeded, withChecker } from '../../evaluation/plan';
import { languagesOf } from '../../import/dataset';
import { CHECKERS } from '../../models/catalogue';
import { say } from '../output/terminal';
import type { ModelFolder } from './model-folder';

/** The checker that was asked for, or else those that suit the rows. None ever stands in for another. */
export async function chooseChecker(
  setup: Setup,
  samples: readonly Sample[],
  folder: ModelFolder,
  mayDownload: boolean,
): Promise<Setup> {
  if (setup.checker || !withChecker(setup, { checker: 'standard' }).checker) return setup;
  const suited = suitedCheckers(languagesOf(samples, samples.length));
  const onlySorts = !portsNeeded(setup).includes('entailer');
  if (mayDownload || !onlySorts || (await folder.manifest(CHECKERS[suited.checker].id)))
    return withChecker(setup, suited);
  say(
    `The ${suited.checker} checker is not in ${folder.root}, so refusals are told by their words alone. Fetch it with: chambers models pull ${CHECKERS[suited.checker].id} --to ${folder.root}`,
  );
  return setup;
}
