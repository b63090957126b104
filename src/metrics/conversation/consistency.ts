import { Skip } from '../../core/errors';
import type { ConflictEvidence } from '../../core/evidence';
import { at } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { round } from '../../core/numbers';
import { textAround } from '../../core/sample';
import { textAt } from '../../text/structure/sentences';
import { toolResultText } from '../../text/structure/tool-results';
import { LEANS_BACK } from '../../text/wording/vocabulary';
import { meanTarget } from '../shared/bands';
import { answerSentences } from '../shared/claims';
import { messagesOf, ownCaseOf } from '../shared/earlier-sentences';
import { placeIn } from '../shared/sources';
import { hasFailed } from './calls';

export const consistency = defineMetric({
  id: 'conversation_consistency',
  version: 2,
  rescoresFrom: 1,
  group: 'conversation',
  about: {
    title: 'Consistent',
    asks: 'Does the turn agree with the assistant’s earlier turns, and with what the user told it?',
    method:
      'Each claim is checked against the earlier replies, and against what users said of their own case. The score is 1 less the highest chance of a contradiction. A claim that a tool result of this turn supports is a change of state, and does not count.',
    example: '“Returns are free”, and two turns later “A return costs $5”: near 0.',
    blindSpots:
      'It can flag an open correction, or a change that the user asked for. It misses many slips about the user’s case, such as a wrong name or size, and it does not say which of the two statements is true.',
    versusRagas: 'Ragas has no such metric.',
  },
  scale: { ...UNIT_SCALE, threshold: 0.2 },
  needs: ['answer'],
  needsOneOf: [['history'], ['conversation']],
  options: { target: meanTarget(0.8) },
  uses: { quick: ['checker'], judge: ['checker'] },
  async measure(sample, ports) {
    const said = [...messagesOf(sample, 'assistant'), ...ownCaseOf(sample)];
    if (!said.length) throw new Skip('nothing_to_check', 'Nothing was stated before this turn.');
    const claims = await answerSentences(sample, ports);
    const results = (sample.tool_calls ?? []).filter((call) => !hasFailed(call)).map(toolResultText);
    const check = (sources: string[]) => ports.checker.check(claims, sources, sample.question);
    const [before, now] = [await check(said.map(({ text }) => text)), results.length ? await check(results) : []];
    return claims.flatMap(({ start, end, own }, index): ConflictEvidence[] => {
      const {
        contradiction,
        sources: [source],
      } = at(before, index);
      if (!source || (now[index]?.probability ?? 0) >= 0.5) return [];
      const earlier = placeIn(said, source);
      // In two turns, "It costs $10" and "It costs $25" are most often about two things.
      if ([own, textAt(textAround(sample, earlier), earlier)].every((text) => LEANS_BACK.test(text))) return [];
      return [
        {
          kind: 'conflict',
          at: [earlier, { field: 'answer', index: 0, start, end }],
          probability: round(contradiction, 4),
        },
      ];
    });
  },
  score(conflicts, { threshold }) {
    const evidence = conflicts.filter(({ probability }) => 1 - probability < threshold);
    return {
      value: 1 - Math.max(0, ...conflicts.map(({ probability }) => probability)),
      evidence: evidence.length
        ? evidence
        : [{ kind: 'note', text: 'No earlier statement clearly speaks against this turn.' }],
    };
  },
});
