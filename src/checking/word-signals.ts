import { share } from '../core/lists';
import type { Claim } from '../core/ports';
import { quantities } from '../text/quantities';
import { isAmong, keysOf, meaningfulWords, words, type Word } from '../text/words';
import type { Signals } from './logistic';
import { movesNumber, swapsRoles } from './roles';
import { factWords, type SourceIndex, type SourceSentence } from './source-index';

export interface Reading {
  claim: Claim;
  index: SourceIndex;
  /** The source sentences closest to the claim, best first. */
  chosen: SourceSentence[];
  premise: string;
  question?: string;
}

const hasNegation = (text: string): boolean => words(text).some(({ kind }) => kind === 'negation');

function neighbours(text: string): string[] {
  const keys = meaningfulWords(text).map(({ key }) => key);
  return keys.slice(1).map((key, index) => `${keys[index]} ${key}`);
}

function letterPairs(text: string): string[] {
  const letters = text.toLowerCase().match(/[\p{L}\p{N}]/gu) ?? [];
  return letters.slice(1).map((letter, index) => `${letters[index]}${letter}`);
}

/** The share of `mine` that is among `theirs`. */
function overlap(mine: readonly string[], theirs: readonly string[]): number {
  const known = new Set(theirs);
  return share(mine, (item) => known.has(item), 1);
}

export const letterCover = (text: string, other: string): number => overlap(letterPairs(text), letterPairs(other));

/** Whether a number keeps its value but changes its unit: "5 days" against "5 weeks". */
export function changesUnit(claim: string, source: string): boolean {
  const stated = quantities(source);
  return quantities(claim).some(({ number, unit }) => {
    const same = stated.filter((quantity) => quantity.number === number);
    return unit !== undefined && same.length > 0 && same.every((other) => other.unit && other.unit !== unit);
  });
}

function longestRun(flags: readonly boolean[]): number {
  let [run, longest] = [0, 0];
  for (const flag of flags) longest = Math.max(longest, (run = flag ? run + 1 : 0));
  return longest;
}

/** What can be seen without a model: how the claim's words, numbers and names stand to the sources'. */
export function wordSignals({ claim, index, chosen, premise, question }: Reading): Signals {
  const facts = factWords(claim.own);
  const asked = keysOf(words(question ?? ''));
  const near = keysOf(words(premise));
  const isNew = (word: Word): boolean => !isAmong(word, index.keys) && !isAmong(word, asked);
  const fresh = facts.filter(isNew);
  const elsewhere = facts.filter((word) => isAmong(word, index.keys) && !isAmong(word, near));
  const any = (found: readonly Word[], kind: Word['kind']): number => Number(found.some((word) => word.kind === kind));
  const closest = chosen[0]?.text ?? '';
  return {
    newWords: Math.log1p(fresh.length),
    newShare: share(facts, isNew),
    newRun: Math.log1p(longestRun(facts.map(isNew))),
    newNumber: any(fresh, 'number'),
    newName: any(fresh, 'name'),
    strayWords: Math.log1p(elsewhere.length),
    strayNumber: any(elsewhere, 'number'),
    strayName: any(elsewhere, 'name'),
    changedUnit: Number(changesUnit(claim.own, premise)),
    movedNumber: Number(movesNumber(claim.text, premise)),
    swappedRoles: Number(swapsRoles(claim.own, closest)),
    addedNegation: Number(hasNegation(claim.own) && !hasNegation(premise)),
    droppedNegation: Number(!hasNegation(claim.own) && hasNegation(closest)),
    sentenceCover: index.cover(facts, chosen[0]?.keys ?? new Set()),
    premiseCover: index.cover(facts, near),
    neighbourCover: overlap(neighbours(claim.own), neighbours(premise)),
    letterCover: letterCover(claim.own, premise),
    questionShare: share(facts, (word) => isAmong(word, asked)),
    length: Math.log1p(facts.length),
    premiseLength: Math.log1p(near.size),
    sourceLength: Math.log1p(index.sentences.length),
  };
}
