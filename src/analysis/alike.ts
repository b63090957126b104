// Whether two runs measured a metric in the same way, so that a difference in its scores says something of the answers.
import type { Port } from '../core/ports';
import { profileName } from '../core/profile';
import { rubricId } from '../core/rubric';
import { ruleId, type Rule } from '../core/rules';
import type { MetricChoice, Run } from '../core/run';
import { isSameModel } from '../core/same-model';
import type { Briefs } from '../core/score';
import { metricById } from '../metrics';
import { portsOf } from '../metrics/ports';

/** Something besides the answers that differs between two runs, and the metrics whose scores it can move. */
export interface Mismatch {
  sentence: string;
  metrics: string[];
}

const differs = (a: unknown, b: unknown): boolean => JSON.stringify(a) !== JSON.stringify(b);

const choiceIn = ({ setup }: Run, id: string): MetricChoice | undefined =>
  setup.metrics.find((choice) => choice.id === id);

export const passMarkIn = (run: Run, id: string): number =>
  choiceIn(run, id)?.options.threshold ?? metricById(id, run.setup).scale.threshold;

const metricsUsing = (port: Port, { setup }: Run): string[] =>
  setup.metrics.flatMap(({ id, mode }) => (portsOf(metricById(id, setup), mode, setup).includes(port) ? id : []));

function ofMetrics(base: Run, other: Run): Mismatch[] {
  const settings = ({ options }: MetricChoice): unknown =>
    Object.entries({ ...options, threshold: 0, target: 0 }).sort();
  return base.setup.metrics.flatMap((choice) => {
    const twin = choiceIn(other, choice.id) ?? choice;
    const cause =
      choice.version !== twin.version
        ? 'version, so it is not compared'
        : choice.mode !== twin.mode
          ? 'mode'
          : differs(settings(choice), settings(twin)) && 'setting';
    const { title } = metricById(choice.id, base.setup).about;
    return cause ? [{ sentence: `“${title}” has another ${cause}.`, metrics: [choice.id] }] : [];
  });
}

const ofModels = (base: Run, other: Run): Mismatch[] =>
  (['entailer', 'foreignEntailer', 'embedder', 'judge'] as const).flatMap((port) => {
    const [a, b] = [base.models[port], other.models[port]];
    if (!a || !b || (isSameModel(a, b) && a.adapter === b.adapter)) return [];
    const underOneName = a.adapter !== b.adapter ? ', trained differently' : ', which answers differently';
    const how = a.id !== b.id ? '' : a.revision !== b.revision ? ', at another revision' : underOneName;
    const [name, used] =
      port === 'foreignEntailer' ? (['checker for other languages', 'entailer'] as const) : [port, port];
    const sentence = `The ${name} differs: ${a.id} against ${b.id}${how}.`;
    return [{ sentence, metrics: [...metricsUsing(used, base), ...metricsUsing(used, other)] }];
  });

const ofRubrics = (base: Run, other: Run): Mismatch[] =>
  base.setup.rubrics.flatMap((rubric) =>
    differs(rubric, other.setup.rubrics.find((twin) => rubricId(twin) === rubricId(rubric)) ?? rubric)
      ? [{ sentence: `The rubric “${rubric.name}” is worded differently.`, metrics: [rubricId(rubric)] }]
      : [],
  );

function ofRules(base: Run, other: Run): Mismatch[] {
  const checks = (rule: Rule): unknown => ({ ...rule, title: undefined });
  return (base.setup.rules ?? []).flatMap((rule) =>
    differs(checks(rule), checks(other.setup.rules?.find(({ id }) => id === rule.id) ?? rule))
      ? [{ sentence: `The rule “${rule.id}” has changed.`, metrics: [ruleId(rule)] }]
      : [],
  );
}

const ofProfiles = (base: Run, other: Run): Mismatch[] =>
  base.setup.metrics.flatMap(({ id, profile }) => {
    const twin = choiceIn(other, id);
    const [before, after] = [profile, twin?.profile].map((one) => (one ? profileName(one) : 'the shipped checker'));
    if (!twin || before === after) return [];
    return [{ sentence: `${id} is scored by ${before} before, and by ${after} after.`, metrics: [id] }];
  });

function ofMethod(base: Run, other: Run): Mismatch[] {
  const switchedOn = ({ setup }: Run): unknown =>
    Object.entries(setup.method)
      .filter(([, value]) => value && value !== 'chat')
      .sort();
  if (!differs(switchedOn(base), switchedOn(other))) return [];
  const metrics = [...metricsUsing('judge', base), ...metricsUsing('judge', other)];
  return metrics.length ? [{ sentence: 'The judge was used in another way.', metrics }] : [];
}

export const mismatchesOf = (base: Run, other: Run): Mismatch[] =>
  [ofMetrics, ofModels, ofRubrics, ofRules, ofProfiles, ofMethod].flatMap((find) => find(base, other));

/** By the id of each metric that both runs have and did not measure alike: what differs. */
export function unlikeMetrics(base: Run, other: Run): Map<string, string> {
  const found = mismatchesOf(base, other);
  const causeOf = (id: string): string | undefined => found.find(({ metrics }) => metrics.includes(id))?.sentence;
  const isMarkedApart = (id: string): boolean => passMarkIn(base, id) !== passMarkIn(other, id);
  const isPartUnlike = (id: string): boolean =>
    choiceIn(base, id) && choiceIn(other, id)
      ? causeOf(id) !== undefined || isMarkedApart(id)
      : choiceIn(base, id) !== choiceIn(other, id);
  return new Map(
    base.setup.metrics.flatMap(({ id, profile }) => {
      if (!choiceIn(other, id)) return [];
      const { about, derivedFrom = [] } = metricById(id, base.setup);
      const cause =
        causeOf(id) ??
        (derivedFrom.some(isPartUnlike)
          ? `The parts of “${about.title}” were not scored alike.`
          : profile?.head && isMarkedApart(id) && `“${about.title}” has another pass mark, which its profile reads.`);
      return cause ? [[id, cause] as const] : [];
    }),
  );
}

/** The metrics that both runs have, and flag by different pass marks. */
export const markedApart = (base: Run, other: Run): string[] =>
  base.setup.metrics.flatMap(({ id }) =>
    choiceIn(other, id) && passMarkIn(base, id) !== passMarkIn(other, id) ? [id] : [],
  );

/** A run's rows as another run's pass marks would flag them. A verdict that the pass mark did not decide stays. */
export function atPassMarksOf<Scored extends { run: Run; rows: readonly Briefs[] }>(side: Scored, model: Run): Scored {
  const moved = markedApart(side.run, model).map((id) => {
    const isLowerBetter = metricById(id, side.run.setup).scale.better === 'lower';
    const meets = (value: number, mark: number): boolean => (isLowerBetter ? value <= mark : value >= mark);
    return { id, meets, from: passMarkIn(side.run, id), to: passMarkIn(model, id) };
  });
  if (!moved.length) return side;
  const rows = side.rows.map((briefs) => {
    const marked = { ...briefs };
    for (const { id, meets, from, to } of moved) {
      const brief = briefs[id];
      if (brief?.status === 'scored' && brief.pass === meets(brief.value, from))
        marked[id] = { ...brief, pass: meets(brief.value, to) };
    }
    return marked;
  });
  return { ...side, rows };
}
