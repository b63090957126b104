// The one verdict of a row, and the cause of a bad one. Every screen, report and output takes them from here.
import type { Setup } from '../core/run';
import { valueOf, type Briefs } from '../core/score';
import { mayDecide, mayExplain } from './qualification';

export const VERDICTS = ['flagged', 'passed', 'unchecked'] as const;
export type RowVerdict = (typeof VERDICTS)[number];

/**
 * - `generation`: the assistant had what it needed, or broke a rule.
 * - `retrieval`: the documents hold the answer, and the search missed it.
 * - `documents`: they do not hold it.
 * - `tool`: a call failed, was wrong, or was never made.
 */
export type Cause = 'generation' | 'retrieval' | 'documents' | 'tool' | 'unknown';

export interface Judgement {
  verdict: RowVerdict;
  /** The ids of the deciding checks that flag the row, and of those that it passed. */
  flaggedBy: string[];
  passedBy: string[];
  /** A deciding check failed, so the row can be flagged but cannot pass. */
  hasFailed: boolean;
  /** The answer refuses. It passes if it was right to. */
  declines: boolean;
  /** For a row that is flagged or declines. */
  cause?: Cause;
  /** Set where the cause is `unknown`, but is one of these. Only the documents can tell which. */
  possibleCauses?: Cause[];
}

/** The part that a run's metrics play, by their ids. */
export interface Checks {
  /** They give the verdict. */
  deciding: string[];
  /** They tell the cause. */
  explaining: string[];
}

const SEARCH_CHECKS = ['search_sufficiency', 'recall_at_k'];
const EXPLAINING = [...SEARCH_CHECKS, 'document_coverage', 'tools_worked'];
const TOOL_CHECKS = ['unbacked_action', 'tool_call_f1', 'tool_arguments'];
/** A poor search or a failed call can lie behind a flag of these. Any other flag is for what the assistant chose to say. */
const CONTENT_CHECKS = ['grounded', 'answer_match', 'answer_relevance', 'goal_reached', ...SEARCH_CHECKS];
/** These fail any refusal, even a right one. */
const WANT_AN_ANSWER = ['answer_match', 'answer_relevance', 'goal_reached'];

export const explainsOnly = (id: string): boolean => EXPLAINING.includes(id);

/** A search that fell short does not flag an answer that owned up to it. Only a run with no check of answers goes by its search. */
export function checksOf(setup: Setup): Checks {
  const believed = setup.metrics.flatMap((choice) => (mayDecide(choice, setup) ? choice.id : []));
  const ofAnswers = believed.filter((id) => !explainsOnly(id));
  return {
    deciding: ofAnswers.length ? ofAnswers : believed.filter((id) => SEARCH_CHECKS.includes(id)),
    explaining: setup.metrics.flatMap((choice) =>
      explainsOnly(choice.id) && mayExplain(choice, setup) ? choice.id : [],
    ),
  };
}

/** Whether a run is judged by its search alone. */
export const isOfSearch = ({ deciding }: Checks): boolean => deciding.some((id) => SEARCH_CHECKS.includes(id));

const passOf = (briefs: Briefs, id: string): boolean | undefined =>
  briefs[id]?.status === 'scored' ? briefs[id].pass : undefined;

const partOf = (briefs: Briefs, id: string, part: string): number | undefined =>
  briefs[id]?.status === 'scored' ? briefs[id].parts?.[part] : undefined;

function declinesIn(briefs: Briefs): boolean {
  if (briefs.declined?.status === 'scored') return briefs.declined.value === 1;
  return (
    partOf(briefs, 'answer_relevance', 'declines') === 1 ||
    Object.values(briefs).some((brief) => brief.status === 'skipped' && brief.reason === 'declined')
  );
}

/** Whether a check has a say in this row. */
function applies(id: string, briefs: Briefs, declines: boolean, isRefusalJudged: boolean): boolean {
  if (id === 'declined') return isRefusalJudged;
  // Without expected calls, it only guesses where an argument came from.
  if (id === 'tool_arguments') return passOf(briefs, 'tool_call_f1') !== undefined;
  if (!declines || !WANT_AN_ANSWER.includes(id)) return true;
  // A reference shows that there was an answer to give, unless the sources have been seen to lack it.
  return id === 'answer_match' && !(isRefusalJudged && passOf(briefs, 'declined'));
}

type Blame = Pick<Judgement, 'cause' | 'possibleCauses'>;

function causeOf(briefs: Briefs, flaggedBy: readonly string[], declines: boolean, { explaining }: Checks): Blame {
  const finding = (id: string): boolean | undefined => (explaining.includes(id) ? passOf(briefs, id) : undefined);
  if (flaggedBy.some((id) => TOOL_CHECKS.includes(id))) return { cause: 'tool' };
  if (flaggedBy.includes('declined')) return { cause: 'generation' };
  if (!declines && !flaggedBy.some((id) => CONTENT_CHECKS.includes(id))) return { cause: 'generation' };
  if (finding('tools_worked') === false) return { cause: 'tool' };

  const hasAllGold = valueOf(briefs.recall_at_k) === 1;
  const sufficed = hasAllGold || (finding('search_sufficiency') ?? finding('recall_at_k'));
  if (sufficed) return { cause: 'generation' };
  // Gold passages are in the documents.
  if (sufficed === false && finding('recall_at_k') !== undefined) return { cause: 'retrieval' };
  if (finding('document_coverage') === false) return { cause: 'documents' };
  if ((sufficed === false || declines) && finding('document_coverage')) return { cause: 'retrieval' };
  if (sufficed === false) return { cause: 'unknown', possibleCauses: ['retrieval', 'documents'] };

  const madeNoSearch =
    briefs.search_sufficiency?.status === 'skipped' || (!briefs.search_sufficiency && finding('tools_worked'));
  const isPlainlyTheAnswer = flaggedBy.includes('answer_relevance') || (madeNoSearch && flaggedBy.includes('grounded'));
  return { cause: isPlainlyTheAnswer ? 'generation' : 'unknown' };
}

export function verdictOf(briefs: Briefs, checks: Checks): Judgement {
  const declines = declinesIn(briefs);
  const isRefusalJudged =
    partOf(briefs, 'declined', 'sources_suffice') !== undefined && checks.deciding.includes('declined');
  const heard = checks.deciding.filter((id) => applies(id, briefs, declines, isRefusalJudged));
  const flaggedBy = heard.filter((id) => passOf(briefs, id) === false);
  const passedBy = heard.filter((id) => passOf(briefs, id));
  const hasFailed = checks.deciding.some((id) => briefs[id]?.status === 'failed');
  const isPending = checks.deciding.some((id) => !briefs[id]);
  // An answer that could not be held against its sources does not pass for being on the subject.
  const lacksSources =
    briefs.grounded?.status === 'skipped' &&
    briefs.grounded.reason === 'missing_field' &&
    passedBy.every((id) => id === 'answer_relevance');
  const isChecked = passedBy.length > 0 && !hasFailed && !isPending && !lacksSources;
  const verdict = flaggedBy.length ? 'flagged' : isChecked ? 'passed' : 'unchecked';
  const blame = flaggedBy.length || declines ? causeOf(briefs, flaggedBy, declines, checks) : {};
  return { verdict, flaggedBy, passedBy, hasFailed, declines, ...blame };
}

/** One for each row. */
export function verdictsOf(rows: readonly Briefs[], setup: Setup): Judgement[] {
  const checks = checksOf(setup);
  return rows.map((briefs) => verdictOf(briefs, checks));
}
