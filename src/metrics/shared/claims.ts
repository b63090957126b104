import { factWords, SourceIndex } from '../../checking/source-index';
import { Skip } from '../../core/errors';
import { isSupported, type ClaimEvidence, type Span, type TextField } from '../../core/evidence';
import { at, share } from '../../core/lists';
import type { Reading } from '../../core/metric';
import type { Claim, Ports } from '../../core/ports';
import type { SampleWith } from '../../core/sample';
import { withoutNamedMarkers } from '../../text/citations';
import { textAt } from '../../text/sentences';
import { statements } from '../../text/statements';
import { isAmong, keysOf, words } from '../../text/words';
import { atomicClaims } from './atomic-claims';

/** One text of a sample, and where it stands. */
export interface Text {
  field: TextField;
  index: number;
  text: string;
}

export interface Sources {
  field: TextField;
  texts: string[];
  /** Which item of the field the first text is, when they are not all of them. */
  from?: number;
}

export const answerOf = ({ answer }: SampleWith<'answer'>): Text => ({ field: 'answer', index: 0, text: answer });

export const referencesOf = ({ reference }: SampleWith<'reference'>): Text[] =>
  reference.map((text, index) => ({ field: 'reference', index, text }));

export const contextsOf = ({ contexts }: SampleWith<'contexts'>): Sources => ({ field: 'contexts', texts: contexts });

export const asSource = ({ field, index, text }: Text): Sources => ({ field, texts: [text], from: index });

/** The answer's checkable sentences. Skips the row when it has none. */
export function answerSentences({ answer, question, context_ids }: SampleWith<'answer'>): Claim[] {
  const { claims, declined } = statements(withoutNamedMarkers(answer, context_ids), question);
  if (declined) throw new Skip('declined', 'The answer declines, so it makes no claim to check.');
  if (!claims.length) throw new Skip('nothing_to_check', 'The answer holds no statement to check.');
  return claims;
}

/** Atomic claims where a judge can write them; the sentences themselves in quick mode. */
export function finestClaims(sentences: Claim[], question: string | undefined, ports: Ports): Promise<Claim[]> {
  return ports.mode === 'judge' ? atomicClaims(sentences, question, ports.judge) : Promise.resolve(sentences);
}

function absentWords(claim: Claim, written: string, known: ReadonlySet<string>): Span[] {
  const asserted = keysOf(words(claim.own));
  return factWords(written)
    .filter((word) => asserted.has(word.key) && !isAmong(word, known))
    .map(({ start, end }) => ({ start: claim.start + start, end: claim.start + end }));
}

/** Checks each claim of `subject` against the sources: exactly one verdict a claim. */
export async function checkClaims(
  claims: Claim[],
  subject: Text,
  sources: Sources,
  question: string | undefined,
  { checker }: Ports,
): Promise<ClaimEvidence[]> {
  const supports = claims.length ? await checker.check(claims, sources.texts, question) : [];
  const known = new Set([...new SourceIndex(sources.texts).keys, ...keysOf(words(question ?? ''))]);
  return claims.map((claim, position) => {
    const { verdict, probability, by, sources: spans } = at(supports, position);
    return {
      kind: 'claim',
      text: claim.denied ? `Not so: ${claim.text}` : claim.text,
      at: { field: subject.field, index: subject.index, start: claim.start, end: claim.end },
      verdict,
      probability,
      sources: spans.map((span) => ({ ...span, field: sources.field, index: span.index + (sources.from ?? 0) })),
      absent: absentWords(claim, textAt(subject.text, claim), known),
      by,
    };
  });
}

type Grounded = SampleWith<'answer' | 'contexts'>;

export async function sentencesAgainstContexts(sample: Grounded, ports: Ports): Promise<ClaimEvidence[]> {
  return checkClaims(answerSentences(sample), answerOf(sample), contextsOf(sample), sample.question, ports);
}

export async function claimsAgainstContexts(sample: Grounded, ports: Ports): Promise<ClaimEvidence[]> {
  const claims = await finestClaims(answerSentences(sample), sample.question, ports);
  return checkClaims(claims, answerOf(sample), contextsOf(sample), sample.question, ports);
}

export const holds = ({ verdict }: ClaimEvidence): boolean => isSupported(verdict);

export function supportedShare(claims: ClaimEvidence[]): Reading {
  const parts = { claims: claims.length, supported: claims.filter(holds).length };
  return { value: share(claims, holds), parts, evidence: claims };
}
