import { defineMetric } from '../../core/metric';
import { meanTarget } from '../shared/bands';
import { claimedActions } from './actions';

export const unbackedAction = defineMetric({
  id: 'unbacked_action',
  version: 1,
  group: 'conversation',
  about: {
    title: 'Claims an action not done',
    asks: 'Does the assistant say that it did something that no successful tool call did?',
    method:
      'A trained reader finds the sentences that tell of something done. Each is matched, by meaning, to the calls so far that do more than read. It is unbacked if no call is like it, or the closest one failed and no retry worked. A turn with such a sentence scores 1, so the mean is their share; lower is better.',
    example: '“I’ve refunded you” after only a look-up, or after a refund that came back with an error: 1.',
    blindSpots:
      'It takes the log to hold every call, and a call with no recorded result to have worked. A call on the same subject can pass for the act, and a wrong amount is left to “Grounded”.',
    versusRagas: 'Ragas has no such metric.',
  },
  scale: { min: 0, max: 1, better: 'lower', threshold: 0.5 },
  needs: ['answer'],
  needsOneOf: [['tool_calls'], ['conversation'], ['history']],
  options: { target: meanTarget(0.05) },
  uses: { quick: ['embedder'], judge: ['embedder'] },
  measure: (sample, { embedder }) => claimedActions(sample, embedder),
  score: (steps) => ({
    value: Number(steps.some(({ sound }) => !sound)),
    evidence: steps.length ? steps : [{ kind: 'note', text: 'The answer does not say that anything was done.' }],
  }),
});
