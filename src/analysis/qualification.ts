// Which of a run's scores may be believed. Only those take part in a row's verdict or its cause.
import type { CheckerName } from '../core/ports';
import type { MetricChoice, Setup } from '../core/run';
import { metricById, METRICS } from '../metrics';
import measured from './measured-checks.json';

/** How a check did on labelled rows, at its usual pass mark. */
export interface Measured {
  /** The rows, in words. */
  on: string;
  rows: number;
  auroc: number;
  /** The AUROC that can be had with no model. */
  baseline: number;
  /** The low end of the 95% interval of its lead over the baseline. */
  leastLead: number;
  falseAlarms: number;
  misses: number;
}

/** By checker and metric. The benchmarks write them. */
export const MEASURED: Record<CheckerName, Partial<Record<string, Measured>>> = measured;

const FEWEST_ROWS = 40;
const MOST_FALSE_ALARMS = 0.2;

/** Why a check's figures are not good enough; nothing if they are. */
export function shortfallOf(figures: Measured | undefined): string | undefined {
  if (!figures || figures.rows < FEWEST_ROWS) return 'it has not been measured on enough labelled rows';
  if (figures.leastLead <= 0) return 'it does not clearly beat a check with no model';
  return figures.falseAlarms > MOST_FALSE_ALARMS ? 'it flags too many good rows' : undefined;
}

/** A check that only tells a cause flags nothing, so it need only do better than no model. */
export const isInformative = (figures: Measured | undefined): boolean =>
  figures !== undefined && figures.auroc > figures.baseline;

/** Earlier versions of these metrics worked in another way, which was never measured. */
const FIRST_MEASURED_VERSION: Partial<Record<string, number>> = { answer_relevance: 5, declined: 5 };
/** These hold a row against what the user expects of it, or read what the log itself says. No model gives an opinion. */
export const EXACT_CHECKS = [
  'personal_data',
  'rubric',
  'tool_call_f1',
  'tool_arguments',
  'tools_worked',
  'recall_at_k',
];
/** With a judge these take another method than the one that was measured. Elsewhere a judge is asked the same question. */
const OTHER_METHOD_WITH_JUDGE = ['answer_relevance'];

function isBelieved(
  { id, version, mode }: MetricChoice,
  setup: Setup,
  isGoodEnough: (figures: Measured | undefined) => boolean,
): boolean {
  const isUsersOwn = !METRICS.some((metric) => metric.id === id);
  if (isUsersOwn) return metricById(id, setup).scale.better !== 'neither';
  if (EXACT_CHECKS.includes(id)) return true;
  if (version < (FIRST_MEASURED_VERSION[id] ?? 1)) return false;
  if (mode === 'judge' && OTHER_METHOD_WITH_JUDGE.includes(id)) return false;
  return isGoodEnough(MEASURED[setup.checker ?? 'standard'][id]);
}

export const mayDecide = (choice: MetricChoice, setup: Setup): boolean =>
  isBelieved(choice, setup, (figures) => !shortfallOf(figures));

export const mayExplain = (choice: MetricChoice, setup: Setup): boolean => isBelieved(choice, setup, isInformative);
