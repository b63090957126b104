import { SourceIndex } from '../../checking/source-index';
import { statements, type Statements } from '../../checking/statements';
import { Skip } from '../../core/errors';
import {
  evidenceOf,
  isSupported,
  type ClaimEvidence,
  type Evidence,
  type Place,
  type TextField,
} from '../../core/evidence';
import { at, share } from '../../core/lists';
import type { Reading } from '../../core/metric';
import { round } from '../../core/numbers';
import type { Claim, Ports, SourceSpan } from '../../core/ports';
import type { SampleWith } from '../../core/sample';
import { withoutNamedMarkers } from '../../text/structure/citations';
import { keysOf, words } from '../../text/wording/words';
import { atomicClaims } from './atomic-claims';
import { absentWords, suspectWords } from './faulty-words';
import { markers } from './markers';
import { messagesOf, ownCaseOf, type Said } from './earlier-sentences';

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
  /** Further sources, from the conversation. */
  said?: Said[];
}

export const answerOf = ({ answer }: SampleWith<'answer'>): Text => ({ field: 'answer', index: 0, text: answer });

export const referencesOf = ({ reference }: SampleWith<'reference'>): Text[] =>
  reference.map((text, index) => ({ field: 'reference', index, text }));

export const contextsOf = ({ contexts }: SampleWith<'contexts'>): Sources => ({ field: 'contexts', texts: contexts });

/** In a conversation, the system prompt and what users say of their own case count too. The assistant's own words never do. */
const sourcesOf = (sample: SampleWith<'contexts'>): Sources => ({
  ...contextsOf(sample),
  said: [...messagesOf(sample, 'system'), ...ownCaseOf(sample)],
});

export function placeIn({ field, texts, from = 0, said = [] }: Sources, span: SourceSpan): Place {
  const origin = said[span.index - texts.length]?.at;
  return origin
    ? { ...origin, start: origin.start + span.start, end: origin.start + span.end }
    : { ...span, field, index: span.index + from };
}

export const asSource = ({ field, index, text }: Text): Sources => ({ field, texts: [text], from: index });

export const answerStatements = (
  { answer, question, context_ids }: SampleWith<'answer'>,
  { sorter }: Pick<Ports, 'sorter'>,
): Promise<Statements> => statements(withoutNamedMarkers(answer, context_ids), question, sorter);

/** The answer's checkable sentences. Skips the row when it has none. */
export async function answerSentences(sample: SampleWith<'answer'>, ports: Ports): Promise<Claim[]> {
  return claimsOrSkip(await answerStatements(sample, ports));
}

function claimsOrSkip({ claims, declined }: Statements): Claim[] {
  if (declined) throw new Skip('declined', 'The answer declines, so it makes no claim to check.');
  if (!claims.length) throw new Skip('nothing_to_check', 'The answer holds no statement to check.');
  return claims;
}

/** Atomic claims where a judge can write them; the sentences themselves in quick mode. */
export function finestClaims(sentences: Claim[], question: string | undefined, ports: Ports): Promise<Claim[]> {
  return ports.mode === 'judge' ? atomicClaims(sentences, question, ports.judge) : Promise.resolve(sentences);
}

/** Checks each claim of `subject` against the sources: exactly one verdict a claim. */
export async function checkClaims(
  claims: Claim[],
  subject: Text,
  sources: Sources,
  question: string | undefined,
  { checker }: Ports,
): Promise<ClaimEvidence[]> {
  const texts = [...sources.texts, ...(sources.said ?? []).map(({ text }) => text)];
  const supports = claims.length ? await checker.check(claims, texts, question) : [];
  const known = new Set([...new SourceIndex(texts).keys, ...keysOf(words(question ?? ''))]);
  return claims.map((claim, position) => {
    const {
      verdict,
      probability,
      contradiction,
      by,
      sources: spans,
      suspects = [],
      wrongFigure,
      workings,
    } = at(supports, position);
    const atFault = suspectWords(claim, subject.text, suspects);
    return {
      kind: 'claim',
      text: claim.text,
      at: { field: subject.field, index: subject.index, start: claim.start, end: claim.end },
      verdict,
      probability,
      contradiction: round(contradiction, 4),
      sources: spans.map((span) => placeIn(sources, span)),
      absent: atFault.length ? atFault : absentWords(claim, subject.text, known),
      ...(wrongFigure && { wrongFigure }),
      ...(workings?.length && { workings }),
      by,
    };
  });
}

type Grounded = SampleWith<'answer' | 'contexts'>;

/** The checked claims, then a marker for each sentence that counts neither way. */
async function againstContexts(sample: Grounded, ports: Ports, unit: 'sentences' | 'facts'): Promise<Evidence[]> {
  const found = await answerStatements(sample, ports);
  const sentences = claimsOrSkip(found);
  const claims = unit === 'facts' ? await finestClaims(sentences, sample.question, ports) : sentences;
  return [
    ...(await checkClaims(claims, answerOf(sample), sourcesOf(sample), sample.question, ports)),
    ...markers(sample.answer, 'no_fact', found.factless),
    ...markers(sample.answer, 'refusal', found.refusals),
  ];
}

export const sentencesAgainstContexts = (sample: Grounded, ports: Ports): Promise<Evidence[]> =>
  againstContexts(sample, ports, 'sentences');

export const claimsAgainstContexts = (sample: Grounded, ports: Ports): Promise<Evidence[]> =>
  againstContexts(sample, ports, 'facts');

export const holds = ({ verdict }: ClaimEvidence): boolean => isSupported(verdict);

export function supportedShare(evidence: Evidence[]): Reading {
  const claims = evidenceOf(evidence, 'claim');
  const parts = { claims: claims.length, supported: claims.filter(holds).length };
  return { value: share(claims, holds), parts, evidence };
}
