import { wentWrong } from '../../analysis/fix-first';
import { verdictsOf } from '../../analysis/verdict';
import type { Run } from '../../core/run';
import type { Sample } from '../../core/sample';
import type { Briefs } from '../../core/score';
import { cachedModels } from '../../evaluation/cached-models';
import { topicsOf } from '../../evaluation/topics';
import { embedderNamed } from '../../models/catalogue';
import { modelLibrary } from '../../models/source';
import { pull } from '../models/pull';
import { modelFolderOf } from './node-models';
import { callCacheOf } from './open-evaluator';
import type { Settings } from './settings';
import { say } from '../output/terminal';

/** The topics of a run with flagged rows. A run that needed no model downloads none for them. */
export async function topicsFor(
  { setup }: Run,
  samples: readonly Sample[],
  briefs: readonly Briefs[],
  settings: Settings,
): Promise<Run['topics']> {
  const verdicts = verdictsOf(briefs, setup);
  if (verdicts.filter(wentWrong).length < 2 || samples.filter(({ question }) => question).length < 2) return undefined;
  const [files, entry] = [modelFolderOf(settings), embedderNamed(setup.embedder)];
  if (!(await files.manifest(entry.id))) {
    const isPulled =
      !settings.models &&
      setup.checker &&
      (await pull(entry, files).then(
        () => true,
        () => false,
      ));
    if (!isPulled)
      return void say(`To have flagged rows grouped by topic, fetch the embedder: chambers models pull ${entry.id}`);
  }
  const { embedder } = cachedModels(modelLibrary({ files })(setup), callCacheOf(settings));
  return topicsOf(samples, embedder, (row) => wentWrong(verdicts[row]));
}
