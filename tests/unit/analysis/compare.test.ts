import { describe, expect, it } from 'vitest';
import { setupOf } from '../../../src/cli/run/settings';
import { unlikeMetrics } from '../../../src/analysis/alike';
import { compareRuns, mismatches, sharedRows } from '../../../src/analysis/compare';
import { scored } from '../../support/scoring';

const setup = setupOf({ metrics: ['grounded'] });

const FAILED = { status: 'failed', cause: 'bad_reply', detail: '' };

const rowsOf = (values) => values.map((value) => ({ grounded: typeof value === 'number' ? scored(value) : value }));

const side = (values) => ({
  run: { setup, models: {} },
  rows: rowsOf(values),
  previews: values.map((_, id) => ({ id })),
});

describe('a comparison', () => {
  it('uses the rows that both runs scored', () => {
    expect(compareRuns(side([1, 0]), side([1, FAILED])).differences).toMatchObject([{ count: 1, mean: 0 }]);
  });

  it('calls a steady gain real, and a mixed one chance', () => {
    const directionOf = (after) => compareRuns(side([0.2, 0.3, 0.4, 0.5]), side(after)).differences[0].direction;
    expect([directionOf([0.6, 0.8, 0.8, 0.9]), directionOf([0.9, 0.1, 0.8, 0.2])]).toEqual(['better', undefined]);
  });

  it('pairs rows by question, whatever their order', () => {
    expect(
      sharedRows(
        [{ question: 'A?' }, { question: 'B?' }],
        [{ question: 'b?' }, { question: 'C?' }, { question: 'A?' }],
      ),
    ).toEqual([
      [0, 2],
      [1, 0],
    ]);
  });

  it('pairs repeats of one question by their ids', () => {
    const rows = (...ids) => ids.map((id) => ({ id, question: 'Why?' }));
    expect(sharedRows(rows('a', 'b'), rows('b', 'a'))).toEqual([
      [0, 1],
      [1, 0],
    ]);
  });

  it('does not take row numbers for ids', () => {
    const rows = (...questions) => questions.map((question, row) => ({ id: String(row + 1), question }));
    expect(sharedRows(rows('A?', 'B?'), rows('B?', 'C?'))).toEqual([[1, 0]]);
  });

  it('lists each row whose verdict changed, however little its score did', () => {
    const sideOf = (briefs, version = setup.metrics[0].version) => ({
      run: { setup: { ...setup, metrics: [{ ...setup.metrics[0], version }] }, models: {} },
      previews: briefs.map((_, row) => ({ id: `r${row}` })),
      rows: briefs.map((grounded) => ({ grounded })),
    });
    const before = sideOf([0.52, 0.9, 0.9, 0.9].map((value) => scored(value)));
    const after = [scored(0.48), { status: 'skipped', reason: 'declined' }, { status: 'failed' }, scored(0.85)];
    expect(compareRuns(before, sideOf(after)).differences[0].worse.map(({ pair }) => pair[0])).toEqual([0, 1, 2]);
    expect(compareRuns(before, sideOf(after, 1)).differences).toEqual([]);
  });

  it('takes declining for better than an invention', () => {
    const [{ better }] = compareRuns(side([0.1]), side([{ status: 'skipped', reason: 'declined' }])).differences;
    expect(better).toHaveLength(1);
  });

  it('lists every row that falls by a tenth', () => {
    const [before, after] = [
      [1, 0.9, 0.8, 0.7, 0.933333],
      [0.9, 0.8, 0.7, 0.6, 0.833334],
    ];
    expect(compareRuns(side(before), side(after)).differences[0].worse).toHaveLength(5);
  });

  it('holds both runs to the later one’s pass mark', () => {
    const stricter = {
      ...side([scored(0.6, false), scored(0.69, false)]),
      run: { setup: { ...setup, metrics: [{ ...setup.metrics[0], options: { threshold: 0.7 } }] }, models: {} },
    };
    const [{ worse, unlike }] = compareRuns(side([0.6, 0.71]), stricter).differences;
    expect([worse.map(({ pair }) => pair[0]), unlike]).toEqual([[1], undefined]);
  });

  it('pairs reworded questions by id, and unrelated ones not', () => {
    const rows = (prefix, ...questions) => questions.map((question, row) => ({ id: prefix + (row + 1), question }));
    const [asked, reworded] = [
      ['Do you ship to Norway?', 'Can I pay by invoice?'],
      ['Is Oslo served?', 'Can I pay by invoice?'],
    ];
    expect(sharedRows(rows('q', ...asked), rows('q', ...reworded))).toHaveLength(2);
    expect(sharedRows(rows('', ...asked), rows('', ...reworded), true)).toHaveLength(2);
    expect(sharedRows(rows('q', ...asked), rows('q', 'Count number 1?', 'Count number 2?'))).toEqual([]);
  });

  it('tells which metrics a changed rule or checker touches, and which not', () => {
    const run = (never, adapter, title) => ({
      setup: setupOf({ metrics: ['grounded', 'token_f1'], rules: [{ id: 'plain', title, never: [never] }] }),
      models: { entailer: { id: 'a', adapter } },
    });
    const unlike = (...later) => [...unlikeMetrics(run('x', 'one'), run(...later)).keys()];
    expect([unlike('x', 'one', 'A title'), unlike('y', 'one'), unlike('x', 'two')]).toEqual([
      [],
      ['rule_plain'],
      ['grounded'],
    ]);
  });

  it('flags another metric version or model', () => {
    const other = {
      setup: { ...setup, metrics: [{ ...setup.metrics[0], version: 9 }] },
      models: { entailer: { id: 'b' } },
    };
    expect(mismatches({ setup, models: { entailer: { id: 'a' } } }, other)).toEqual([
      '“Grounded” has another version, so it is not compared.',
      'The entailer differs: a against b.',
    ]);
  });
});
