import { describeMetric } from '../src/analysis/describe-metric';
import { GROUP_NAMES } from '../src/core/metric';
import { METRICS } from '../src/metrics';

const HEAD = `<!-- \`npm run docs\` writes this page from the metrics' own descriptions. -->

# Metrics

Each metric either scores a row, skips it or fails on it, and only the scored rows count toward a mean. **Quick** mode uses
small models that run on any laptop. **Judge** mode asks [a language model](judges.md) for labels, and code turns them into a number.
Thresholds and options can be changed after a run, with no model call. [Figures](figures.md) has the measured accuracy.`;

const entry = (metric) => [
  `### \`${metric.id}\``,
  `**${metric.about.title}.** ${metric.about.asks}`,
  describeMetric(metric)
    .map(([name, text]) => `- **${name}:** ${text}`)
    .join('\n'),
];

export function metricsPage() {
  const groups = Object.entries(GROUP_NAMES).flatMap(([id, name]) => [
    `## ${name}`,
    ...METRICS.filter(({ group }) => group === id).flatMap(entry),
  ]);
  return `${[HEAD, ...groups].join('\n\n')}\n`;
}
