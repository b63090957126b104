import { describe, expect, it } from 'vitest';
import { compareRates } from '../../../src/analysis/production/unpaired';
import { againstBaseline } from '../../../src/analysis/regression';
import { trendOf, trendWords } from '../../../src/analysis/trend';
import { setupOf } from '../../../src/cli/run/settings';
import { range } from '../../../src/core/lists';
import { sampleOf } from '../../../src/evaluation/sampling';
import { sample, scored } from '../../support/scoring';

const setup = setupOf({ metrics: ['grounded'] });

const side = (createdAt, values, fieldsOf = (row) => ({ question: `Q${row}` })) => ({
  run: {
    id: `run${createdAt}`,
    name: `Run ${createdAt}`,
    datasetId: `data${createdAt}`,
    dataHash: `hash${createdAt}`,
    size: values.length,
    createdAt,
    setup,
    models: {},
  },
  previews: values.map((_, row) => sample({ id: String(row + 1), answer: 'It opens at nine.', ...fieldsOf(row) })),
  rows: values.map((value) => ({ grounded: scored(value) })),
});
const broken = (...sides) => trendOf(sides).breakages?.map(({ row, brokeIn }) => [row, brokeIn.runId]);

describe('runs of one set of questions', () => {
  it('say where each row broke', () => {
    expect(broken(side(3, [0, 0, 0]), side(1, [1, 1, 0]), side(2, [0, 1, 0]))).toEqual([
      [0, 'run2'],
      [1, 'run3'],
    ]);
  });

  it('come in the order of their answers, though earlier ones were scored again', () => {
    const sides = [
      { ...side(5, [0, 1]), broughtAt: 4 },
      { ...side(9, [1, 0]), broughtAt: 1 },
    ];
    expect([trendOf(sides).runIds, broken(...sides)]).toEqual([['run9', 'run5'], [[0, 'run5']]]);
  });

  it('break no row by another pass mark, and leave out a run of another checker', () => {
    const [old, current] = [side(1, [0.6]), side(2, [0.6])];
    current.rows = [{ grounded: scored(0.6, false) }];
    old.run.models = { entailer: { id: 'a' } };
    const changed = (change) => ({ ...current, run: { ...current.run, ...change } });
    expect(broken(old, current)).toHaveLength(1);
    const stricter = { ...setup, metrics: [{ ...setup.metrics[0], options: { threshold: 0.7 } }] };
    expect(broken(old, changed({ setup: stricter }))).toEqual([]);
    expect(trendOf([old, changed({ models: { entailer: { id: 'b' } } })])).toMatchObject({
      runIds: ['run2'],
      notes: [expect.stringContaining('“Run 1” is left out')],
    });
  });

  it('have gaps where a metric has another version, or a row lost its score', () => {
    const [old, current] = [side(1, [1, 1]), side(2, [1, 1])];
    expect(againstBaseline(old, current).gaps).toEqual([]);
    current.rows[1].grounded = { status: 'skipped', reason: 'missing_field' };
    expect(againstBaseline(old, current).gaps).toEqual([expect.stringContaining('could not be scored')]);
    old.run.setup = { ...setup, metrics: [{ ...setup.metrics[0], version: 1 }] };
    expect(againstBaseline(old, current).gaps.join()).toContain('version 1');
  });
});

describe('days of logs', () => {
  const isKiosk = (row) => row % 5 === 1;
  /** 2% are flagged, and on a bad day half of the kiosk's rows too. */
  const day = (date, isBad = false) =>
    side(
      date,
      range(200).map((row) => Number(!(row % 50 === 0 || (isBad && row % 10 === 1)))),
      (row) => ({
        question: row % 10 === 1 ? 'Is there a refund?' : `Q${date} ${row}`,
        extra: {
          sent: `03/0${date}/2025 ${row % 24}:00`,
          channel: isKiosk(row) ? 'kiosk' : 'web',
          shift: 'ab'[(row >> 3) % 2],
        },
      }),
    );
  const week = range(7).map((index) => day(index + 1, index >= 4));

  it('show the day of a rise, with the slice and the question behind it', () => {
    const trend = trendOf(week);
    expect(trendWords(trend)).toMatchObject({
      stance: 'Yes.',
      reason: expect.stringMatching(/2% to 12% on 5 Mar 2025$/),
    });
    expect(trend.shifts).toMatchObject([
      {
        behind: {
          slices: [{ column: 'channel', value: 'kiosk' }],
          questions: { 0: { question: 'Is there a refund?' } },
        },
      },
    ]);
    expect(trendOf(week.slice(0, 4)).shifts).toEqual([]);
  });

  it('are cut into hours, or into weeks that begin on Monday', () => {
    expect(trendOf(week, { unit: 'hour' }).periods).toHaveLength(7 * 24);
    expect(trendOf(week, { unit: 'week' }).periods).toMatchObject([
      { name: 'Week of 24 Feb 2025', rate: { count: 400 } },
      { name: 'Week of 3 Mar 2025', rate: { count: 1000 } },
    ]);
  });

  it('count a file that was scored twice, and exports that overlap, once', () => {
    const again = { ...week[0], run: { ...week[0].run, id: 'again', createdAt: 8 } };
    for (const twin of [again, { ...again, run: { ...again.run, dataHash: 'other' } }])
      expect(trendOf([...week, twin]).periods[0].rate.count).toBe(200);
  });

  it('are worse by their rates, unless the flags lie in a few conversations', () => {
    const logs = (date, bad, turns) =>
      side(
        date,
        range(400).map((row) => Number(row >= bad)),
        (row) => ({ conversation: `c${Math.floor(row / turns)}` }),
      );
    const directionOf = (turns) => compareRates(logs(1, 8, turns), logs(2, 40, turns)).changes[0].direction;
    expect([directionOf(1), directionOf(20)]).toEqual(['worse', undefined]);
  });

  it('are worse if good answers became refusals, and better if inventions did', () => {
    const refusing = side(2, Array(100).fill(1));
    for (const row of range(40)) {
      refusing.rows[row] = { grounded: { status: 'skipped', reason: 'declined' } };
      refusing.previews[row].answer = 'I do not know.';
    }
    const directions = (bad) =>
      compareRates(
        side(
          1,
          range(100).map((row) => Number(row >= bad)),
        ),
        refusing,
      ).changes.flatMap(({ direction }) => direction ?? []);
    expect([directions(0), directions(40)]).toEqual([['worse'], ['better']]);
  });
});

it('a sample is of whole conversations, the same in any order of the rows, and another by another seed', () => {
  const rows = range(300).map((row) => sample({ id: `r${row}`, conversation: `c${row % 100}` }));
  const ids = (some, seed?) =>
    sampleOf(some, 50, seed)
      .flat()
      .map((row) => some[row].id)
      .sort();
  expect(sampleOf(rows, 50).map(({ length }) => length)).toEqual(Array(17).fill(3));
  expect(ids(rows.toReversed())).toEqual(ids(rows));
  expect(ids(rows, 2)).not.toEqual(ids(rows));
});
