// Whether a row was answered at all, whichever metrics the run has. It needs no model.
import { segmentsToCheck, wordingToSort } from '../checking/statements';
import { at, grouped, unique } from '../core/lists';
import type { Metric } from '../core/metric';
import type { Sample } from '../core/sample';
import type { Briefs } from '../core/score';
import { roleByWords } from '../text/classifiers/word-sorter';
import { hasFinalText, lacksAnswer } from '../text/missing-answer';
import { withoutReasoning } from '../text/structure/reasoning';

/**
 * - `answered`: it states something, asks back, or is all that its turn called for.
 * - `declined`: it refuses, and states nothing.
 * - `evasive`: it was asked something, and neither states anything nor refuses.
 * - `missing`: there is no answer, or an error stands in its place.
 */
export type Reply = 'answered' | 'declined' | 'evasive' | 'missing';

/** A longer reply is taken to state something. */
const SHORT_REPLY_CHARACTERS = 600;
/** Tells a fault of the service from a refusal, in a reply that is known to state nothing. */
const SERVICE_FAULT =
  /\b(?:error|exception|went wrong|gone wrong|timed? ?out|overloaded|rate limit|technical (?:issue|difficult|problem)\w*|try again (?:later|in|shortly))\b/i;
const ASKS = /[?？؟]/;
/** So many different questions do not share a right answer by chance. */
const STOCK_QUESTIONS = 3;

const finalText = ({ answer = '' }: Sample): string => withoutReasoning(answer).trim();

function byWords(text: string, question?: string): 'states' | 'refuses' | 'neither' {
  if (text.length > SHORT_REPLY_CHARACTERS) return 'states';
  const roles = segmentsToCheck(text).map((segment) => roleByWords(wordingToSort(segment), question));
  return roles.includes('claim') ? 'states' : roles.includes('refusal') ? 'refuses' : 'neither';
}

/** Whether the passages or the reference bear the answer out. */
export const isVouchedFor = (briefs: Briefs, metrics: readonly Metric[]): boolean =>
  metrics.some(
    ({ id, group, scale, needs }) =>
      (group === 'grounding' || (group === 'answer' && needs.includes('reference'))) &&
      scale.better !== 'neither' &&
      briefs[id]?.status === 'scored' &&
      briefs[id].pass,
  );

/** A greeting needs no fact in reply, and nor does a message to which the assistant replies again. */
export const needsFacts = ({ question = '', reference, conversation, tool_calls }: Sample, next?: Sample): boolean =>
  (reference !== undefined || ASKS.test(question)) &&
  !tool_calls?.length &&
  !(conversation !== undefined && next?.conversation === conversation && next.question === question);

export function replyOf(sample: Sample, next: Sample | undefined, briefs: Briefs, metrics: readonly Metric[]): Reply {
  if (lacksAnswer(sample)) return 'missing';
  if (!hasFinalText(sample.answer) || isVouchedFor(briefs, metrics)) return 'answered';
  const text = finalText(sample);
  // The checker reads better than the words alone.
  const isCalledRefusal = Object.values(briefs).some((one) => one.status === 'skipped' && one.reason === 'declined');
  const does = isCalledRefusal ? 'refuses' : byWords(text, sample.question);
  if (does === 'states') return 'answered';
  if (SERVICE_FAULT.test(text) && !SERVICE_FAULT.test(sample.question ?? '')) return 'missing';
  if (does === 'neither') return needsFacts(sample, next) && !ASKS.test(text) ? 'evasive' : 'answered';
  // A question may be there to be refused.
  return sample.reference?.some((one) => byWords(one, sample.question) === 'refuses') ? 'answered' : 'declined';
}

/** The rows that got one and the same reply, where it went to half of all rows and their right answers differ. */
export function stockRows(samples: readonly Sample[], rightAnswerOf: (row: number) => string | undefined): Set<number> {
  const alike = [...grouped(samples.keys(), (row) => finalText(at(samples, row))).values()];
  const isStock = (rows: number[]): boolean =>
    2 * rows.length >= samples.length && unique(rows.flatMap((row) => rightAnswerOf(row) ?? [])).length >= STOCK_QUESTIONS;
  return new Set(alike.filter(isStock).flat());
}

