import { count } from '../../analysis/wording';
import type { LabDocument } from '../../core/lab';
import type { CallCache, CheckerName, ModelSource, Port } from '../../core/ports';
import type { Setup } from '../../core/run';
import type { Sample } from '../../core/sample';
import { cachedModels, memoryCache } from '../../evaluation/cached-models';
import { Evaluator } from '../../evaluation/evaluator';
import { portsNeeded } from '../../evaluation/plan';
import { checkProfile } from '../../evaluation/profiles';
import { knowledgeBaseOf } from '../../lab/knowledge-base';
import { chooseChecker } from '../models/choose-checker';
import { progressLine } from '../output/terminal';
import { defaultCacheFolder } from '../paths';
import { fileCache } from './file-cache';
import { modelFolderOf, NodeModels } from './node-models';
import { pluginFunction, type Lender } from './plugin-runner';
import { pluginsIn, setupOf, type Settings } from './settings';

export const callCacheOf = ({ cache = defaultCacheFolder() }: Pick<Settings, 'cache'>): CallCache =>
  memoryCache(cache ? fileCache(cache) : undefined);

/** Fetches and loads the models that a set-up needs for these rows. */
export async function openEvaluator(
  asked: Setup,
  settings: Settings,
  samples: readonly Sample[],
  models = new NodeModels(),
  documents?: readonly LabDocument[],
): Promise<Evaluator> {
  const withChecker = (setup: Setup) => chooseChecker(setup, samples, modelFolderOf(settings), !settings.models);
  const planned = await withChecker(asked);
  const ports = portsNeeded(planned);
  const { source, judge } = await models.open(planned, ports, settings);
  const setup = { ...planned, hasAnswers: samples.some(({ answer }) => answer !== undefined), ...(judge && { judge }) };
  const cache = callCacheOf(settings);

  // Plugins do not say which models they call, so those are chosen, fetched and loaded at the first call.
  const sources = new Map(ports.map((port): [Port, Promise<ModelSource>] => [port, Promise.resolve(source)]));
  let chosen: Promise<Setup> | undefined;
  const checkerName = async (): Promise<CheckerName> =>
    setup.checker ?? (await (chosen ??= withChecker(setupOf({ metrics: ['grounded'] })))).checker ?? 'standard';
  async function sourceOf(port: Port): Promise<ModelSource> {
    const checker = port === 'entailer' ? await checkerName() : undefined;
    return (await models.open({ ...setup, checker }, [port], settings)).source;
  }
  const lender: Lender = {
    mode: settings.mode ?? 'quick',
    checkerName,
    async borrow(port) {
      const opening = sources.get(port) ?? sourceOf(port);
      sources.set(port, opening);
      const record = await evaluator.loadModel(port, await opening);
      return { model: cachedModels(await opening, cache)[port], id: record.id };
    },
  };

  const plugins = new Map(
    pluginsIn(settings).map((plugin) => [plugin.id, pluginFunction(plugin, lender, settings.signal)]),
  );
  const evaluator = await new Evaluator(setup, source, cache, plugins).load();
  if (settings.profile) checkProfile(settings.profile, setup, evaluator.records);
  if (documents) {
    const show = progressLine();
    evaluator.documents = await knowledgeBaseOf(documents, cachedModels(source, cache).embedder, (done, total) => {
      settings.signal?.throwIfAborted();
      show(() => `Indexing the documents: ${count(done)} of ${count(total)} passages`);
    });
  }
  return evaluator;
}
