import { Skip } from '../../core/errors';
import type { DocumentEvidence, Evidence } from '../../core/evidence';
import { argmax, at } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import type { KnowledgeBase, Ports } from '../../core/ports';
import type { SampleWith } from '../../core/sample';
import { meanTarget } from '../shared/bands';
import { askedInFull, askedOf } from '../shared/earlier-sentences';
import { restsOnTools, skipSmallTalk, sufficiencyOf } from '../shared/search';

const HITS_READ = 4;

/** `closest` is absent where the row's own passages settle it, or no document has any of the question's words. */
interface Measurement {
  probability: number;
  closest?: Omit<DocumentEvidence, 'kind' | 'answers'>;
}

async function searched(sample: SampleWith<'question'>, documents: KnowledgeBase, { reader }: Ports) {
  const hits = await documents.search(askedInFull(sample), HITS_READ);
  if (!hits.length) return { probability: 0 };
  const { suffices, passages } = await reader.search(
    askedOf(sample),
    hits.map(({ text }) => text),
  );
  const top = argmax(passages.map(({ helps, answers }) => helps + answers));
  return { probability: suffices, closest: { ...at(hits, top), best: at(passages, top).best } };
}

export const documentCoverage = defineMetric({
  id: 'document_coverage',
  version: 1,
  group: 'retrieval',
  about: {
    title: 'In the documents',
    asks: 'Do your documents hold what was asked?',
    method: `It needs the documents that the assistant searches. Where a row’s own passages do not suffice, the documents are searched by meaning and by keywords, and the checker reads the first ${HITS_READ} hits. The score is the probability that those suffice. It tells a miss of the search from a gap in the documents, and flags no row by itself.`,
    example:
      'The passages say nothing of PayPal, and payments.md says that it is not accepted: near 1, with that passage.',
    blindSpots: 'If its own search misses the passage too, the documents are said to lack it.',
    versusRagas: 'Ragas has no such metric.',
  },
  scale: UNIT_SCALE,
  needs: ['question'],
  options: { target: meanTarget(0.7) },
  uses: { quick: ['entailer', 'embedder'], judge: ['entailer', 'embedder'] },
  async measure(sample, ports): Promise<Measurement> {
    if (!ports.documents) throw new Skip('missing_field', 'No documents were given.');
    if (restsOnTools(sample)) throw new Skip('nothing_to_check', 'This turn rests on its tools’ results.');
    await skipSmallTalk(sample, ports);
    const { probability } = await sufficiencyOf(sample, ports);
    return probability >= 0.5 ? { probability } : searched(sample, ports.documents, ports);
  },
  score({ probability, closest }, { threshold }) {
    const note = probability ? 'The retrieved passages hold it.' : 'No document comes close.';
    const found: Evidence = closest
      ? { kind: 'document', ...closest, answers: probability >= threshold }
      : { kind: 'note', text: note };
    return { value: probability, evidence: [found] };
  },
});
