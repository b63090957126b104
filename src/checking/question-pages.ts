// What the trained models read of a question. Training writes its examples with these functions too.
import type { Asked, Page } from '../core/ports';
import { plain, tidied } from '../text/structure/plain';
import { lastTokens } from '../text/token-budget';
import { askedIn, windowsOf, wordHintsOf } from './page';
import type { SourceIndex } from './source-index';

const EARLIER_QUESTION_TOKENS = 40;
const EARLIER_ANSWER_TOKENS = 40;

function earlierText({ earlier }: Asked): string {
  if (!earlier) return '';
  const question = lastTokens(tidied(earlier.question), EARLIER_QUESTION_TOKENS);
  return `${question} — ${lastTokens(tidied(plain(earlier.answer)), EARLIER_ANSWER_TOKENS)} — `;
}

/** The question is read as a sentence would be, after the exchange before it and with the passages in view. */
export function searchPage(asked: Asked, index: SourceIndex): Page {
  const [earlier, text] = [earlierText(asked), askedIn(asked.question)];
  return {
    windows: windowsOf(index),
    question: { text: earlier, hints: [] },
    sentences: [{ text, hints: index.sentences.length ? wordHintsOf(text, index, earlier) : [] }],
  };
}

/** An answer's sentences after the question, with no passage in view. */
export function answerPage(asked: Asked, sentences: string[]): Page {
  const earlier = earlierText(asked);
  const text = earlier + askedIn(asked.question);
  return {
    windows: [],
    question: { text, hints: [{ start: earlier.length, end: text.length, hint: 'question' }] },
    sentences: sentences.map((sentence) => ({ text: sentence, hints: [] })),
  };
}
