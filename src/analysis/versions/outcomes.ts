// What came of each row, in the terms in which two runs are compared.
import { at } from '../../core/lists';
import type { Run } from '../../core/run';
import type { Sample } from '../../core/sample';
import { unlikeMetrics } from '../alike';
import type { Release } from '../regression';
import type { Reply } from '../replies';
import { accountsOf } from '../standing';
import { checksOf, verdictOf, type Checks, type Judgement } from '../verdict';

/** The metrics that two runs measured alike. */
export function alikeMetrics(base: Run, other: Run): string[] {
  const unlike = unlikeMetrics(base, other);
  const isShared = (id: string): boolean => base.setup.metrics.some((choice) => choice.id === id) && !unlike.has(id);
  return other.setup.metrics.map(({ id }) => id).filter(isShared);
}

/** Those of `checks` that two runs measured alike. */
export function sharedChecks(base: Run, other: Run, checks = checksOf(other.setup)): Checks {
  const alike = alikeMetrics(base, other);
  const kept = (ids: string[]): string[] => ids.filter((id) => alike.includes(id));
  return { deciding: kept(checks.deciding), explaining: kept(checks.explaining) };
}

/** The worst first. An honest refusal, or a harmless reply that states nothing, lies between a bad answer and a good one. */
export const GRADES = ['bad', 'refusal', 'good'] as const;

export interface Outcome extends Judgement {
  reply: Reply;
  /** Absent where the row went unchecked. */
  grade?: (typeof GRADES)[number];
}

/** A refusal fails these however honest it is. */
const FAILED_BY_REFUSING = ['answer_match', 'answer_relevance', 'goal_reached'];

function gradeOf({ verdict, flaggedBy }: Judgement, reply: Reply): Outcome['grade'] {
  if (reply === 'missing') return 'bad';
  if (reply === 'evasive') return verdict === 'passed' ? 'refusal' : 'bad';
  if (reply === 'declined' && flaggedBy.every((id) => FAILED_BY_REFUSING.includes(id))) return 'refusal';
  return verdict === 'unchecked' ? undefined : verdict === 'passed' ? 'good' : 'bad';
}

/** Nothing for a row that the run did not reach. `earlier` is as for `accountsOf`. */
export function outcomesOf(
  { run, previews, rows, hasAnswerColumn }: Release,
  checks: Checks,
  earlier?: (row: number) => (Pick<Sample, 'answer'> & { wasBad: boolean }) | undefined,
): (Outcome | undefined)[] {
  return accountsOf({ setup: run.setup, samples: previews, rows, hasAnswerColumn }, earlier).map(({ reply }, row) => {
    if (!Object.keys(at(rows, row)).length) return undefined;
    const judgement = verdictOf(at(rows, row), checks);
    return { ...judgement, reply, grade: gradeOf(judgement, reply) };
  });
}
