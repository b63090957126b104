// What `eval` is to do, from its flags and a project file. A flag adds to the file's lists, and overrules its single values.
import { InputError } from '../../core/errors';
import { inTurn, unique } from '../../core/lists';
import { CHECKER_NAMES } from '../../core/ports';
import { parseProfile } from '../../core/profile';
import { parseProject } from '../../core/project';
import { parseRubric } from '../../core/rubric';
import { parseRules } from '../../core/rules';
import { readRubric } from '../../import/saved/rubric';
import { checkedRules, readRules, readSettings } from '../../import/saved/settings';
import { assignment, commaList, oneOf, type Flags } from '../commands/flags';
import type { Bounds } from '../gates/score-gates';
import { readSettingsFile } from './data-file';
import { readJudgePrompts } from './judge-prompts';
import { readPlugins } from './plugin-file';
import { serverSettings } from '../models/choose-judge';
import type { Settings } from '../run/settings';

async function checkedProject(input: unknown) {
  const project = parseProject(input);
  return {
    ...project,
    rules: await checkedRules(project.rules),
    rubrics: project.rubrics.map(parseRubric),
    profile: project.profile ? await parseProfile(project.profile) : undefined,
  };
}

const merged = (bounds: Record<string, number | string>, flagged: string[] = []): string[] => [
  ...Object.entries(bounds)
    .filter(([id]) => !flagged.some((pair) => pair.split('=')[0]?.trim() === id))
    .map(([id, bound]) => `${id}=${bound}`),
  ...flagged,
];

export async function settingsOf(flags: Flags<'eval'>): Promise<{ settings: Settings; gates: Bounds }> {
  const project = await (flags.project
    ? readSettingsFile(flags.project, async (file) => checkedProject(await readSettings(file, 'The project file')))
    : checkedProject({ format: 1 }));
  const mode = oneOf('mode', flags.mode, ['quick', 'judge']) ?? project.mode ?? 'quick';
  const rules = parseRules([
    ...project.rules,
    ...(await inTurn(flags.rules ?? [], (path) => readSettingsFile(path, readRules))).flat(),
  ]);
  const plugins = unique((await inTurn(flags.plugin ?? [], readPlugins)).flat());
  const keepsCase = (id: string): boolean => id.startsWith('rule_') || plugins.some((plugin) => plugin.id === id);
  const named = commaList(flags.metrics).map((id) => (keepsCase(id) ? id : id.toLowerCase()));
  const profile = flags.profile
    ? await readSettingsFile(flags.profile, async (file) => parseProfile(await readSettings(file, 'The profile')))
    : project.profile;
  const listed = unique([...project.metrics, ...named]);
  const metrics = [...(listed.length || !profile ? listed : [profile.metric]), ...plugins];
  if (mode === 'quick' && (flags.judge ?? flags['judge-url']) && !flags['second-opinion'] && !plugins.length)
    throw new InputError('Quick mode uses no judge. Add --mode judge, or --second-opinion.');
  const rubrics = await inTurn(flags.rubric ?? [], (path) => readSettingsFile(path, readRubric));
  const judgeFormat = oneOf('judge-format', flags['judge-format'], ['chat', 'prometheus']);
  const promptsPath = flags['judge-prompts'];
  const settings: Settings = {
    metrics,
    documents: flags.documents,
    mode,
    profile,
    rules,
    rubrics: [...project.rubrics, ...rubrics],
    options: {
      ...project.options,
      ...Object.fromEntries((flags.set ?? []).map((pair) => assignment('set', pair, 'grounded.threshold=0.6'))),
    },
    method: {
      secondOpinion: flags['second-opinion'],
      feedbackFirst: flags['feedback-first'],
      rewordQuestion: flags['reword-question'],
      allowFailedJudge: flags['allow-failed-judge'],
      judgeFormat,
      ...(promptsPath && { prompts: await readJudgePrompts(promptsPath, judgeFormat) }),
    },
    checker: oneOf('checker', flags.checker, CHECKER_NAMES) ?? project.checker,
    embedder: flags.embedder ?? project.embedder,
    judge: flags.judge,
    judgeLibrary: flags['judge-library'],
    server: serverSettings(flags),
    models: flags.models,
    cache: flags['no-cache'] ? false : flags.cache,
  };
  const { min, max, max_flagged: flagged } = project.gates;
  return {
    settings,
    gates: {
      min: merged(min, flags.min),
      max: merged(max, flags.max),
      'max-flagged': merged(flagged, flags['max-flagged']),
      'min-coverage': flags['min-coverage'] ?? project.gates.min_coverage,
    },
  };
}
