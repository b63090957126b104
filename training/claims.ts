import { segmentsToCheck, statementsFrom } from '../src/checking/statements';
import { overlaps } from '../src/core/evidence';
import type { Claim } from '../src/core/ports';
import type { Wording } from './cases';

/** The claims of an answer in which every sentence is one, but for those that are marked. */
export function claimsOf(answer: string, question?: string, marked: Wording['marked'] = []): Claim[] {
  const segments = segmentsToCheck(answer);
  const roles = segments.map((segment) => marked.find((mark) => overlaps(mark, segment))?.role ?? 'claim');
  return statementsFrom(segments, roles, question).claims;
}
