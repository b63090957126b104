import type { Marking } from '../../checking/head';
import { SourceIndex } from '../../checking/source-index';
import { statements } from '../../checking/statements';
import { Skip } from '../../core/errors';
import { evidenceOf, isSupported, type ClaimEvidence, type Evidence } from '../../core/evidence';
import { at, best, share } from '../../core/lists';
import type { Reading } from '../../core/metric';
import { round } from '../../core/numbers';
import type { Claim, MarkedAnswer, Ports, Statements } from '../../core/ports';
import type { SampleWith } from '../../core/sample';
import { withoutNamedMarkers } from '../../text/structure/citations';
import { keysOf, words } from '../../text/wording/words';
import { atomicClaims } from './atomic-claims';
import { absentWords, suspectWords } from './faulty-words';
import { markers } from './markers';
import { groundsOf, placeIn, type Source, type Text } from './sources';

export const answerOf = ({ answer }: SampleWith<'answer'>): Text => ({ field: 'answer', index: 0, text: answer });

export const referencesOf = ({ reference }: SampleWith<'reference'>): Text[] =>
  reference.map((text, index) => ({ field: 'reference', index, text }));

export const answerStatements = (
  { answer, question, context_ids }: SampleWith<'answer'>,
  { sorter }: Pick<Ports, 'sorter'>,
): Promise<Statements> => statements(withoutNamedMarkers(answer, context_ids), question, sorter);

/** The answer's checkable sentences. Skips the row when it has none. */
export async function answerSentences(sample: SampleWith<'answer'>, ports: Ports): Promise<Claim[]> {
  return claimsOrSkip(await answerStatements(sample, ports));
}

function claimsOrSkip<C extends Claim>({ claims, declined }: Statements<C>): C[] {
  if (declined) throw new Skip('declined', 'The answer declines, so it makes no claim to check.');
  if (!claims.length) throw new Skip('nothing_to_check', 'The answer holds no statement to check.');
  return claims;
}

/** Atomic claims where a judge can write them; the sentences themselves in quick mode. */
export function finestClaims(sentences: Claim[], question: string | undefined, ports: Ports): Promise<Claim[]> {
  return ports.mode === 'judge' ? atomicClaims(sentences, question, ports.judge) : Promise.resolve(sentences);
}

const textsOf = (sources: readonly Source[]): string[] => sources.map(({ text }) => text);

function claimEvidence(
  claims: MarkedAnswer['claims'],
  subject: Text,
  sources: Source[],
  question = '',
): ClaimEvidence[] {
  const known = new Set([...new SourceIndex(textsOf(sources)).keys, ...keysOf(words(question))]);
  return claims.map((claim) => {
    const { verdict, probability, contradiction, by, suspects = [], wrongFigure, workings } = claim.support;
    const atFault = suspectWords(claim, subject.text, suspects);
    return {
      kind: 'claim',
      text: claim.text,
      at: { field: subject.field, index: subject.index, start: claim.start, end: claim.end },
      verdict,
      probability,
      contradiction: round(contradiction, 4),
      sources: claim.support.sources.map((span) => placeIn(sources, span)),
      absent: atFault.length ? atFault : absentWords(claim, subject.text, known),
      ...(wrongFigure && { wrongFigure }),
      ...(workings?.length && { workings }),
      by,
    };
  });
}

/** Checks each claim of `subject` against the sources: exactly one verdict a claim. */
export async function checkClaims(
  claims: Claim[],
  subject: Text,
  sources: Source[],
  question: string | undefined,
  { checker }: Ports,
): Promise<ClaimEvidence[]> {
  const supports = claims.length ? await checker.check(claims, textsOf(sources), question) : [];
  const checked = claims.map((claim, index) => ({ ...claim, support: at(supports, index) }));
  return claimEvidence(checked, subject, sources, question);
}

/** A marker for each sentence that counts neither way. */
const asides = (answer: string, { factless, refusals }: Statements): Evidence[] => [
  ...markers(answer, 'no_fact', factless),
  ...markers(answer, 'refusal', refusals),
];

/** The evidence on each sentence, and the checker's features of the weakest claim. */
export async function markAnswer(sample: SampleWith<'answer'>, { checker }: Ports): Promise<Marking> {
  const [{ answer, question, context_ids: ids }, sources] = [sample, groundsOf(sample)];
  const marked = await checker.mark(withoutNamedMarkers(answer, ids), textsOf(sources), question);
  const claims = claimsOrSkip(marked);
  return {
    evidence: [...claimEvidence(claims, answerOf(sample), sources, question), ...asides(answer, marked)],
    features: best(claims, ({ support }) => -support.probability).support.features,
  };
}

export const sentencesAgainstContexts = async (sample: SampleWith<'answer'>, ports: Ports): Promise<Evidence[]> =>
  (await markAnswer(sample, ports)).evidence;

/** The same for single facts, where a judge can write them. */
export async function claimsAgainstContexts(sample: SampleWith<'answer'>, ports: Ports): Promise<Evidence[]> {
  if (ports.mode === 'quick') return sentencesAgainstContexts(sample, ports);
  const [sources, found] = [groundsOf(sample), await answerStatements(sample, ports)];
  const facts = await atomicClaims(claimsOrSkip(found), sample.question, ports.judge);
  return [
    ...(await checkClaims(facts, answerOf(sample), sources, sample.question, ports)),
    ...asides(sample.answer, found),
  ];
}

export const holds = ({ verdict }: ClaimEvidence): boolean => isSupported(verdict);

export function supportedShare(evidence: Evidence[]): Reading {
  const claims = evidenceOf(evidence, 'claim');
  const parts = { claims: claims.length, supported: claims.filter(holds).length };
  return { value: share(claims, holds), parts, evidence };
}
