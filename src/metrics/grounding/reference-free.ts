import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { hedges, overconfidentPhrases } from '../../text/wording/hedges';
import { words } from '../../text/wording/words';
import { bandOf } from '../shared/bands';
import { answerSentences } from '../shared/claims';
import { markers } from '../shared/markers';
import { conflictingStatements, faultyReasoning } from './conflicts';

const BANDS = [
  [0.8, 'low risk'],
  [0.6, 'medium risk'],
] as const;

export const referenceFree = defineMetric({
  id: 'reference_free',
  version: 5,
  rescoresFrom: 1,
  group: 'grounding',
  about: {
    title: 'Holds together',
    asks: 'With no passages and no reference, does the answer agree with itself?',
    method:
      'SARF: the mean of self-consistency (the share of statements that conflict with no other) and logical consistency (the share whose causes, conditions and numbers hold). It is multiplied by 0.9 if hedges exceed 10% of the words, and by 0.85 if there are more than two overconfident phrases. Risk is low from 0.8, medium from 0.6, else high.',
    weakerInQuick:
      'Quick mode finds only statements that clash in much the same words, reasons that contradict their conclusion, and wrong sums.',
    example: 'No conflict and sound logic, but “always”, “definitely” and “guaranteed”: 0.85.',
    blindSpots: 'It cannot tell true from false. A fluent, consistent invention scores 1, as most answers do.',
    versusRagas: 'Ragas has no such metric.',
  },
  scale: { ...UNIT_SCALE, threshold: 0.8 },
  needs: ['answer'],
  uses: { quick: ['entailer'], judge: ['judge'] },
  async measure(sample, ports) {
    const { answer } = sample;
    const claims = await answerSentences(sample, ports);
    return {
      statements: claims.length,
      words: words(answer).length,
      conflicts: await conflictingStatements(answer, claims, ports),
      faults: await faultyReasoning(claims, ports),
      hedges: markers(answer, 'hedge', hedges(answer)),
      absolutes: markers(answer, 'absolute', overconfidentPhrases(answer)),
    };
  },
  score({ statements, words: wordCount, conflicts, faults, hedges: hedged, absolutes }) {
    const inConflict = new Set(conflicts.flatMap(({ at }) => at.map(({ start }) => start))).size;
    const parts = {
      self_consistency: 1 - inConflict / statements,
      logical_consistency: 1 - faults.length / statements,
      hedges: hedged.length,
      overconfident: absolutes.length,
    };
    const penalty = (hedged.length > 0.1 * wordCount ? 0.9 : 1) * (absolutes.length > 2 ? 0.85 : 1);
    const value = ((parts.self_consistency + parts.logical_consistency) / 2) * penalty;
    return {
      value,
      parts,
      band: bandOf(value, BANDS, 'high risk'),
      evidence: [...conflicts, ...faults, ...hedged, ...absolutes],
    };
  },
});
