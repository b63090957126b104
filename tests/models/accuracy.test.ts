// Floors on cases that nothing was trained, fitted or chosen on. Raise them as the checkers improve.
import { expect, it } from 'vitest';
import { inTurn } from '../../src/core/lists';
import { auroc, balancedAccuracy } from '../../src/stats/agreement';
import { caseRows } from '../../training/labelled';
import { realModels } from '../support/models';
import { evaluatorOn } from '../support/scoring';

const ROWS = 90;

it.each([
  ['standard', 0.87, 0.73],
  ['fast', 0.83, 0.7],
  ['multilingual', 0.8, 0.7],
])('the %s checker reaches an AUROC of %d and a balanced accuracy of %d', async (checker, ranking, accuracy) => {
  const suited = caseRows('held').filter(({ language }) => (language === 'en') !== (checker === 'multilingual'));
  const evaluator = await evaluatorOn(realModels(checker), ['grounded'], { checker });
  const rows = await inTurn(suited.slice(0, ROWS), async (row) => ({
    good: row.label === 1,
    // An answer that declines holds nothing unsupported.
    value: (await evaluator.scoreRow(row)).grounded.score.value ?? 1,
  }));
  expect(auroc(rows)).toBeGreaterThanOrEqual(ranking);
  expect(balancedAccuracy(rows)).toBeGreaterThanOrEqual(accuracy);
});
