// A judge is known by its files and by what it answers, since a server can put any model behind a name.
import type { ModelRecord } from './ports';

/** A server's batching and prefix cache move one model's probabilities by a few hundredths. */
const SAME_MODEL_GAP = 0.08;
/** With no probabilities, that can turn a near tie over, which moves two entries. A judge that gives none is asked more. */
const ENTRIES_FOR_A_TIE = 40;

export function answersAlike(a: readonly number[], b: readonly number[]): boolean {
  const moved = a.filter((probability, index) => Math.abs(probability - (b[index] ?? probability)) > SAME_MODEL_GAP);
  return moved.length <= (Math.min(a.length, b.length) >= ENTRIES_FOR_A_TIE ? 2 : 0);
}

/** Runs from before there were fingerprints can be told apart only by name. */
export const isSameModel = (a: ModelRecord, b: ModelRecord): boolean =>
  a.id === b.id &&
  a.revision === b.revision &&
  (!a.fingerprint ||
    !b.fingerprint ||
    (a.fingerprint.files === b.fingerprint.files && answersAlike(a.fingerprint.answers, b.fingerprint.answers)));
