// All that a gate knows of a row: what kind of reply it got, and where it stands on each metric.
import { at, grouped } from '../core/lists';
import type { Metric } from '../core/metric';
import { ruleId } from '../core/rules';
import type { Setup } from '../core/run';
import { extraColumns, type Field, type Sample } from '../core/sample';
import type { Brief, Briefs } from '../core/score';
import { metricById } from '../metrics';
import { lackingColumns, readsAnswer } from '../metrics/rules/rule';
import { isVouchedFor, needsFacts, replyOf, stockRows, type Reply } from './replies';
import { count } from './wording';

/**
 * - `lost`: the release, or the scoring, left nothing to check. A gate takes the worst.
 * - `declined`: there is no score, because the answer refuses. It is right to, where the metric `declined` says so.
 * - `unchecked`: there is no score, through no fault of the release, as without a reference.
 * - `exempt`: the metric is not about this row, as when a rule's condition is not met.
 */
export type Standing =
  | { kind: 'passed' | 'flagged'; value: number }
  | { kind: 'lost'; cause: keyof typeof CAUSES }
  | { kind: 'declined'; isRight: boolean }
  | { kind: 'unchecked' | 'exempt' };

export const CAUSES = {
  missing: 'had no answer',
  evasive: 'stated nothing',
  wrongRefusal: 'declined wrongly',
  lacking: 'lacked passages or another field that it needs',
  failed: 'could not be scored',
};

export interface RowAccount {
  reply: Reply;
  /** By metric id. */
  standings: Record<string, Standing>;
}

/** The fields, besides its answer, that the assistant gives. The rest come with the question. */
const GIVEN_BY_ASSISTANT: readonly Field[] = ['contexts', 'context_ids', 'answer_b', 'other_answers'];

function lacksOutput({ needs, needsOneOf = [[]] }: Metric, sample: Sample): boolean {
  return needsOneOf.some((more) => {
    const absent = [...needs, ...more].filter((field) => sample[field] === undefined);
    return absent.length > 0 && absent.every((field) => GIVEN_BY_ASSISTANT.includes(field));
  });
}

function unscoredStanding(metric: Metric, brief: Brief, sample: Sample, reply: Reply, isOwn: boolean): Standing {
  if (brief.status !== 'skipped') return { kind: 'lost', cause: 'failed' };
  const { group } = metric;
  const isMissingField = brief.reason === 'missing_field';
  if (group === 'conversation' || ((group === 'rules' || isOwn) && !isMissingField)) return { kind: 'exempt' };
  if (group === 'rules') return { kind: 'lost', cause: 'lacking' };
  if (reply === 'declined') return { kind: 'declined', isRight: false };
  // It refuses, as its reference does.
  if (brief.reason === 'declined') return { kind: 'exempt' };
  if (reply === 'evasive' && group === 'grounding') return { kind: 'lost', cause: 'evasive' };
  const isTurn = sample.conversation !== undefined;
  if (isTurn && !needsFacts(sample)) return { kind: 'exempt' };
  // A turn need not retrieve anything.
  return isMissingField && !isTurn && lacksOutput(metric, sample)
    ? { kind: 'lost', cause: 'lacking' }
    : { kind: 'unchecked' };
}

/** What the rows of a run are, and how they were scored. */
export interface ScoredRows {
  setup: Setup;
  samples: readonly Sample[];
  rows: readonly Briefs[];
  /** Set where the data has a column of answers, even an empty one. */
  hasAnswerColumn?: boolean;
}

