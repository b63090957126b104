import { messageOf } from '../../core/errors';
import { inTurn } from '../../core/lists';
import { CHECKER_NAMES, type CheckerName } from '../../core/ports';
import type { Setup } from '../../core/run';
import type { Sample } from '../../core/sample';
import { nearestChecker, suitedChecker } from '../../evaluation/checker-choice';
import { portsNeeded, withChecker } from '../../evaluation/plan';
import { foreignShareOf } from '../../import/dataset';
import { CHECKERS } from '../../models/catalogue';
import type { ModelFolder } from './model-folder';
import { pull } from './pull';
import { say } from '../output/terminal';

export async function storedCheckers(folder: ModelFolder): Promise<CheckerName[]> {
  return (
    await inTurn(CHECKER_NAMES, async (name) => ((await folder.manifest(CHECKERS[name].id)) ? [name] : []))
  ).flat();
}

/** The checker that was asked for; else the one that suits the rows or, where that cannot be had, the nearest in the folder. */
export async function chooseChecker(
  setup: Setup,
  samples: readonly Sample[],
  folder: ModelFolder,
  mayDownload: boolean,
): Promise<Setup> {
  if (setup.checker) return setup;
  const suited = suitedChecker({ foreignShare: foreignShareOf(samples) });
  const [wished, stored] = [withChecker(setup, suited), await storedCheckers(folder)];
  if (!wished.checker || stored.includes(suited)) return wished;
  const standIn = nearestChecker(suited, stored);
  const canDoWithout = !portsNeeded(setup).includes('entailer');
  if (!standIn && !canDoWithout) return wished;
  if (mayDownload) {
    try {
      await pull(CHECKERS[suited], folder);
      return wished;
    } catch (error) {
      say(messageOf(error));
    }
  }
  const instead = standIn ? `the ${standIn} checker runs` : 'refusals are told by their words alone';
  say(
    `The ${suited} checker is not in ${folder.root}, so ${instead}. Fetch it with: chambers models pull ${suited} --to ${folder.root}`,
  );
  return { ...setup, checker: standIn };
}
