// A user's rubric, rule or plugin is their text too, so an export without text calls it by its place in the run.
import type { Summary } from '../analysis/summary';
import { rubricId } from '../core/rubric';
import { ruleId } from '../core/rules';
import type { Setup } from '../core/run';

/** By the id of each metric that the user made, a name that says nothing of it. */
export function namelessMetrics({ metrics, rubrics, rules = [], plugins = [] }: Setup): Map<string, string> {
  const kinds = new Map([
    ...rubrics.map((rubric) => [rubricId(rubric), 'rubric'] as const),
    ...rules.map((rule) => [ruleId(rule), 'rule'] as const),
    ...plugins.map(({ id }) => [id, 'metric'] as const),
  ]);
  return new Map(
    metrics.flatMap(({ id }, index) => (kinds.has(id) ? [[id, `Own ${kinds.get(id)} (score ${index + 1})`]] : [])),
  );
}

export function withoutOwnWords(summaries: readonly Summary[], setup: Setup): Summary[] {
  const names = namelessMetrics(setup);
  return summaries.map((summary) => {
    const { metric } = summary;
    const title = names.get(metric.id);
    const about = { ...metric.about, asks: '', ...(metric.group === 'rules' && { method: '' }) };
    return title ? { ...summary, metric: { ...metric, about: { ...about, title } } } : summary;
  });
}
