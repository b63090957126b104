import { describe, expect, it } from 'vitest';
import { learn } from '../../../src/analysis/learning';
import { predict } from '../../../src/checking/logistic';
import { setupOf } from '../../../src/cli/run/settings';
import { range } from '../../../src/core/lists';
import { idOf, parseProfile } from '../../../src/core/profile';
import { randomFrom } from '../../../src/evaluation/order';

describe('learning from labels', () => {
  /** A team whose line lies at `line` on the checker's log odds, with some noise. */
  function lessons(count, line, seed = 1) {
    const random = randomFrom(seed);
    return range(count).map((row) => {
      const score = 10 * random() - 5;
      return {
        signals: { score, claims: random() },
        pass: score >= 0,
        good: score + random() - 0.5 > line,
        group: String(row),
      };
    });
  }

  it('moves to the team’s line, and errs less on new rows', () => {
    const { head, before, after } = learn(lessons(100, -2.5), 'equal');
    expect(after.falseAlarms.rate).toBeLessThan(before.falseAlarms.rate / 2);
    expect(
      lessons(500, -2.5, 2).filter(({ signals, good }) => predict(head, signals) >= 0.5 !== good).length,
    ).toBeLessThan(50);
  });

  it('misses less where a miss costs more', () => {
    const [strict, lenient] = ['misses', 'false-alarms'].map((cost) => learn(lessons(200, 2), cost).head);
    const middle = { score: 2, claims: 0.5 };
    expect(predict(strict, middle)).toBeLessThan(predict(lenient, middle));
  });

  it.each([
    ['too few', lessons(12, -2.5), /8 more labels/],
    ['all of one kind', lessons(40, -9), /5 of bad answers/],
    ['the wrong way round', lessons(100, 0).map((lesson) => ({ ...lesson, good: !lesson.good })), /wrong way round/],
    ['the checker’s own', lessons(100, 0), /more/],
  ])('keeps the shipped behaviour where the labels are %s', (_, some, advice) => {
    expect(learn(some, 'equal')).toMatchObject({ verdict: expect.stringMatching(advice) });
    expect(learn(some, 'equal').head).toBeUndefined();
  });

  it.each(['equal', 'misses'])('declines random labels, when the costlier error is %s', (cost) => {
    const random = randomFrom(5);
    const heads = range(10).map(
      (seed) =>
        learn(
          lessons(100, 0, seed).map((lesson) => ({ ...lesson, good: random() < 0.5 })),
          cost,
        ).head,
    );
    expect(heads.filter(Boolean)).toEqual([]);
  });

  it('a profile that was changed is refused', async () => {
    const content = {
      format: 1,
      metric: 'grounded',
      metricVersion: 3,
      checker: 'fast',
      labels: 30,
      cost: 'equal',
      head: { bias: 1, weights: { score: 1 } },
    };
    const profile = { ...content, id: await idOf(content) };
    expect(await parseProfile(profile)).toEqual(profile);
    await expect(parseProfile({ ...profile, head: { bias: 9, weights: { score: 1 } } })).rejects.toThrow(
      'has been changed',
    );
  });

  it('a profile is refused for another checker, version or metric', () => {
    const profile = {
      metric: 'grounded',
      metricVersion: setupOf({ metrics: ['grounded'] }).metrics[0].version,
      checker: 'standard',
    };
    expect(setupOf({ metrics: ['grounded'], profile })).toMatchObject({ checker: 'standard', metrics: [{ profile }] });
    expect(() => setupOf({ metrics: ['grounded'], profile, checker: 'fast' })).toThrow('for the standard checker');
    expect(() => setupOf({ metrics: ['grounded'], profile: { ...profile, metricVersion: 1 } })).toThrow(
      'with chambers fit',
    );
    expect(() => setupOf({ metrics: ['token_f1'], profile })).toThrow('not among the metrics');
  });
});
