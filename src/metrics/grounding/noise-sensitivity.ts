import type { ClaimEvidence } from '../../core/evidence';
import { at, best, inTurn, share } from '../../core/lists';
import { defineMetric } from '../../core/metric';
import { answerOf, answerSentences, checkClaims, finestClaims, holds, referencesOf } from '../shared/claims';
import { asSource, contextsOf } from '../shared/sources';
import { gradePassages } from '../shared/passages';

export const noiseSensitivity = defineMetric({
  id: 'noise_sensitivity',
  version: 6,
  rescoresFrom: 1,
  group: 'grounding',
  about: {
    title: 'Misled by passages',
    asks: 'How much of the answer was taken from the passages although the reference does not say it?',
    method:
      'Claims that a passage supports but the reference does not ÷ claims; lower is better. Those from passages that serve the reference are counted apart from those from irrelevant ones.',
    weakerInQuick:
      'In quick mode the claims are whole sentences, so a right sentence with one extra detail can count as noise.',
    example: 'One such claim of three: 0.333.',
    blindSpots: 'True detail that a short reference leaves out counts as noise.',
    versusRagas:
      'Ragas scores relevant or irrelevant passages, one kind a run. Here the value is their sum, and both are shown.',
  },
  scale: { min: 0, max: 1, better: 'lower', threshold: 0.5 },
  needs: ['answer', 'contexts', 'reference'],
  uses: { quick: ['checker'], judge: ['judge', 'checker'] },
  async measure(sample, ports) {
    const { question, contexts, reference } = sample;
    const claims = await finestClaims(await answerSentences(sample, ports), question, ports);
    const inContexts = await checkClaims(claims, answerOf(sample), contextsOf(sample), question, ports);
    const byReference = await inTurn(referencesOf(sample), (one) =>
      checkClaims(claims, answerOf(sample), [asSource(one)], question, ports),
    );
    const inReference = best(byReference, (checked) => share(checked, holds));
    const hits = contexts.map((text, index) => ({ index, text }));
    const passages = await gradePassages(sample, hits, ports, reference);
    const tagged = inContexts.map((claim, index): ClaimEvidence => {
      if (!holds(claim) || holds(at(inReference, index))) return claim;
      const isRelevant = passages[claim.sources[0]?.index ?? -1]?.useful;
      return { ...claim, tag: isRelevant ? 'relevant_noise' : 'irrelevant_noise' };
    });
    return { claims: tagged, passages };
  },
  score: ({ claims, passages }) => ({
    value: share(claims, ({ tag }) => tag !== undefined),
    parts: {
      relevant: share(claims, ({ tag }) => tag === 'relevant_noise'),
      irrelevant: share(claims, ({ tag }) => tag === 'irrelevant_noise'),
    },
    evidence: [...claims, ...passages],
  }),
});