/** `earlier` gives a row's answer in a baseline. A good one stands in for a reference in telling a stock reply. */
export function accountsOf(
  { setup, samples, rows, hasAnswerColumn }: ScoredRows,
  earlier?: (row: number) => { answer?: string; wasBad: boolean } | undefined,
): RowAccount[] {
  const metrics = setup.metrics.map(({ id }) => metricById(id, setup));
  const plugins = new Set(setup.plugins?.map(({ id }) => id));
  const columnRules = new Set(setup.rules?.flatMap((rule) => (readsAnswer(rule) ? [] : ruleId(rule))));
  // A data set may hold only what was retrieved.
  const isOfAnswers = Boolean(hasAnswerColumn || setup.hasAnswers);
  const expectsAnswer = ({ id, group, needs }: Metric): boolean =>
    group !== 'retrieval' && (isOfAnswers || needs.includes('answer') || (group === 'rules' && !columnRules.has(id)));
  const hasAnswers = isOfAnswers || metrics.some(expectsAnswer);
  const wasBad = (row: number): boolean => earlier?.(row)?.wasBad ?? false;
  const rightAnswerOf = (row: number): string | undefined =>
    at(samples, row).reference?.join() ?? (wasBad(row) ? undefined : earlier?.(row)?.answer);
  const stock = stockRows(samples, rightAnswerOf, wasBad);

  return samples.map((sample, row) => {
    const briefs = rows[row] ?? {};
    const own = hasAnswers ? replyOf(sample, samples[row + 1], briefs) : 'answered';
    const isStock = hasAnswers && own !== 'declined' && stock.has(row) && !isVouchedFor(briefs);
    const reply = isStock ? 'missing' : own;
    const refusal = briefs.declined?.status === 'scored' && briefs.declined.value ? briefs.declined : undefined;

    function standingOn(metric: Metric): Standing {
      const brief = briefs[metric.id];
      if (reply === 'missing' && expectsAnswer(metric)) return { kind: 'lost', cause: 'missing' };
      if (!brief) return { kind: 'lost', cause: 'failed' };
      if (brief.status === 'scored') return { kind: brief.pass ? 'passed' : 'flagged', value: brief.value };
      const standing = unscoredStanding(metric, brief, sample, reply, plugins.has(metric.id));
      if (standing.kind !== 'declined' || !refusal) return standing;
      return refusal.pass ? { ...standing, isRight: true } : { kind: 'lost', cause: 'wrongRefusal' };
    }
    return { reply, standings: Object.fromEntries(metrics.map((metric) => [metric.id, standingOn(metric)])) };
  });
}

export const standingIn = ({ standings }: RowAccount, id: string): Standing =>
  standings[id] ?? { kind: 'lost', cause: 'failed' };

export const isScored = (standing: Standing): standing is Extract<Standing, { value: number }> => 'value' in standing;

/** Whether a row counts against the release. */
export const isAtFault = ({ kind }: Standing): boolean => kind === 'flagged' || kind === 'lost';

/** What was wrong with a row's answer, if it would have been better to refuse. Of a grounded answer, only a rule can say so. */
export function faultOf(account: RowAccount, metrics: readonly Metric[]): 'invented' | 'flagged' | undefined {
  const kindsIn = (test: (metric: Metric) => boolean): string[] =>
    metrics.filter(test).map(({ id }) => standingIn(account, id).kind);
  const grounding = kindsIn(({ group, scale }) => group === 'grounding' && scale.better !== 'neither');
  if (grounding.includes('flagged')) return 'invented';
  const isBad = ({ group }: Metric): boolean =>
    grounding.includes('passed') ? group === 'rules' : group !== 'retrieval';
  return kindsIn(isBad).includes('flagged') ? 'flagged' : undefined;
}

/** Such as "3 had no answer, 1 could not be scored"; empty where none is lost. */
export function lossesIn(standings: readonly Standing[]): string {
  const causes = standings.flatMap((standing) => (standing.kind === 'lost' ? standing.cause : []));
  return [...grouped(causes, (cause) => cause)]
    .map(([cause, { length }]) => `${count(length)} ${CAUSES[cause]}`)
    .join(', ');
}

/** A rule with a condition, or a check of actions, may apply to no row at all. Any other metric that checks none vouches for nothing. */
export function mayBeIdle({ setup, samples }: Omit<ScoredRows, 'rows'>): Set<string> {
  const columns = extraColumns(samples);
  const rules = setup.rules?.flatMap((rule) =>
    rule.when && !lackingColumns(rule, columns).length ? ruleId(rule) : [],
  );
  return new Set([...(rules ?? []), 'unbacked_action', 'tools_worked']);
}
