import { share } from '../core/lists';
import type { Claim } from '../core/ports';
import { isAmong, keysOf, wordCover, words } from '../text/wording/words';
import type { Signals } from './logistic';
import type { Presented } from './premise';
import { factWords, type SourceIndex } from './source-index';

/** What can be seen without a model: how the claim's words and figures stand to the sources'. */
export function wordSignals(claim: Claim, index: SourceIndex, presented: Presented, question = ''): Signals {
  const { figures, excerpt, isWhole } = presented;
  const facts = factWords(claim.own).filter(({ kind }) => kind !== 'number');
  const asked = keysOf(words(question));
  const fresh = facts.filter((word) => !isAmong(word, index.keys) && !isAmong(word, asked));
  const any = (wanted: string): number => Number(figures.some(({ standing }) => standing === wanted));
  return {
    newWords: Math.log1p(fresh.length),
    newShare: share(facts, (word) => fresh.includes(word)),
    excerptCover: wordCover(claim.own, excerpt),
    readWhole: Number(isWhole),
    missingFigure: any('missing'),
    otherUnit: any('other_unit'),
    derivedFigure: any('derived'),
    length: Math.log1p(facts.length),
    sourceLength: Math.log1p(index.sentences.length),
  };
}
