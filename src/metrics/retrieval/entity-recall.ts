import { Skip } from '../../core/errors';
import type { EntityEvidence, Evidence } from '../../core/evidence';
import { best, share } from '../../core/lists';
import { defineMetric, UNIT_SCALE } from '../../core/metric';
import { entities, findEntity } from '../../text/wording/entities';
import { textAt } from '../../text/structure/sentences';
import { answerOf, referencesOf } from '../shared/claims';
import type { Text } from '../shared/sources';

const isFound = ({ found }: EntityEvidence): boolean => found !== undefined;

function lookUp({ field, index, text }: Text, contexts: string[]): EntityEvidence[] {
  return entities(text).map((entity) => {
    const spans = contexts.map((passage) => findEntity(entity, passage));
    const rank = spans.findIndex(Boolean);
    const span = spans[rank];
    return {
      kind: 'entity',
      text: textAt(text, entity),
      at: { field, index, start: entity.start, end: entity.end },
      ...(span && { found: { field: 'contexts', index: rank, ...span } }),
    };
  });
}

export const entityRecall = defineMetric({
  id: 'entity_recall',
  version: 2,
  rescoresFrom: 1,
  group: 'retrieval',
  about: {
    title: 'Entity recall',
    asks: 'Do the passages hold the reference’s names, places, numbers and dates?',
    method:
      'Entities of the reference that are found in the passages, ignoring case, ÷ entities. With no reference the answer’s are used. No model.',
    example: 'Four of six entities are found: 0.667.',
    blindSpots:
      'Names are told by their capitals, so in Chinese and Korean only numbers and Latin names are found. A name that is spelled another way is missed.',
    versusRagas: 'Ragas has its judge list the entities of both texts, and compares the lists.',
  },
  scale: UNIT_SCALE,
  needs: ['contexts'],
  needsOneOf: [['reference'], ['answer']],
  uses: { quick: [], judge: [] },
  measure(sample) {
    const { reference, answer = '', contexts } = sample;
    const texts = reference ? referencesOf({ ...sample, reference }) : [answerOf({ ...sample, answer })];
    const found = best(
      texts.map((text) => lookUp(text, contexts)),
      (list) => share(list, isFound, -1),
    );
    if (!found.length)
      throw new Skip('nothing_to_check', `The ${reference ? 'reference' : 'answer'} has no names, numbers or dates.`);
    return Promise.resolve(found);
  },
  score(found) {
    const evidence: Evidence[] = [...found];
    if (found[0]?.at.field === 'answer')
      evidence.push({ kind: 'note', text: 'With no reference, the answer’s entities were used.' });
    return {
      value: share(found, isFound),
      parts: { entities: found.length, found: found.filter(isFound).length },
      evidence,
    };
  },
});
