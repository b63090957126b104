import { at } from '../core/lists';
import { clamp, sigmoid, softmax } from '../core/numbers';
import type { Entailer, Role, SentenceReading } from '../core/ports';
import { roleOf } from '../text/classifiers/roles';
import { roleByWords } from '../text/classifiers/word-sorter';
import { languageOf } from '../text/wording/language';
import type { Figure } from '../values/figures';
import { confirmsPrice } from './guesses';
import type { Signals } from './logistic';
import { pageOf } from './page';
import type { SourceIndex } from './source-index';

/** All that quick mode knows of one sentence, before anything fitted is applied. */
export interface Reading extends SentenceReading {
  text: string;
  figures: Figure[];
  signals: Signals;
}

const MOST_ODDS = 8;
/** In longer sources, more fits by chance. Sources shorter than a usual search's earn no further trust. */
const FEWEST_LINES = 12;

/** A question seldom claims anything. Unless the network is this sure that one does, its words decide. */
const SURELY_CLAIMS = 0.8;

export function roleIn({ roles, text }: Reading): Role {
  const chances = softmax(roles);
  const isPlainQuestion = /[?？؟]$/.test(text) && at(chances, 0) < SURELY_CLAIMS && roleByWords(text) === 'no_fact';
  return isPlainQuestion ? 'no_fact' : roleOf(chances);
}

/** The network's own probability that the sources contradict a sentence. */
export const contradictionOf = ({ odds, contradiction }: SentenceReading): number =>
  sigmoid(-odds) * sigmoid(contradiction);

/** Reads the sentences of one text in one pass. */
export async function readSentences(
  texts: string[],
  index: SourceIndex,
  question: string | undefined,
  entailer: Entailer,
): Promise<Reading[]> {
  if (!texts.length) return [];
  const { figures: allFigures, ...page } = pageOf(texts, index, question);
  const language = languageOf(`${texts.join(' ')} ${question ?? ''}`);
  return at(await entailer.read([page]), 0).map((reading, position) => {
    const [figures, odds] = [at(allFigures, position), clamp(reading.odds, -MOST_ODDS, MOST_ODDS)];
    const has = (wanted: Figure['standing']): number => Number(figures.some(({ standing }) => standing === wanted));
    const signals = {
      odds,
      // Finding no support is another kind of doubt than finding a contradiction, and is weighed apart.
      unmentioned: Math.min(0, odds - 1) * sigmoid(-reading.contradiction),
      missingFigure: has('missing'),
      otherUnit: has('other_unit'),
      sourceLength: Math.log1p(Math.max(FEWEST_LINES, index.sentences.length)),
      guess: Number(confirmsPrice(at(texts, position), question ?? '', index)),
      [`in_${language}`]: 1,
    };
    return { ...reading, text: at(texts, position), figures, signals };
  });
}
