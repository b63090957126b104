import { expect, it } from 'vitest';
import { causesIn, gapLines } from '../../../src/analysis/causes';
import { summariseRun } from '../../../src/analysis/summary';
import { flagsByCheck, samplingSentence, stanceOn, tallyOf, verdictSentences } from '../../../src/analysis/tally';
import { setupOf } from '../../../src/cli/run/settings';
import { range } from '../../../src/core/lists';
import { scored } from '../../support/scoring';

const FAILED = { status: 'failed', cause: 'internal', detail: '' };
const SKIPPED = { status: 'skipped', reason: 'nothing_to_check', detail: '' };

/** For each metric, the first so many rows are flagged. */
function runOf(size, flagged) {
  const ids = Object.keys(flagged);
  const rules = ids.flatMap((id) => (id.startsWith('rule_') ? { id: id.slice(5), never: ['x'] } : []));
  const rows = range(size).map((row) => Object.fromEntries(ids.map((id) => [id, scored(Number(row >= flagged[id]))])));
  return [rows, setupOf({ metrics: ids, rules })];
}

const said = (rows, setup, turns = []) => {
  const { headline, asides } = verdictSentences(rows, setup, turns, summariseRun(rows, setup));
  return [...headline, ...asides].join(' ');
};

it.each([
  [8, { rule_a: 0, rule_b: 5 }, '5 of 8 answers were flagged on “Rule: b”.'],
  [8, { grounded: 2, rule_b: 5 }, '5 of 8 answers were flagged.'],
  [
    8,
    { grounded: 0, context_relevance: 8 },
    'None of 8 answers was flagged for saying things that the sources do not.',
  ],
  [1, { recall_at_k: 0 }, 'The one row was not flagged for missing gold passages.'],
  [
    4,
    { token_f1: 1 },
    '1 of 4 answers was flagged on “Word F1”. None of these scores gives a verdict, so every row is unchecked.',
  ],
])('%i rows with the flags %o are told as: %s', (size, flagged, words) => {
  expect(said(...runOf(size, flagged))).toBe(words);
});

it('counts conversations too, and says what went unchecked', () => {
  const [rows, setup] = runOf(4, { grounded: 2 });
  const turns = [...'aabbc'].map((conversation) => ({ conversation }));
  expect(said([...rows, { grounded: SKIPPED }], setup, turns)).toMatch(
    /^2 of 4 answers were flagged.* 1 of 2 conversations was flagged.* 1 other is unchecked\.$/,
  );
});

it('ranks only the deciding checks, by their flags', () => {
  const tally = tallyOf(...runOf(10, { grounded: 2, faithfulness: 9, rule_a: 5, rule_b: 0 }));
  expect(flagsByCheck(tally)).toEqual([
    { id: 'rule_a', flagged: 5, checked: 10 },
    { id: 'grounded', flagged: 2, checked: 10 },
  ]);
});

it.each([
  [5, { grounded: 0 }, 'too few'],
  [50, { grounded: 0, mrr: 40, faithfulness: 40 }, 'Yes'],
  [50, { grounded: 2 }, 'Mostly'],
  [50, { grounded: 20 }, 'Not before a person'],
  [50, { grounded: 0, rule_a: 30 }, 'Not yet.'],
])('of %i answers with the flags %o, says “%s”', (size, flagged, words) => {
  expect(stanceOn(tallyOf(...runOf(size, flagged)))).toContain(words);
});

it.each([
  [[FAILED], 'Not known: 1 row failed'],
  [Array(60).fill(SKIPPED), 'Not known: most'],
])('does not vouch for a run with unchecked rows', (others, words) => {
  const [rows, setup] = runOf(50, { grounded: 0 });
  expect(stanceOn(tallyOf([...rows, ...others.map((grounded) => ({ grounded }))], setup))).toContain(words);
});

it('says nothing of trust where only retrieval was scored', () => {
  expect(stanceOn(tallyOf(...runOf(5, { recall_at_k: 1 })))).toBeUndefined();
});

it('gives Wilson’s interval for the share of flagged rows, and leaves out those still to be scored', () => {
  const [rows, setup] = runOf(40, { grounded: 10 });
  const tally = tallyOf([...rows, {}], setup);
  expect([samplingSentence(tally), tally.counted.length]).toEqual([expect.stringContaining('14% to 40%'), 40]);
});

it('groups causes, and lists each question that the documents lack once', () => {
  const verdicts = [{ cause: 'documents' }, {}, { cause: 'unknown', possibleCauses: [] }, { cause: 'documents' }];
  const previews = ['Gift cards?', 'Hours?', 'Parking?', 'gift cards'].map((question) => ({ question }));
  expect(causesIn(verdicts).map(({ name, rows }) => [name, rows])).toEqual([
    ['documents', [0, 3]],
    ['search_or_documents', [2]],
  ]);
  expect(gapLines(verdicts, previews, 5)).toEqual(['Gift cards? (asked 2 times)']);
});
