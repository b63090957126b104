import { Halt, InputError } from '../../core/errors';
import { CHECKER_NAMES, type CheckerName, type Method } from '../../core/ports';
import type { Profile } from '../../core/profile';
import { rubricId, type Rubric } from '../../core/rubric';
import { ruleId, type Rule } from '../../core/rules';
import type { Setup } from '../../core/run';
import type { Sample } from '../../core/sample';
import type { Mode } from '../../core/score';
import { memoryCache } from '../../evaluation/cached-models';
import { Evaluator } from '../../evaluation/evaluator';
import { chooseMetrics, metricOf, portsNeeded, withOption } from '../../evaluation/plan';
import { checkProfile, withProfile } from '../../evaluation/profiles';
import { CHECKERS, EMBEDDER, embedderNamed } from '../../models/catalogue';
import { inspectGpu, precisionFor, whyUnfit } from '../../models/device';
import type { ServerSettings } from '../../models/judge/chat-server';
import { SERVER_JUDGE } from '../../models/server-api';
import { modelLibrary } from '../../models/source';
import { chooseChecker } from '../models/choose-checker';
import { fileCache } from './file-cache';
import { localJudge } from '../models/choose-judge';
import { ModelFolder } from '../models/model-folder';
import { prepareWebGpu } from '../models/node-webgpu';
import { defaultCacheFolder, defaultModelFolder } from '../paths';
import { pull } from '../models/pull';
import { say } from '../output/terminal';

export interface Settings {
  /** Metric ids. */
  metrics: string[];
  /** `quick` unless given. */
  mode?: Mode;
  /** Each is graded too, under the id `custom_` and its name. */
  rubrics?: Rubric[];
  /** The list in a rules file. Each is checked too, under the id `rule_` and its own. */
  rules?: Rule[];
  /** Thresholds and weights, such as `{ 'grounded.threshold': 0.6 }`. */
  options?: Record<string, number>;
  method?: Method;
  /** What `chambers fit` wrote, parsed. Unless `checker` is given, it decides that too. */
  profile?: Profile;
  /** The trained model of quick mode. Unless given, the rows' language decides between `standard` and `multilingual`. */
  checker?: CheckerName;
  embedder?: string;
  /** A judge's size or id, its folder, or its address on the hub. */
  judge?: string;
  judgeLibrary?: string;
  /** An OpenAI-compatible server that judges in place of a local model. */
  server?: ServerSettings;
  /** A folder of models. When it is given, nothing is downloaded. */
  models?: string;
  /** The folder in which model calls are kept, or false for none. */
  cache?: string | false;
  /** Stops the scoring after the cells in hand. With a cache, the same call then goes on from there. */
  signal?: AbortSignal;
}

export function setupOf({
  metrics,
  mode = 'quick',
  rubrics = [],
  rules = [],
  options = {},
  method = {},
  profile,
  checker = profile?.checker,
  embedder = EMBEDDER.id,
}: Settings): Setup {
  if (checker && !CHECKER_NAMES.includes(checker))
    throw new InputError(`There is no checker "${checker}". Choose ${CHECKER_NAMES.join(' or ')}.`);
  let choices = chooseMetrics([...metrics, ...rules.map(ruleId), ...rubrics.map(rubricId)], () => mode, {
    rubrics,
    rules,
  });
  for (const [path, value] of Object.entries(options)) {
    const [id = '', name = ''] = path.split('.');
    if (!choices.some((choice) => choice.id === id))
      throw new InputError(`${path} is set, but ${id} is not among the metrics.`);
    choices = withOption(choices, metricOf({ rubrics, rules }, id), name, value);
  }
  const setup = {
    metrics: choices,
    rubrics,
    ...(rules.length > 0 && { rules }),
    method,
    checker,
    embedder: embedderNamed(embedder).id,
  };
  if (profile) checkProfile(profile, setup);
  return profile ? withProfile(setup, profile.metric, profile) : setup;
}

async function chooseJudge({ judge = 'default', judgeLibrary }: Settings, folder: ModelFolder) {
  await prepareWebGpu();
  const gpu = await inspectGpu();
  if (!gpu.usable) throw new Halt(`${gpu.reason} Quick mode and --judge-url work without it.`);
  if (gpu.software)
    say(`Warning: ${gpu.name} is the CPU standing in for a graphics device, so the judge will be very slow.`);
  const chosen = await localJudge(judge, folder, judgeLibrary, precisionFor(gpu));
  const misfit = chosen.entry && whyUnfit(chosen.entry, gpu);
  if (misfit) throw new Halt(misfit);
  return chosen;
}

/** Fetches and loads the models that a set-up needs for these rows. */
export async function openEvaluator(asked: Setup, settings: Settings, samples: readonly Sample[]): Promise<Evaluator> {
  const { server, models, cache = defaultCacheFolder() } = settings;
  const files = new ModelFolder(models ?? defaultModelFolder());
  const planned = await chooseChecker(asked, samples, files, !models);
  const ports = portsNeeded(planned);
  const judge = !ports.includes('judge')
    ? undefined
    : server
      ? { id: SERVER_JUDGE }
      : await chooseJudge(settings, files);
  const entries = {
    entailer: planned.checker && CHECKERS[planned.checker],
    embedder: embedderNamed(planned.embedder),
    judge: judge?.entry,
  };
  for (const entry of ports.flatMap((port) => entries[port] ?? [])) {
    if (await files.manifest(entry.id)) continue;
    if (models)
      throw new Halt(
        `The model ${entry.id} is not in ${models}. Fetch it with: chambers models pull ${entry.id} --to ${models}`,
      );
    await pull(entry, files);
  }
  const setup = {
    ...planned,
    hasAnswers: samples.some(({ answer }) => answer !== undefined),
    ...(judge && { judge: judge.id }),
  };
  const source = modelLibrary({ files, prepareEngine: prepareWebGpu })(
    setup,
    server && { ...server, signal: settings.signal },
  );
  const evaluator = await new Evaluator(setup, source, memoryCache(cache ? fileCache(cache) : undefined)).load();
  if (settings.profile) checkProfile(settings.profile, setup, evaluator.records);
  return evaluator;
}
