import { Skip } from '../../core/errors';
import type { CitationEvidence, ClaimEvidence, Span } from '../../core/evidence';
import { at, inTurn, share } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { citationMarkers } from '../../text/structure/citations';
import { answerOf, answerSentences, answerStatements, checkClaims, holds } from '../shared/claims';
import { sourcesIn } from '../shared/sources';
import { citedBy, overlaid } from './cited-passages';

/** Whether a marker stands in a sentence that holds no fact, or opens its line. */
const isListedIn = (answer: string, { start, end }: Span, offset: number): boolean =>
  offset < end && (offset >= start || (/^\S+[ \t]*$/.test(answer.slice(offset, start)) && answer[offset - 1] === '\n'));

export const citationAccuracy = defineMetric({
  id: 'citation_accuracy',
  version: 4,
  rescoresFrom: 1,
  group: 'grounding',
  about: {
    title: 'Citation accuracy',
    asks: 'Does each cited passage support the sentence that cites it?',
    method:
      'A marker such as [1], [2, 3] or [guide.pdf] is matched to a passage by its id or file, its rank, or a label at its start. The sentence is checked against what it cites, and nothing else. The score is rightly cited sentences ÷ cited sentences. A marker that points nowhere is wrong. Sentences with no marker are listed apart.',
    example: 'Two sentences cite [1] and [7], and there are three passages: 0.5 at best.',
    blindSpots:
      'A marker counts for the sentence that it ends, not for the paragraph. A needless extra citation is not penalised, and the titles in a list of sources are not checked.',
    versusRagas: 'Ragas has no such metric.',
  },
  scale: { ...UNIT_SCALE, threshold: 0.7 },
  needs: ['answer', 'contexts'],
  uses: { quick: ['checker'], judge: ['checker'] },
  async measure(sample, ports) {
    const claims = await answerSentences(sample, ports);
    // A list of sources repeats the markers, so its own count only where the text has none.
    const all = citationMarkers(sample.answer, sample.context_ids);
    const { factless } = await answerStatements(sample, ports);
    const inText = all.filter(({ start }) => !factless.some((aside) => isListedIn(sample.answer, aside, start)));
    const markers = inText.length ? inText : all;
    const owner = (offset: number) => claims.findLast(({ start }) => start <= offset) ?? claims[0];
    if (!markers.length) throw new Skip('nothing_to_check', 'The answer cites nothing.');
    return inTurn(claims, async (claim): Promise<{ claim: ClaimEvidence; citations: CitationEvidence[] }> => {
      const cited = markers
        .filter(({ start }) => owner(start) === claim)
        .map((marker) => ({ marker, ...citedBy(marker.text, sample) }));
      const texts = cited.length
        ? overlaid(
            cited.map((one) => one.texts),
            sample.contexts,
          )
        : sample.contexts;
      const checked = at(
        await checkClaims([claim], answerOf(sample), sourcesIn('contexts', texts), sample.question, ports),
        0,
      );
      return {
        claim: cited.length ? checked : { ...checked, tag: 'uncited' },
        citations: cited.map(({ marker: { text, start, end }, texts: own, resolves }) => ({
          kind: 'citation',
          marker: text,
          at: { field: 'answer', index: 0, start, end },
          claim: checked.at,
          passages: resolves ? own.flatMap((passage, index) => (passage ? [index] : [])) : [],
          supported: resolves && holds(checked),
        })),
      };
    });
  },
  score(sentences) {
    const cited = sentences.filter(({ citations }) => citations.length);
    return {
      value: share(cited, ({ citations }) => citations.every(({ supported }) => supported)),
      parts: { cited: cited.length, uncited: sentences.length - cited.length },
      evidence: sentences.flatMap(({ claim, citations }) => [claim, ...citations]),
    };
  },
});
