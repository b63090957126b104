import { evidenceOf, type ClaimEvidence } from '../../core/evidence';
import { share } from '../../core/lists';
import { defineMetric } from '../../core/metric';
import { hasAbsolute } from '../../text/wording/hedges';
import { claimsAgainstContexts, holds } from '../shared/claims';
import { PASSAGES_OR_CALLS } from '../shared/sources';

function severityOf(claim: ClaimEvidence): 'high' | 'medium' | 'low' {
  if (hasAbsolute(claim.text) && 1 - claim.probability > 0.8) return 'high';
  return claim.verdict === 'contradicted' ? 'medium' : 'low';
}

export const hallucination = defineMetric({
  id: 'hallucination',
  version: 4,
  rescoresFrom: 1,
  group: 'grounding',
  about: {
    title: 'Hallucination rate',
    asks: 'What share of the claims are missing from the passages, or go against them, and how badly?',
    method:
      'In the manner of Self-RAG, each claim is stated, implied, not mentioned or contradicted. The rate is (not mentioned + contradicted) ÷ claims; lower is better. A flagged claim is of high severity if it is an absolute (all, never, only, 100%) flagged above 0.8, medium if it is contradicted, and low otherwise.',
    weakerInQuick: 'In quick mode the claims are whole sentences, and “stated” is told from “implied” by shared words.',
    example: 'Of four claims, one is not mentioned and one contradicted: 0.5, with one low and one medium.',
    blindSpots: 'True common knowledge that the passages lack counts as not mentioned.',
    versusRagas: 'Ragas does not tell a contradiction from an omission.',
  },
  scale: { min: 0, max: 1, better: 'lower', threshold: 0.1 },
  needs: ['answer'],
  needsOneOf: PASSAGES_OR_CALLS,
  uses: { quick: ['checker'], judge: ['judge', 'checker'] },
  measure: claimsAgainstContexts,
  score(measured) {
    const claims = evidenceOf(measured, 'claim');
    const evidence = claims.map((claim) => (holds(claim) ? claim : { ...claim, tag: severityOf(claim) }));
    const count = (test: (claim: ClaimEvidence) => boolean): number => evidence.filter(test).length;
    const parts = {
      claims: claims.length,
      not_mentioned: count(({ verdict }) => verdict === 'not_mentioned'),
      contradicted: count(({ verdict }) => verdict === 'contradicted'),
      high: count(({ tag }) => tag === 'high'),
      medium: count(({ tag }) => tag === 'medium'),
      low: count(({ tag }) => tag === 'low'),
    };
    return {
      value: share(claims, (claim) => !holds(claim)),
      parts,
      evidence: [...evidence, ...evidenceOf(measured, 'marker')],
    };
  },
});
