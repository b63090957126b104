// From the reading of a claim to what a person is shown: its verdict, its source, the words at fault and the arithmetic.
import { overlaps, type Verdict } from '../core/evidence';
import { clamp, round, sigmoid } from '../core/numbers';
import type { Claim, Support } from '../core/ports';
import { wordCover } from '../text/wording/words';
import type { Figure } from '../values/figures';
import { predict, type Logistic } from './logistic';
import type { Reading } from './readings';
import { factWords, type SourceIndex, type SourceSentence } from './source-index';

/** Code has the last word on a sum that the claim spells out, and on a price that only the user guessed. */
const OVERRULED = 0.02;
/** The fit forgives a mild doubt, but not one that the network is this sure is a contradiction. In log odds. */
const SURE_CONTRADICTION = { from: 4.5, to: 6 };
/** It need only lean that way where code, too, finds a figure in no source and no sum. */
const SURE_OF_MISSING_FIGURE = { from: 0, to: 1.5 };
/** A supported claim with this share of its words in the source is stated there; one with fewer follows from it. */
const STATED_COVER = 0.8;
/** A further source sentence is shown if it has this share of the first one's standing. */
const ALSO_BACKS = 0.6;

const NO_SOURCES: Support = { verdict: 'not_mentioned', probability: 0, contradiction: 0, sources: [], by: 'quick' };

const hasWrongSum = ({ figures }: Reading): boolean => figures.some(({ standing }) => standing === 'wrong_sum');

const isUnexplained = ({ standing }: Figure): boolean =>
  standing === 'missing' || standing === 'other_unit' || standing === 'wrong_sum';

export function supportProbability(reading: Reading, parameters: Logistic): number {
  if (hasWrongSum(reading) || reading.signals.guess) return OVERRULED;
  const fitted = predict(parameters, reading.signals);
  // It sets in by degrees, so that rounding cannot make a score jump.
  const { odds, contradiction, signals } = reading;
  const { from, to } = signals.missingFigure ? SURE_OF_MISSING_FIGURE : SURE_CONTRADICTION;
  const sureness = clamp((contradiction - from) / (to - from)) * clamp(-odds);
  return fitted - sureness * Math.max(0, fitted - sigmoid(odds));
}

/** Of the lines that the model looked at most, those that stand out by its attention and by shared words. Best first. */
export function backingLines(
  { backing, text }: Pick<Reading, 'backing' | 'text'>,
  index: SourceIndex,
): SourceSentence[] {
  const facts = factWords(text);
  const ranked = backing
    .flatMap(([position, share]) => {
      const line = index.sentences[position];
      return line ? [{ line, standing: share + index.cover(facts, line.keys) }] : [];
    })
    .sort((a, b) => b.standing - a.standing);
  return ranked.filter(({ standing }) => standing >= ALSO_BACKS * (ranked[0]?.standing ?? 0)).map(({ line }) => line);
}

function verdictOf(claim: Claim, reading: Reading, probability: number, backing: string): Verdict {
  if (probability >= 0.5) return wordCover(claim.own, backing) >= STATED_COVER ? 'stated' : 'implied';
  const { figures, suspects, contradiction } = reading;
  const faultsOnlyFigure =
    /\d/.test(backing) &&
    wordCover(claim.text, backing) > 0 &&
    suspects.length > 0 &&
    suspects.every((span) => figures.some((figure) => isUnexplained(figure) && overlaps(span, figure)));
  return contradiction > 0 || faultsOnlyFigure || hasWrongSum(reading) ? 'contradicted' : 'not_mentioned';
}

/** A sum can fit by chance. It is the claim's own reasoning only if each of its terms is in `known`. */
function isOwnReasoning(working: string, known: string): boolean {
  const digitsIn = (text: string): string[] => text.match(/\d+(?:[.,]\d+)*/g) ?? [];
  const given = new Set(digitsIn(known));
  // Small counts and the calendar's factors are often put in words, or not said at all.
  return digitsIn(working).every(
    (digits) => given.has(digits) || /^(?:\d|1[0-2]|24|30|5[02]|60|100|365)$/.test(digits),
  );
}

/** `said` is the question and the whole answer. */
export function supportOf(claim: Claim, reading: Reading, index: SourceIndex, said: string, fitted: Logistic): Support {
  if (!index.sentences.length) return NO_SOURCES;
  const probability = round(supportProbability(reading, fitted), 4);
  const lines = backingLines(reading, index);
  const verdict = verdictOf(claim, reading, probability, lines.map(({ text }) => text).join(' '));
  // The model looks somewhere even for an invented claim, so only a line that shares a word is called close.
  const shown =
    verdict === 'not_mentioned' ? lines.filter(({ text }) => wordCover(claim.text, text) > 0).slice(0, 1) : lines;
  const support: Support = {
    verdict,
    probability,
    contradiction: (1 - probability) * sigmoid(reading.contradiction),
    sources: shown.map(({ index: source, start, end }) => ({ index: source, start, end })),
    by: 'quick',
    features: reading.features,
  };
  const workingsOf = (...standings: Figure['standing'][]): string[] =>
    reading.figures.flatMap(({ standing, working }) => (working && standings.includes(standing) ? [working] : []));
  if (probability >= 0.5) {
    const drawnOn = reading.backing.map(([position]) => index.passages[index.sentences[position]?.index ?? -1]);
    const sums = workingsOf('derived').filter((working) => isOwnReasoning(working, [said, ...drawnOn].join(' ')));
    return { ...support, workings: [...sums, ...workingsOf('converted')] };
  }
  const wrong = reading.figures.filter(
    (figure) => isUnexplained(figure) || reading.suspects.some((span) => overlaps(span, figure)),
  );
  const isFigureAlone = verdict === 'contradicted' && wrong.some(isUnexplained);
  // The claim's text can have its question in front of what was read.
  const shift = claim.text.length - reading.text.length;
  return {
    ...support,
    suspects: (isFigureAlone ? wrong : [...wrong, ...reading.suspects]).map(({ start, end }) => ({
      start: start + shift,
      end: end + shift,
    })),
    wrongFigure: verdict === 'contradicted' && wrong.length > 0,
    workings: workingsOf('wrong_sum'),
  };
}
