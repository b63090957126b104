import { CellFailure } from '../../core/errors';
import { evidenceOf, type Evidence, type FeedbackEvidence, type Span } from '../../core/evidence';
import { at } from '../../core/lists';
import type { Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import { textAround, type Sample } from '../../core/sample';
import { plain } from '../../text/structure/plain';
import { textAt } from '../../text/structure/sentences';

/** The judge's reason for one sentence's verdict, from the source sentences that the verdict points to. */
export async function explainClaim(
  sample: Sample,
  evidence: Evidence[],
  { judge }: Ports,
  span?: Span,
): Promise<FeedbackEvidence> {
  const claim = evidenceOf(evidence, 'claim').find(({ at: place }) => place.start === span?.start);
  if (!claim) throw new CellFailure('internal', 'That sentence was not judged.');
  const sources = claim.sources.map((place) => quoted('source', plain(textAt(textAround(sample, place), place))));
  const request = `${quoted('statement', claim.text)}In one or two sentences, say whether the sources back this statement, and why.`;
  const reply = await judge.write(sources.join(''), request, { kind: 'text', maxTokens: 200 });
  return {
    kind: 'feedback',
    text: at(reply, 0),
    written: 'after',
    claim: { start: claim.at.start, end: claim.at.end },
  };
}
