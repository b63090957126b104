import { factWords } from '../../checking/source-index';
import { statements } from '../../checking/statements';
import type { ClaimEvidence } from '../../core/evidence';
import { share, sum } from '../../core/lists';
import type { Ports } from '../../core/ports';
import { plain } from '../../text/structure/plain';
import { textAt } from '../../text/structure/sentences';
import { isAmong, keysOf, words, type Word } from '../../text/wording/words';
import { checkClaims, finestClaims, holds } from './claims';
import type { Source, Text } from './sources';

/** The most that a sentence can earn by shared words when the checker does not find it supported. */
const MOST_PARTIAL = 0.75;

/** How much of an unsupported sentence is right, going by its details or, when none of them is wrong, its words. */
function partialCredit(claim: ClaimEvidence, written: string, other: string, question = ''): number {
  const [known, asked] = [keysOf(words(other)), keysOf(words(question))];
  const isKnown = (word: Word): boolean => isAmong(word, known);
  const facts = factWords(plain(written)).filter((word) => !isAmong(word, asked));
  const details = facts.filter(({ kind }) => kind === 'number' || kind === 'name');
  const cover = share(facts, isKnown);
  if (!details.every(isKnown)) return Math.min(share(details, isKnown), cover, MOST_PARTIAL);
  return claim.verdict === 'contradicted' ? 0 : cover * MOST_PARTIAL;
}

/** A text's claims, each with its credit. Quick mode cannot split a sentence into facts, so there it may be partial. */
export async function creditedClaims(
  subject: Text,
  sources: Source[],
  question: string | undefined,
  ports: Ports,
): Promise<ClaimEvidence[]> {
  const { claims: sentences } = await statements(subject.text, question, ports.sorter);
  const claims = await finestClaims(sentences, question, ports);
  return (await checkClaims(claims, subject, sources, question, ports)).map((claim) => {
    if (holds(claim) || ports.mode === 'judge') return { ...claim, credit: Number(holds(claim)) };
    return {
      ...claim,
      credit: partialCredit(
        claim,
        textAt(subject.text, claim.at),
        sources.map(({ text }) => text).join('\n'),
        question,
      ),
    };
  });
}

export const creditOf = (claims: readonly ClaimEvidence[]): number => sum(claims.map(({ credit = 0 }) => credit));
