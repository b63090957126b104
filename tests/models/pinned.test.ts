// Any change to a checker moves these scores. If it is meant, raise the metrics' versions and run this file with PIN_SCORES=1.
import { readFileSync, writeFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { inTurn, sum } from '../../src/core/lists';
import { CHECKER_NAMES } from '../../src/core/ports';
import { caseRows, sampled } from '../../training/labelled';
import { realModels, wideModels } from '../support/models';
import { evaluatorOn } from '../support/scoring';

const PINNED = new URL('../fixtures/pinned-scores.json', import.meta.url);
const ROWS = 12;
const pinned = () => JSON.parse(readFileSync(PINNED, 'utf8'));

async function scoresOf(checker, models) {
  const suited = caseRows('check').filter(({ language }) => (language === 'en') !== (checker === 'multilingual'));
  const evaluator = await evaluatorOn(models, ['grounded'], { checker });
  return inTurn(sampled(suited, ROWS), async (row) => (await evaluator.scoreRow(row)).grounded.score.value ?? -1);
}

const gapsOf = (checker, scores) => scores.map((score, index) => Math.abs(score - pinned()[checker][index]));

it.each(CHECKER_NAMES)('the %s checker gives its pinned scores in 32 bits', async (checker) => {
  const scores = await scoresOf(checker, wideModels(checker));
  if (process.env.PIN_SCORES) writeFileSync(PINNED, `${JSON.stringify({ ...pinned(), [checker]: scores })}\n`);
  // Processors round differently.
  expect(Math.max(...gapsOf(checker, scores))).toBeLessThanOrEqual(0.002);
});

it.each(CHECKER_NAMES)('the %s checker stays near them in 8 bits', async (checker) => {
  const gaps = gapsOf(checker, await scoresOf(checker, realModels(checker)));
  expect(sum(gaps) / ROWS).toBeLessThan(0.04);
  expect(Math.max(...gaps)).toBeLessThan(0.15);
});
