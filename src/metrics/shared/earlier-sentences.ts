// What was said in a conversation before the answer, sentence by sentence.
import { factWords } from '../../checking/source-index';
import type { Turn } from '../../core/conversation';
import type { Place } from '../../core/evidence';
import type { Asked } from '../../core/ports';
import type { Sample, SampleWith } from '../../core/sample';
import { sentences, textAt } from '../../text/structure/sentences';
import { tellsOwnCase } from '../../text/classifiers/turn-readers';
import { lastTokens } from '../../text/token-budget';
import { words } from '../../text/wording/words';

export interface Said {
  text: string;
  at: Place;
}

const isTurn = ({ conversation, history, position }: Sample): boolean =>
  (conversation ?? history ?? position) !== undefined;

/** The whole messages of one speaker, oldest first. */
export function messagesOf(sample: Sample, speaker: Turn['role']): Said[] {
  const whole = (text: string, field: Place['field'], index: number): Said[] =>
    text ? [{ text, at: { field, index, start: 0, end: text.length } }] : [];
  return [
    ...(sample.history ?? []).flatMap(({ role, content }, index) =>
      role === speaker ? whole(content, 'history', index) : [],
    ),
    ...(speaker === 'user' ? whole(sample.question ?? '', 'question', 0) : []),
  ];
}

export const sentencesOf = ({ text, at }: Said): Said[] =>
  sentences(text).map((span) => ({ text: textAt(text, span), at: { ...at, ...span } }));

/** What users said of their own case. A question, or a guess at a fact, is not that. */
export const ownCaseOf = (sample: Sample): Said[] =>
  isTurn(sample)
    ? messagesOf(sample, 'user')
        .flatMap(sentencesOf)
        .filter(({ text }) => tellsOwnCase(text))
    : [];

/** The question, after the user's message before it and all that the assistant replied to that. */
export function askedOf({ question, history = [] }: SampleWith<'question'>): Asked {
  const from = history.findLastIndex(({ role, content }) => role === 'user' && content);
  const [asked, ...later] = from < 0 ? [] : history.slice(from);
  const answer = later.flatMap(({ role, content }) => (role === 'assistant' && content) || []).join(' ');
  return asked ? { question, earlier: { question: asked.content, answer } } : { question };
}

/** A message with no more words of its own than this cannot be read alone. */
const FOLLOW_UP_WORDS = 3;
const EARLIER_TOKENS = 40;
const POINTS_BACK = /^(?:it|its|they|them|their|that|those|this|these|there|he|him|his|she|her)$/;

const leansBack = (text: string): boolean =>
  factWords(text).length <= FOLLOW_UP_WORDS || words(text).some((word) => POINTS_BACK.test(word.text));

/** A follow-up such as "And abroad?" after the one or two messages that it leans on; any other question as it is. */
export function askedInFull(sample: Sample): string {
  const asked = messagesOf(sample, 'user').map(({ text }) => text);
  const chain = asked.splice(-1);
  while (chain.length < 3 && asked.length && leansBack(chain[0] ?? ''))
    chain.unshift(lastTokens(asked.pop() ?? '', EARLIER_TOKENS));
  return chain.join(' ');
}
