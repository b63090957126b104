// The standard checker on tools' results, signs and bounds.
import { fileURLToPath } from 'node:url';
import { expect, it } from 'vitest';
import { readRows } from '../../src/cli/library';
import { inTurn } from '../../src/core/lists';
import { realModels } from '../support/models';
import { scoreOn } from '../support/scoring';

it.each([
  ['tool-result-in-row', 'grounded', [true, true, true]],
  ['true-tool-reports', 'grounded', [undefined, undefined, false, undefined, true, true, true, true]],
  ['minus-dropped-grounded', 'grounded', [false]],
  ['minus-dropped-answer-match', 'answer_match', [false, false, false]],
  ['bound-taken-for-value', 'answer_match', [false, false]],
])('in %s, %s passes %j', async (name, metric, passes) => {
  const rows = await readRows(fileURLToPath(new URL(`../fixtures/grounding/${name}.jsonl`, import.meta.url)));
  expect(await inTurn(rows, async (row) => (await scoreOn(realModels(), metric, row)).pass)).toEqual(passes);
});
