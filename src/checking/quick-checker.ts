import type { Span, Verdict } from '../core/evidence';
import { at } from '../core/lists';
import { round, softmax } from '../core/numbers';
import type { Checker, CheckerName, Claim, Entailer, SourceSpan, Support } from '../core/ports';
import { wordCover } from '../text/wording/words';
import { predict, type Logistic } from './logistic';
import fitted from './parameters.json';
import { isUnexplained } from './premise';
import { readClaims, type ClaimReading } from './readings';
import { SourceIndex } from './source-index';

/** Arithmetic has the last word on a sum that the claim spells out. */
const WRONG_SUM = 0.02;
/** A supported claim with this share of its words in the source is stated there; one with fewer follows from it. */
const STATED_COVER = 0.8;

const NO_SOURCES: Support = { verdict: 'not_mentioned', probability: 0, contradiction: 0, sources: [], by: 'quick' };

const hasFigure = ({ presented }: ClaimReading, ...standings: string[]): boolean =>
  presented.figures.some(({ standing }) => standings.includes(standing));

export const supportProbability = (reading: ClaimReading, parameters: Logistic): number =>
  hasFigure(reading, 'wrong_sum') ? WRONG_SUM : predict(parameters, reading.signals);

const overlap = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** All but a figure fits a source that has figures of its own. */
const faultsOnlyFigure = ({ presented: { figures, excerpt }, suspects }: ClaimReading): boolean =>
  /\d/.test(excerpt) &&
  suspects.length > 0 &&
  suspects.every((span) => figures.some((figure) => isUnexplained(figure) && overlap(span, figure)));

function verdictOf(claim: Claim, reading: ClaimReading, probability: number): Verdict {
  if (probability >= 0.5) return wordCover(claim.own, reading.presented.excerpt) >= STATED_COVER ? 'stated' : 'implied';
  const [, neutral, contradicted] = reading.entailment;
  // The model can take a claim on another subject for a contradiction.
  const isOnSubject = wordCover(claim.text, reading.presented.excerpt) > 0;
  const isAgainst =
    (isOnSubject && contradicted > neutral) || faultsOnlyFigure(reading) || hasFigure(reading, 'wrong_sum');
  return isAgainst ? 'contradicted' : 'not_mentioned';
}

/** The words at fault and the arithmetic, for a reader. */
function grounds({ presented: { figures }, suspects }: ClaimReading, verdict: Verdict): Partial<Support> {
  const workingsOf = (...standings: string[]): string[] =>
    figures.flatMap(({ standing, working }) => (working && standings.includes(standing) ? [working] : []));
  if (verdict === 'stated' || verdict === 'implied') return { workings: workingsOf('derived', 'converted') };
  const wrong = figures.filter((figure) => isUnexplained(figure) || suspects.some((span) => overlap(span, figure)));
  return {
    suspects: [...wrong, ...suspects].map(({ start, end }) => ({ start, end })),
    wrongFigure: verdict === 'contradicted' && wrong.length > 0,
    workings: workingsOf('wrong_sum'),
  };
}

function sourcesFor(claim: Claim, { presented }: ClaimReading, verdict: Verdict, index: SourceIndex): SourceSpan[] {
  const sharingWords = index.spansFor(claim.text, presented.closest);
  // Past the closest sentence, those of an invented claim share only a stray word with it.
  if (verdict === 'not_mentioned') return sharingWords.slice(0, 1);
  // A sum or a paraphrase may share no word with its source, so that is sought by the working and the question.
  return sharingWords.length ? sharingWords : index.spansFor(presented.premise.slice(presented.excerpt.length));
}

export function quickChecker(entailer: Entailer, name: CheckerName): Checker {
  return {
    async check(claims, texts, question) {
      const index = new SourceIndex(texts, question);
      if (!index.sentences.length) return claims.map(() => NO_SOURCES);
      return (await readClaims(claims, index, question, entailer)).map((reading, position) => {
        const claim = at(claims, position);
        const probability = round(supportProbability(reading, fitted[name].claims), 4);
        const verdict = verdictOf(claim, reading, probability);
        const sources = sourcesFor(claim, reading, verdict, index);
        return {
          verdict,
          probability,
          contradiction: at(softmax(reading.entailment), 2),
          sources,
          by: 'quick',
          ...grounds(reading, verdict),
        };
      });
    },
  };
}
