import type { Metric } from '../core/metric';
import { CHECKER_NAMES } from '../core/ports';
import { FIELD_NAMES, type Field } from '../core/sample';
import { METRICS } from '../metrics';
import { EXACT_CHECKS, isInformative, MEASURED, shortfallOf } from './qualification';
import { explainsOnly } from './verdict';
import { capital, count, figure, percent } from './wording';

const named = (fields: readonly Field[]): string => fields.map((field) => FIELD_NAMES[field]).join(' and ');

function measuredSentences(id: string): string[] {
  return CHECKER_NAMES.flatMap((checker) => {
    const figures = MEASURED[checker][id];
    if (!figures) return [];
    const { on, rows, auroc, baseline, falseAlarms, misses } = figures;
    return `The ${checker} checker, on ${count(rows)} ${on}: AUROC ${figure(auroc)}, against ${figure(baseline)} with no model; it flags ${percent(falseAlarms)} of the good ones and misses ${percent(misses)} of the bad.`;
  });
}

function partInVerdict(id: string): string {
  const part = explainsOnly(id) ? 'It tells the cause of a bad answer' : 'It counts';
  if (EXACT_CHECKS.includes(id) || !METRICS.some((metric) => metric.id === id)) return `${part}.`;
  const sound = CHECKER_NAMES.filter((checker) =>
    explainsOnly(id) ? isInformative(MEASURED[checker][id]) : !shortfallOf(MEASURED[checker][id]),
  );
  if (!sound.length) return `It decides nothing: ${shortfallOf(MEASURED.standard[id])}.`;
  return sound.length === CHECKER_NAMES.length
    ? `${part}.`
    : `${part}, with the ${sound.join(' or the ')} checker only.`;
}

/** A metric's help, in the app and in the docs alike. */
export function describeMetric({
  id,
  about,
  scale,
  needs,
  needsOneOf = [],
  uses,
  options = {},
}: Metric): [name: string, text: string][] {
  const passes = {
    higher: `passes from ${scale.threshold}`,
    lower: `passes up to ${scale.threshold}`,
    neither: 'neither end is better',
  }[scale.better];
  const fields = [
    needs.map((field) => FIELD_NAMES[field]).join(', '),
    needsOneOf.map(named).join(', or '),
    !uses.quick && 'a judge',
  ]
    .filter(Boolean)
    .join('; ');
  const entries: [string, string | undefined][] = [
    ['Example', about.example],
    ['Method', about.method],
    ['In quick mode', about.weakerInQuick],
    ['Measured', measuredSentences(id).join(' ')],
    ['In the verdict', partInVerdict(id)],
    ['Blind spots', about.blindSpots],
    ['Against Ragas', about.versusRagas],
    ['Needs', fields && `${capital(fields)}.`],
    ['Scale', `${scale.min} to ${scale.max}; ${passes}.`],
    [
      'Options',
      Object.entries(options)
        .map(([name, { value }]) => `${name} (${value})`)
        .join(', '),
    ],
  ];
  return entries.filter((entry): entry is [string, string] => Boolean(entry[1]));
}
