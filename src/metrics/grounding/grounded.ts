import { allSupported, answerSupported } from '../../checking/all-supported';
import type { Marking } from '../../checking/head';
import { evidenceOf, type Evidence } from '../../core/evidence';
import { best } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { meanTarget } from '../shared/bands';
import { holds, markAnswer, supportedShare } from '../shared/claims';
import { explainClaim } from '../shared/explain-claim';
import { PASSAGES_OR_CALLS } from '../shared/sources';

/** Up to version 2 it was the list alone, and doubts could add up to a flag that no one claim earned. */
type Measurement = Marking | Evidence[];

const evidenceIn = (measurement: Measurement): Evidence[] =>
  Array.isArray(measurement) ? measurement : measurement.evidence;

export const grounded = defineMetric({
  id: 'grounded',
  version: 4,
  rescoresFrom: 1,
  group: 'grounding',
  about: {
    title: 'Grounded',
    asks: 'How likely is it that everything in the answer comes from the passages?',
    method:
      'Each sentence, list item or table cell that states something gets a probability of being supported. They are combined so that the weakest counts most, and several doubtful ones add up. The result is under 0.5, and flagged, only if one of them is. Sort and gate by this score.',
    example: 'Sentences at 0.98, 0.97 and 0.10 give 0.10: one unsupported statement is enough.',
    blindSpots:
      'It can miss a small change in a long sentence or a dropped condition, and flag a fair inference that needs several steps or passages. A judge’s probabilities are its own, and are not calibrated.',
    versusRagas: 'Ragas gives only the share of supported claims, in which one invention can hide.',
  },
  scale: UNIT_SCALE,
  needs: ['answer'],
  needsOneOf: PASSAGES_OR_CALLS,
  options: { target: meanTarget(0.8) },
  uses: { quick: ['checker'], judge: ['checker'] },
  measure: (sample, ports): Promise<Measurement> => markAnswer(sample, ports),
  score(measurement, { threshold }) {
    const evidence = evidenceIn(measurement);
    const claims = evidenceOf(evidence, 'claim');
    const combined = Array.isArray(measurement) ? allSupported : answerSupported;
    const value = combined(claims.map(({ probability }) => probability));
    const leastSure = value < threshold && claims.every(holds) && best(claims, ({ probability }) => -probability);
    const tagged = evidence.map((entry): Evidence => (entry === leastSure ? { ...entry, tag: 'least_sure' } : entry));
    return { ...supportedShare(tagged), value };
  },
  explain: (sample, measurement, ports, claim) => explainClaim(sample, evidenceIn(measurement), ports, claim),
});
