// The sources of a trace's answer are what the model call that wrote it was shown, in that order.
import { LOST_RESULT } from '../../core/conversation';
import { sum } from '../../core/lists';
import type { LoggedCall } from '../logs/calls';
import { INFORMATIVE_PROMPT } from '../logs/conversations';
import { marksPassages } from '../logs/inline';
import { UNQUOTED, type Message } from '../logs/message';
import { passagesOfResult, type Passage } from '../logs/passages';
import type { Outcome } from '../logs/results';
import { Prompt, wordCount } from './prompt';
import type { retrievalOf } from './retrieval';
import { joinedCalls } from './tool-steps';

/** A prompt without the question may be that question in other words. A longer one is a template. */
const MOST_WORDS_OF_REWORDING = 50;
/** Among a prompt's passages, four words on a line are more than a label. */
const SHORT_FACT = new RegExp(`${INFORMATIVE_PROMPT.source}|(?:\\p{L}\\S* +){3}\\S`, 'u');
const THREE_WORDS = /[\p{L}\p{N}][^\p{L}\p{N}]+[\p{L}\p{N}]+[^\p{L}\p{N}]+[\p{L}\p{N}]/u;

interface Recorded {
  /** The answering call's system prompt. */
  system: string;
  /** What it was told as the user before the question, where some programs put the passages. */
  before: string;
  /** Its last message from the user. */
  asked?: Message;
  /** The calls and results after that message. */
  turn: Message[];
  question?: string;
  retrieval: ReturnType<typeof retrievalOf>;
  spanned: LoggedCall[];
}

export interface TraceSources {
  passages: Passage[];
  calls: LoggedCall[];
  unread: string[];
  /** What a template put around the question and the passages. */
  template?: string;
  /** Whether the prompt told what the model saw. Otherwise the steps' own results stand in. */
  areShown: boolean;
}

/** A result that only wraps what a retriever found is listed as those passages. */
function passagesIn({ result = '', passages }: Outcome, candidates: Passage[]): Passage[] {
  if (passages) return passages;
  const inside = candidates.length ? new Prompt(result).shown(candidates) : [];
  const isWrapper = inside.length > 0 && 2 * sum(inside.map(({ text }) => wordCount(text))) >= wordCount(result);
  return isWrapper ? inside : passagesOfResult(result);
}

const unreadIn = ({ result, passages, failed, unread = [] }: Outcome): string[] =>
  result === undefined && !passages && !failed ? [LOST_RESULT] : unread;

/** What is left of a text without some others, if that is enough to hold a fact. */
function restOf(text: string, passages: Passage[], question = '', informative = INFORMATIVE_PROMPT): string[] {
  const rest = new Prompt(text).without([...passages.map((passage) => passage.text), question]);
  return informative.test(rest) ? [rest] : [];
}

/** The passages in the system prompt and the user's message, and the rest of a template that was filled in. */
function pastedIn({ system, before, asked, question = '', retrieval, spanned }: Recorded): {
  passages: Passage[];
  template?: string;
} {
  const { text = '', passages: marked = [] } = asked ?? {};
  const { pointers, isRecorded } = retrieval;
  // A result of a word or two could stand in any prompt by chance.
  const results = spanned.flatMap(({ result = '' }) => (THREE_WORDS.test(result) ? passagesOfResult(result) : []));
  const candidates = [...retrieval.candidates, ...results];
  const shownIn = (written: string): Passage[] => (candidates.length ? new Prompt(written).shown(candidates) : []);
  const blocks = marked.map((block) => ({ block, known: shownIn(block.text) }));
  const inText = text === question ? [] : shownIn(text);
  const passages = [
    ...shownIn(system),
    ...shownIn(before),
    ...blocks.flatMap(({ block, known }) => (known.length ? known : [block])),
    ...inText,
  ];
  const isFilledIn =
    text !== question && (new Prompt(text).holds(question) || wordCount(text) > MOST_WORDS_OF_REWORDING);
  const rest = [
    ...blocks.flatMap(({ block, known }) => (known.length ? restOf(block.text, known, '', SHORT_FACT) : [])),
    ...(isFilledIn ? restOf(text, inText, question) : []),
  ].join('\n\n');
  // A search that logged no text leaves the prompt as the only record of what it found.
  if (rest && !passages.length && (pointers.length || !isRecorded)) return { passages: [{ text: rest }] };
  const isPaired = pointers.length === passages.length && !candidates.length;
  return {
    passages: isPaired
      ? passages.map((passage, index) => ({ ...passage, id: passage.id ?? pointers[index] }))
      : passages,
    template: rest || undefined,
  };
}

export function sourcesOf(recorded: Recorded): TraceSources {
  const { system, turn, retrieval, spanned } = recorded;
  const { calls, shown } = joinedCalls(turn, spanned);
  const { passages: pasted, template } = pastedIn(recorded);
  const passagesOf = (outcomes: Outcome[]): Passage[] =>
    outcomes.flatMap((one) => passagesIn(one, retrieval.candidates));
  // A record that holds the bare question has left the sources out, as a call that is traced by hand does.
  const areShown = pasted.length > 0 || shown.length > 0 || template !== undefined || marksPassages(system);
  if (areShown) {
    // Some tracers record a prompt's texts and drop its tool messages.
    const results = shown.length || pasted.length || template ? shown : calls;
    return {
      passages: [...pasted, ...passagesOf(results)],
      calls,
      unread: results.flatMap(unreadIn),
      template,
      areShown,
    };
  }
  const lacksText = !retrieval.passages.length && (retrieval.pointers.length > 0 || !retrieval.isRecorded);
  return {
    passages: [...retrieval.passages, ...calls.flatMap((call) => passagesIn(call, retrieval.passages))],
    calls,
    unread: [...calls.flatMap(unreadIn), ...(lacksText && !calls.length ? [UNQUOTED] : [])],
    areShown,
  };
}
