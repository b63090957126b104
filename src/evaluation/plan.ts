import { InputError } from '../core/errors';
import { unique } from '../core/lists';
import type { Metric } from '../core/metric';
import type { Port } from '../core/ports';
import type { Dataset, MetricChoice, Setup } from '../core/run';
import { FIELD_NAMES, type Field } from '../core/sample';
import type { Mode } from '../core/score';
import { metricById, type Own } from '../metrics';
import { portsOf } from '../metrics/ports';
import { QUESTIONS, WORTH_IT_WITH } from '../metrics/questions';
import type { CheckerChoice } from './checker-choice';

/** The fields that a metric lacks, in words; nothing if it can be scored. */
export function lacks({ needs, needsOneOf }: Metric, has: (field: Field) => boolean): string | undefined {
  const missing = (fields: readonly Field[]): Field[] => fields.filter((field) => !has(field));
  const [nearest = []] = (needsOneOf ?? []).map(missing).sort((a, b) => a.length - b.length);
  return (
    unique([...missing(needs), ...nearest])
      .map((field) => FIELD_NAMES[field])
      .join(' and no ') || undefined
  );
}

export const hasField =
  ({ filled }: Pick<Dataset, 'filled'>) =>
  (field: Field): boolean =>
    (filled[field] ?? 0) > 0;

/** Whether a question should tick this metric for these rows. */
export function suits(metric: Metric, dataset: Pick<Dataset, 'filled'>): boolean {
  const [has, field] = [hasField(dataset), WORTH_IT_WITH[metric.id]];
  return !lacks(metric, has) && (!field || has(field));
}

/** The ids of the metrics that are scored unless others are named, in the app and on the command line alike. */
export const defaultMetrics = (dataset: Pick<Dataset, 'filled'>): string[] =>
  QUESTIONS.flatMap(({ metrics }) => metrics).filter((id) => suits(metricById(id), dataset));

export const metricOf = (own: Own, id: string): Metric => metricById(id, own);

export function portsNeeded(setup: Setup): Port[] {
  const ports = setup.metrics.flatMap(({ id, mode }) => portsOf(metricOf(setup, id), mode, setup));
  const checkers: Port[] = setup.byLanguage ? ['entailer', 'foreignEntailer'] : ['entailer'];
  return unique(setup.checker ? [...checkers, ...ports] : ports);
}

/** The set-up with this checker, if any of its metrics has use for one. */
export function withChecker(setup: Setup, { checker, byLanguage }: CheckerChoice): Setup {
  const isUsed = setup.metrics.some(({ id, mode }) =>
    portsOf(metricOf(setup, id), mode, { ...setup, checker }).includes('entailer'),
  );
  return { ...setup, checker: isUsed ? checker : undefined, ...(isUsed && byLanguage && { byLanguage }) };
}

export function defaultOptions({ scale, options = {} }: Metric): Record<string, number> {
  return {
    threshold: scale.threshold,
    ...Object.fromEntries(Object.entries(options).map(([name, { value }]) => [name, value])),
  };
}

/** The metrics asked for, after the parts that any of them is made of. */
export function chooseMetrics(ids: readonly string[], modeOf: (metric: Metric) => Mode, own: Own = {}): MetricChoice[] {
  const asked = ids.map((id) => metricById(id, own));
  const parts = asked.flatMap(({ derivedFrom = [] }) => derivedFrom.map((id) => metricById(id)));
  const ordered = [
    ...asked.filter(({ derivedFrom }) => !derivedFrom),
    ...parts,
    ...asked.filter(({ derivedFrom }) => derivedFrom),
  ];
  return ordered
    .filter(({ id }, index) => ordered.findIndex((other) => other.id === id) === index)
    .map((metric) => {
      const mode = modeOf(metric);
      if (!metric.uses[mode]) throw new InputError(`${metric.id} needs a judge, and cannot be scored in quick mode.`);
      return { id: metric.id, version: metric.version, mode, options: defaultOptions(metric) };
    });
}

/** The metrics that tell a cause from the user's documents. */
export function documentMetrics(dataset: Pick<Dataset, 'filled'>): string[] {
  if (!hasField(dataset)('question'))
    throw new InputError('The rows have no questions, so there is nothing to look for in the documents.');
  return ['search_sufficiency', 'document_coverage'].filter((id) => suits(metricById(id), dataset));
}

/** The set-up with those metrics, and the documents by their hashes. */
export function withDocuments(setup: Setup, dataset: Pick<Dataset, 'filled'>, documents: string[]): Setup {
  const added = documentMetrics(dataset).filter((id) => !setup.metrics.some((choice) => choice.id === id));
  return { ...setup, documents, metrics: [...setup.metrics, ...chooseMetrics(added, () => 'quick')] };
}

export function withOption(choices: MetricChoice[], metric: Metric, name: string, value: number): MetricChoice[] {
  const spec = name === 'threshold' ? metric.scale : metric.options?.[name];
  if (!spec)
    throw new InputError(
      `${metric.id} has no option "${name}". It has: ${Object.keys(defaultOptions(metric)).join(', ')}.`,
    );
  if (!(value >= spec.min && value <= spec.max))
    throw new InputError(`${metric.id}.${name} must be a number from ${spec.min} to ${spec.max}.`);
  return choices.map((choice) =>
    choice.id === metric.id ? { ...choice, options: { ...choice.options, [name]: value } } : choice,
  );
}
