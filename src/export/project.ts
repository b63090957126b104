import type { Project } from '../core/project';
import type { Setup } from '../core/run';
import { defaultOptions, metricOf } from '../evaluation/plan';

/** The project file that repeats a run under `chambers eval`. Each target becomes a gate, and a rule's lets no row fail. */
export function projectOf(setup: Setup): Project {
  const { checker, embedder, rubrics, rules = [] } = setup;
  // The documents are no part of a project: `--documents` gives them.
  const metrics = setup.metrics.filter(({ id }) => id !== 'document_coverage');
  const project: Project = {
    format: 1,
    metrics: metrics.map(({ id }) => id),
    mode: setup.metrics.some(({ mode }) => mode === 'judge') ? 'judge' : 'quick',
    checker,
    embedder,
    rules,
    rubrics,
    profile: setup.metrics.find(({ profile }) => profile)?.profile,
    options: {},
    gates: { min: {}, max: {}, max_flagged: {} },
  };
  for (const { id, options } of metrics) {
    const metric = metricOf(setup, id);
    const { better, threshold } = metric.scale;
    for (const [name, value] of Object.entries(options))
      if (value !== defaultOptions(metric)[name]) project.options[`${id}.${name}`] = value;
    const target = options.target ?? options.threshold ?? threshold;
    if (metric.group === 'rules' && target === 1) project.gates.max_flagged[id] = 0;
    else if (better !== 'neither') project.gates[better === 'higher' ? 'min' : 'max'][id] = target;
  }
  return project;
}
