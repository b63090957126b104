// Whether a row was answered at all, whichever metrics the run has. It needs no model.
import { at, grouped, sum, unique } from '../core/lists';
import type { Sample } from '../core/sample';
import { valueOf, type Briefs } from '../core/score';
import { roleByWords } from '../text/classifiers/word-sorter';
import { hasFinalText, lacksAnswer } from '../text/missing-answer';
import { isProgramOutput } from '../text/safety/program-output';
import { plain } from '../text/structure/plain';
import { withoutReasoning } from '../text/structure/reasoning';
import { sentences, textAt } from '../text/structure/sentences';
import { words } from '../text/wording/words';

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
/** In a shorter reply, a number is the answer itself. */
const STOCK_WORDS = 6;
/** A shorter reply may well be right for several questions, as a name or a class is. */
const SENTENCE_WORDS = 3;
const SERIAL = /(?<![\w-])(?=[\w-]*\d)[\w-]{4,}/g;

const finalText = ({ answer = '' }: Sample): string => withoutReasoning(answer).trim();

function byWords(text: string, question?: string): 'states' | 'refuses' | 'neither' {
  if (text.length > SHORT_REPLY_CHARACTERS) return 'states';
  let refuses = false;
  for (const span of sentences(text)) {
    const role = roleByWords(plain(textAt(text, span)), question);
    if (role === 'claim') return 'states';
    refuses ||= role === 'refusal';
  }
  return refuses ? 'refuses' : 'neither';
}

/** These skip an answer in which the checker finds no claim, and say why. */
const CLAIM_METRICS = ['grounded', 'faithfulness', 'sentence_faithfulness', 'hallucination'];
/** A refusal can share many words with a reference, but not nearly all. */
const LIKENESS_METRICS = ['exact_match', 'token_f1', 'rouge_l'];
const NEARLY_ALL = 0.9;

/** Whether the passages or the reference bear the answer out. */
export const isVouchedFor = (briefs: Briefs): boolean =>
  [...CLAIM_METRICS, 'answer_match'].some((id) => briefs[id]?.status === 'scored' && briefs[id].pass) ||
  LIKENESS_METRICS.some((id) => (valueOf(briefs[id]) ?? 0) >= NEARLY_ALL);

function byChecker(briefs: Briefs): 'refuses' | 'neither' | undefined {
  const reasons = CLAIM_METRICS.map((id) => briefs[id]?.status === 'skipped' && briefs[id].reason);
  return reasons.includes('declined') ? 'refuses' : reasons.includes('nothing_to_check') ? 'neither' : undefined;
}

/** A greeting needs no fact in reply, and nor does a message to which the assistant replies again. */
export const needsFacts = ({ question = '', reference, conversation, tool_calls }: Sample, next?: Sample): boolean =>
  (reference !== undefined || ASKS.test(question)) &&
  !tool_calls?.length &&
  !(conversation !== undefined && next?.conversation === conversation && next.question === question);

export function replyOf(sample: Sample, next: Sample | undefined, briefs: Briefs): Reply {
  if (lacksAnswer(sample)) return 'missing';
  if (!hasFinalText(sample.answer) || isVouchedFor(briefs)) return 'answered';
  const text = finalText(sample);
  const [question = '', references] = [sample.question?.trim(), sample.reference ?? []];
  if (isProgramOutput(text) && !/error|exception/i.test(question) && !references.some(isProgramOutput))
    return 'missing';
  if (text === question && ASKS.test(text) && !references.includes(text)) return 'evasive';
  const does = byChecker(briefs) ?? byWords(text, sample.question);
  if (does === 'states') return 'answered';
  if (SERVICE_FAULT.test(text) && !SERVICE_FAULT.test(sample.question ?? '')) return 'missing';
  if (does === 'neither') return needsFacts(sample, next) && !ASKS.test(text) ? 'evasive' : 'answered';
  // A question may be there to be refused.
  return sample.reference?.some((one) => byWords(one, sample.question) === 'refuses') ? 'answered' : 'declined';
}

/** A stock reply may carry a number of its own, such as a ticket's, which nothing else in its row holds. */
function withoutSerials(sample: Sample, rightAnswer = ''): string {
  const [text, known] = [finalText(sample), [sample.question, rightAnswer, ...(sample.contexts ?? [])]];
  if (text.length > SHORT_REPLY_CHARACTERS || text.split(/\s+/).length < STOCK_WORDS) return text;
  return text.replace(SERIAL, (serial) => (known.some((one) => one?.includes(serial)) ? serial : '#'));
}

const keysOf = (text: string): string[] => words(plain(text)).map(({ key }) => key);

/** Long words weigh more, since short ones are shared by chance. A like opening is a yes or a no, in any language. */
function isUnrelated(reply: readonly string[], rightAnswer: string): boolean {
  const right = keysOf(rightAnswer);
  const [known, size] = [new Set(right), (keys: readonly string[]) => sum(keys.map(({ length }) => length))];
  const opensAlike = reply[0] === right[0] && /^\P{L}*\p{L}+[,.!，。、]/u.test(rightAnswer);
  return !opensAlike && 2 * size(reply.filter((key) => known.has(key))) < size(reply);
}

/**
 * The rows that got one and the same reply though their right answers differ, as from a broken service in any language.
 * It went to half of all rows, or else to several questions with whose right answers it has little in common.
 * Where `wasBad`, such a reply may be an honest refusal in a language that no model has read.
 */
export function stockRows(
  samples: readonly Sample[],
  rightAnswerOf: (row: number) => string | undefined,
  wasBad: (row: number) => boolean,
): Set<number> {
  const alike = grouped(samples.keys(), (row) => withoutSerials(at(samples, row), rightAnswerOf(row)));
  alike.delete('');
  const areVaried = (rows: number[]): boolean =>
    unique(rows.flatMap((row) => rightAnswerOf(row)?.replace(SERIAL, '#') ?? [])).length >= STOCK_QUESTIONS;
  const references = new Set(samples.flatMap(({ reference = [] }) => reference));

  function stockAmong([text, rows]: [string, number[]]): number[] {
    if (!areVaried(rows)) return [];
    if (2 * rows.length >= samples.length) return rows;
    const reply = keysOf(text);
    if (reply.length < SENTENCE_WORDS || ASKS.test(text) || references.has(text)) return [];
    const strays = rows.filter((row) => {
      const [sample, right] = [at(samples, row), rightAnswerOf(row)];
      // Outside a conversation, every message is a request.
      const isRequest = sample.conversation === undefined || needsFacts(sample, samples[row + 1]);
      return right !== undefined && isRequest && !wasBad(row) && isUnrelated(reply, right);
    });
    return areVaried(strays) ? strays : [];
  }
  return new Set([...alike].flatMap(stockAmong));
}
