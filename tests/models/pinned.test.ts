// Any change to a checker moves these scores. If it is meant, raise the metrics' versions and run this file with PIN_SCORES=1.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { inTurn } from '../../src/core/lists';
import { CHECKER_NAMES } from '../../src/core/ports';
import { checkRows, sampled } from '../../training/labelled';
import { realModels } from '../support/models';
import { evaluatorOn } from '../support/scoring';

const PINNED = new URL('../fixtures/pinned-scores.json', import.meta.url);
const ROWS = 12;
/** Processors round differently. */
const TOLERANCE = 0.002;

it.each(CHECKER_NAMES)('the %s checker gives its pinned scores', async (checker) => {
  const suited = checkRows().filter(({ language }) => (language === 'en') !== (checker === 'multilingual'));
  const evaluator = await evaluatorOn(realModels(checker), ['grounded'], { checker });
  const scores = await inTurn(
    sampled(suited, ROWS),
    async (row) => (await evaluator.scoreRow(row)).grounded.score.value ?? -1,
  );
  const pinned = () => JSON.parse(readFileSync(PINNED, 'utf8'));
  if (process.env.PIN_SCORES) writeFileSync(PINNED, `${JSON.stringify({ ...pinned(), [checker]: scores })}\n`);
  expect(scores.map((score, index) => Math.abs(score - pinned()[checker][index]) <= TOLERANCE)).toEqual(
    Array(ROWS).fill(true),
  );
});
