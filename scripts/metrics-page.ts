import { describeMetric } from '../src/analysis/describe-metric';
import { GROUP_NAMES } from '../src/core/metric';
import { METRICS } from '../src/metrics';

const HEAD = `<!-- \`npm run docs\` writes this page from the metrics' own descriptions. -->

# Metrics

A score is \`scored\`, \`skipped\` or \`failed\`, and only the first counts toward a mean. **Quick** mode uses small encoders
and word signals, on any laptop. **Judge** mode asks [a language model](judges.md) for labels, and code makes the number.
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
