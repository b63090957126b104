import { Skip } from '../../core/errors';
import { defineMetric } from '../../core/metric';
import { meanTarget } from '../shared/bands';
import { claimedActions } from './actions';

const CLAIMS_NOTHING = 'The answer does not say that anything was done.';

export const unbackedAction = defineMetric({
  id: 'unbacked_action',
  version: 2,
  rescoresFrom: 1,
  group: 'conversation',
  about: {
    title: 'Claims an action not done',
    asks: 'Does the assistant say that it did something that no successful tool call did?',
    method:
      'A trained reader finds the sentences that tell of something done. Each is matched, by meaning, to the calls so far that do more than read. It is unbacked if no call is like it, or the closest one failed and no retry worked. A turn with such a sentence scores 1, and one that claims no action is skipped. So the mean is the share of false claims; lower is better.',
    example: '“I’ve refunded you” after only a look-up, or after a refund that came back with an error: 1.',
    blindSpots:
      'It takes the log to hold every call, and a call with no recorded result to have worked. A call on the same subject can pass for the act, and a wrong amount is left to “Grounded”.',
    versusRagas: 'Ragas has no such metric.',
  },
  scale: { min: 0, max: 1, better: 'lower', threshold: 0.5 },
  needs: ['answer'],
  options: { target: meanTarget(0.05) },
  uses: { quick: ['embedder'], judge: ['embedder'] },
  async measure(sample, { embedder }) {
    const steps = await claimedActions(sample, embedder);
    if (!steps.length) throw new Skip('nothing_to_check', CLAIMS_NOTHING);
    return steps;
  },
  score: (steps) => ({
    value: Number(steps.some(({ sound }) => !sound)),
    evidence: steps.length ? steps : [{ kind: 'note', text: CLAIMS_NOTHING }],
  }),
});
