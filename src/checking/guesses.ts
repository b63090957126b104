// A user's guess at a figure is in the model's view, but it is no source.
import { tellsOwnCase } from '../text/classifiers/turn-readers';
import { sentences, textAt } from '../text/structure/sentences';
import { wordCover } from '../text/wording/words';
import { sameValue, valuesIn } from '../values/read';
import { figuresOf } from '../values/figures';
import type { SourceIndex } from './source-index';

const SAYS_WHAT_IT_COSTS = /\b(?:is|are|costs?|charges?)(?: (?:indeed|exactly|just|only))? $/i;
/** The sentence repeats this share of the guess's words. */
const ECHO_COVER = 0.7;

const speaksToUser = (sentence: string): boolean => /\byour?\b/i.test(sentence);

/** Whether a sentence states the user's own guess at a figure as a fact. It looks like mere repeating, but it confirms. */
export function confirmsGuess(sentence: string, question = ''): boolean {
  if (!/\d/.test(sentence) || !/[.。]$/.test(sentence) || speaksToUser(sentence)) return false;
  const echoed = sentences(question)
    .map((span) => textAt(question, span))
    .find((said) => wordCover(sentence, said) === 1);
  return echoed !== undefined && !tellsOwnCase(echoed);
}

/** Whether a sentence ends by giving as a price what only the user's guess has, and no source or sum. */
export function confirmsPrice(sentence: string, question: string, { passages }: SourceIndex): boolean {
  const price = /\d.{0,12}$/.test(sentence) && !speaksToUser(sentence) && valuesIn(sentence).at(-1);
  if (!price || price.unit?.dimension !== 'money' || !SAYS_WHAT_IT_COSTS.test(sentence.slice(0, price.start)))
    return false;
  const guessed = sentences(question)
    .map((span) => textAt(question, span))
    .find((said) => valuesIn(said).some((value) => sameValue(value, price)));
  if (!guessed || tellsOwnCase(guessed) || wordCover(guessed, sentence) < ECHO_COVER) return false;
  return figuresOf(sentence, { near: passages.join('\n'), all: passages }).at(-1)?.standing === 'missing';
}
