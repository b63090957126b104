import type { Metric } from '../core/metric';
import { FIELD_NAMES, type Field } from '../core/sample';
import { capital } from './wording';

const named = (fields: readonly Field[]): string => fields.map((field) => FIELD_NAMES[field]).join(' and ');

/** A metric's help, in the app and in the docs alike. */
export function describeMetric({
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
