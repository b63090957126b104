import { InputError } from '../../core/errors';
import { recordOf, type Plugin, type PluginRecord } from '../../core/plugin';
import { CHECKER_NAMES, type CheckerName, type Method } from '../../core/ports';
import type { Profile } from '../../core/profile';
import { rubricId, withOwnId, type Rubric } from '../../core/rubric';
import { ruleId, type Rule } from '../../core/rules';
import type { Dataset, Setup } from '../../core/run';
import type { Mode } from '../../core/score';
import { chooseMetrics, defaultMetrics, documentMetrics, metricOf, withOption } from '../../evaluation/plan';
import { checkProfile, withProfile } from '../../evaluation/profiles';
import { metricsWith, type Own } from '../../metrics';
import { EMBEDDER, embedderNamed, MULTILINGUAL_EMBEDDER } from '../../models/catalogue';
import type { ServerSettings } from '../../models/judge/chat-server';
import type { DocumentSource } from '../input/documents';

/** What to score, and with which models. */
export interface Settings {
  /** The ids of built-in metrics, and metrics of your own. Without any, and without rules or rubrics, the app’s defaults. */
  metrics?: (string | Plugin)[];
  /** What the assistant searches: folders or files, or each document's name and text. They tell `retrieval` from `documents`. */
  documents?: DocumentSource | DocumentSource[];
  /** `quick` unless given. */
  mode?: Mode;
  /** Each is graded too, under the id `custom_` and its name. */
  rubrics?: Rubric[];
  /** The list in a rules file. Each is checked too, under the id `rule_` and its own. */
  rules?: Rule[];
  /** Thresholds and weights, such as `{ 'grounded.threshold': 0.6 }`. */
  options?: Record<string, number>;
  /** Choices that change what the judge is asked. */
  method?: Method;
  /** What `chambers fit` wrote, parsed. Unless `checker` is given, it decides that too. */
  profile?: Profile;
  /** The trained model of quick mode. Unless given, the rows' language decides between `standard` and `multilingual`. */
  checker?: CheckerName;
  /** `all-MiniLM-L6-v2` unless given, or `multilingual`. */
  embedder?: string;
  /** A judge's size or id, its folder, or its address on the hub. */
  judge?: string;
  /** The address of the WebGPU library, for a judge that is given by its address. */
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

export const pluginsIn = ({ metrics = [] }: Pick<Settings, 'metrics'>): Plugin[] =>
  metrics.filter((metric) => typeof metric !== 'string');

function checkedPlugins(metrics: Settings['metrics'], own: Own): PluginRecord[] {
  const plugins = pluginsIn({ metrics }).map(recordOf);
  const ids = metricsWith({ ...own, plugins }).map(({ id }) => id);
  const twice = plugins.find(({ id }) => ids.indexOf(id) !== ids.lastIndexOf(id));
  if (twice) throw new InputError(`There is a metric "${twice.id}" already. Give yours another id.`);
  return plugins;
}

/** The settings with the metrics that these rows call for: the defaults where none is named, and those that search the documents. */
export function settingsFor(dataset: Pick<Dataset, 'filled' | 'foreignShare'>, settings: Settings): Settings {
  const { metrics = [], rules = [], rubrics = [], documents } = settings;
  if (!Array.isArray(metrics)) return settings;
  const isDefault = !metrics.length && !rules.length && !rubrics.length;
  const chosen = isDefault ? defaultMetrics(dataset) : metrics;
  if (isDefault && !chosen.length)
    throw new InputError('None of the usual checks fits these columns. Name the metrics, such as personal_data.');
  if (!documents && metrics.includes('document_coverage'))
    throw new InputError('document_coverage needs the documents that the assistant searches. Give them too.');
  const embedder = (isDefault || documents) && dataset.foreignShare >= 0.1 ? MULTILINGUAL_EMBEDDER.id : undefined;
  return {
    ...settings,
    metrics: [...chosen, ...(documents ? documentMetrics(dataset) : [])],
    embedder: settings.embedder ?? embedder,
  };
}

export function setupOf({
  metrics = [],
  mode = 'quick',
  rubrics: givenRubrics = [],
  rules = [],
  options = {},
  method = {},
  profile,
  checker = profile?.checker,
  embedder = EMBEDDER.id,
}: Settings): Setup {
  if (checker && !CHECKER_NAMES.includes(checker))
    throw new InputError(`There is no checker "${checker}". Choose ${CHECKER_NAMES.join(' or ')}.`);
  if (!Array.isArray(metrics)) throw new InputError("Give the metrics as a list, such as { metrics: ['grounded'] }.");
  const rubrics = givenRubrics.reduce<Rubric[]>((earlier, rubric) => [...earlier, withOwnId(rubric, earlier)], []);
  const plugins = checkedPlugins(metrics, { rubrics, rules });
  const own = { rubrics, rules, plugins };
  const ids = metrics.map((metric) => (typeof metric === 'string' ? metric : metric.id));
  const chosen = chooseMetrics([...ids, ...rules.map(ruleId), ...rubrics.map(rubricId)], () => mode, own);
  const setup = {
    metrics: chosen,
    rubrics,
    ...(rules.length > 0 && { rules }),
    ...(plugins.length > 0 && { plugins }),
    method,
    checker,
    embedder: embedderNamed(embedder).id,
  };
  if (profile) checkProfile(profile, setup);
  let choices = (profile ? withProfile(setup, profile.metric, profile) : setup).metrics;
  for (const [path, value] of Object.entries(options)) {
    const [id = '', name = ''] = path.split('.');
    if (!choices.some((choice) => choice.id === id))
      throw new InputError(`${path} is set, but ${id} is not among the metrics.`);
    choices = withOption(choices, metricOf(own, id), name, value);
  }
  return { ...setup, metrics: choices };
}
