import { at, mean } from '../core/lists';
import { clamp, softmax } from '../core/numbers';
import type { Claim, Entailer, Entailment, SourceSpan } from '../core/ports';
import { isForeign } from '../text/language';
import { keysOf, words } from '../text/words';
import { factWords, SourceIndex } from './source-index';
import type { Signals } from './logistic';
import { wordSignals, type Reading } from './word-signals';

/** All that quick mode knows of one claim, before anything fitted is applied. */
export interface ClaimReading {
  sources: SourceSpan[];
  foreign: boolean;
  /** Set where no model is needed: the claim is a source sentence word for word, or there are no sources. */
  certain?: 'quoted' | 'unsourced';
  entailment: Entailment;
  signals: Signals;
}

/** The model's median reading of a claim and a premise that have little to do with each other. */
const UNRELATED: Entailment = [-2.8, 4.1, -1.2];

/** Whether the search by words found nothing worth the model's time. Only a long English claim has enough words to tell. */
function foundNothing({ claim, index, premise }: Reading): boolean {
  const facts = factWords(claim.own);
  const isTelling = facts.length >= 8 && !index.isShort && !isForeign(claim.text);
  return isTelling && index.cover(facts, keysOf(words(premise))) < 0.25;
}

/** The sources hold this much of an average claim's words, or more, when they are about the same thing as the text. */
const USUAL_COVER = 0.6;

const wording = (text: string): string =>
  text
    .toLowerCase()
    .replace(/\s+/g, ' ')
    .replace(/[.。\s]+$/, '');

function entailmentSignals(logits: Entailment, cover: number, strayed: number): Signals {
  const [entailed, neutral, contradicted] = logits;
  const [yes = 0, unknown = 0, no = 0] = softmax(logits);
  return {
    overNeutral: clamp(entailed - neutral, -10, 10),
    overContradicted: clamp(entailed - contradicted, -10, 10),
    neutral: unknown,
    contradicted: no,
    surelyContradicted: no ** 8,
    surelyEntailed: yes ** 8,
    // The model calls unrelated texts contradictory; when most words agree, it has seen a real change.
    closelyContradicted: no * cover,
    // Among claims that follow the sources, one in other words is often a paraphrase; when none follows them, it is not.
    strayedUnentailed: strayed * (1 - yes),
  };
}

export async function readClaims(
  claims: Claim[],
  sources: string[],
  question: string | undefined,
  entailer: Entailer,
): Promise<ClaimReading[]> {
  const index = new SourceIndex(sources, question);
  const located = claims.map((claim) => {
    const chosen = index.closest(claim.text);
    const isQuoted =
      !claim.denied && words(claim.text).length > 0 && chosen.some(({ text }) => wording(text) === wording(claim.text));
    const certain = !chosen.length ? ('unsourced' as const) : isQuoted ? ('quoted' as const) : undefined;
    return { claim, index, chosen, premise: index.premise(chosen), question, certain };
  });
  const open = located.filter((reading) => !reading.certain && !foundNothing(reading));
  const logits = open.length
    ? await entailer.entail(open.map(({ premise, claim }) => ({ premise, hypothesis: claim.text })))
    : [];
  // At even odds for a whole answer, the more claims it has, the likelier each one is to hold.
  const company = Math.log(Math.min(claims.length, 12));
  const byWords = located.map(wordSignals);
  const strayed = clamp(1 - mean(byWords.map(({ premiseCover = 0 }) => premiseCover)) / USUAL_COVER);
  return located.map((reading, position) => {
    const { claim, chosen, certain } = reading;
    const read: Entailment = certain ? [0, 0, 0] : (logits[open.indexOf(reading)] ?? UNRELATED);
    const entailment: Entailment = claim.denied ? [read[2], read[1], read[0]] : read;
    const signals = at(byWords, position);
    return {
      sources: index.spansFor(claim.text, chosen),
      foreign: isForeign(claim.text),
      certain,
      entailment,
      signals: { ...signals, ...entailmentSignals(entailment, signals.premiseCover ?? 0, strayed), company },
    };
  });
}
