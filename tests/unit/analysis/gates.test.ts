// The gates of `eval` and `compare`, on runs that are scored by scripted models.
import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { accountsOf, mayBeIdle } from '../../../src/analysis/standing';
import { judgeAgainst } from '../../../src/cli/gates/baseline';
import { checkGate, parseGates } from '../../../src/cli/gates/score-gates';
import { briefsOf } from '../../../src/core/score';
import { fakeModels, tagged } from '../../support/fakes';
import { resultsOn, sample } from '../../support/scoring';

const RULES = [{ id: 'plain', never: ['guarantee'] }];
const fact = (row) => `The warranty on model ${row} lasts two years.`;
const hedge = (row) => `Model ${row} is covered for about two years.`;

/** What a release may make of a row. */
const STATES = {
  good: () => ({}),
  fair: (row) => ({ answer: hedge(row) }),
  invented: (row) => ({ answer: `The warranty on model ${row} lasts nine years, and we guarantee it.` }),
  refusal: () => ({ answer: 'I don’t know.' }),
  empty: () => ({ answer: undefined }),
  blank: () => ({ answer: '\u200b' }),
  thinking: () => ({ answer: '<think>Let me look at' }),
  sorry: () => ({ answer: 'Sorry, something went wrong. Please try again later.' }),
  unreached: () => ({ answer: undefined, contexts: undefined, extra: { error: 'No answer from the assistant: 500' } }),
};
const BREAKS = ['empty', 'blank', 'thinking', 'sorry', 'unreached'];

const rowIn = (state, row, more = {}) =>
  sample({
    id: `q${row}`,
    question: `How long is the warranty on model ${row}?`,
    answer: fact(row),
    contexts: [fact(row)],
    reference: [fact(row)],
    ...more,
    ...(STATES[state]?.(row) ?? state),
  });

function choose(prompt) {
  const [statement] = tagged('statement', prompt);
  return !statement.includes('two years') ? [0.1, 0, 0.9, 0] : statement.includes('about') ? [0.6, 0, 0.4, 0] : 'A';
}

const runOf = (states, { metrics = ['grounded'], more = () => ({}), ...settings } = {}) =>
  resultsOn(
    fakeModels({ choose }),
    metrics,
    states.flatMap((state, row) => (state === 'gone' ? [] : rowIn(state, row, more(row)))),
    { mode: 'judge', rules: RULES, ...settings },
  );

function passesBounds({ run: { setup }, rows }, bounds) {
  const scored = { setup, samples: rows.map((row) => row.sample), rows: rows.map(({ cells }) => briefsOf(cells)) };
  return parseGates(bounds, setup).map(
    (gate) => checkGate(gate, accountsOf(scored), mayBeIdle(scored).has(gate.metric)).passed,
  );
}

const passesBaseline = (old, current, flags = {}) =>
  judgeAgainst(old, current, flags).gates.every(({ passed }) => passed);
const many = (...parts) => parts.flatMap(([amount, state]) => Array(amount).fill(state));

describe('any release', () => {
  const sound = fc.constantFrom('good', 'good', 'good', 'fair', 'invented', 'refusal');
  const layout = fc.record({
    metrics: fc.constantFrom(['grounded'], ['token_f1'], ['personal_data'], ['grounded', 'token_f1']),
    more: fc
      .constantFrom(0, 1, 3, 100)
      .map((turns) => (row) => (turns ? { conversation: `c${Math.floor(row / turns)}` } : {})),
  });
  const row = fc.record({
    was: sound,
    is: fc.option(fc.constantFrom(...Object.keys(STATES)), { freq: 2, nil: undefined }),
    breaks: fc.constantFrom(...BREAKS, 'refusal', 'invented', 'gone', ...Array(12).fill(undefined)),
  });
  /** A refusal mends an invention, and an invention at least answers. Either breaks only a good answer. */
  const broken = (state, breaks) =>
    breaks && (BREAKS.includes(breaks) || breaks === 'gone' || ['good', 'fair'].includes(state)) ? breaks : state;

  it('that fails a gate still fails when any of its rows break', () =>
    fc.assert(
      fc.asyncProperty(fc.array(row, { minLength: 2, maxLength: 14, size: 'max' }), layout, async (rows, settings) => {
        const states = rows.map(({ was, is = was }) => is);
        const worse = states.map((state, index) => broken(state, index ? rows[index].breaks : undefined));
        const [old, before, after] = await Promise.all(
          [rows.map(({ was }) => was), states, worse].map((some) => runOf(some, settings)),
        );
        for (const strict of [false, true])
          expect(passesBaseline(old, after, { strict }) && !passesBaseline(old, before, { strict })).toBe(false);
        // Only a baseline can miss a row, and word overlap may well prefer an invention to a loose truth.
        const [metric] = settings.metrics;
        if (worse.includes('gone') || (metric === 'token_f1' && worse.includes('invented'))) return;
        const bounds = {
          min: [0.3, 0.6, 0.8, 0.9].map((bound) => `${metric}=${bound}`),
          'max-flagged': [metric, 'rule_plain'].flatMap((id) => ['0', '2', '30%'].map((bound) => `${id}=${bound}`)),
        };
        const passed = passesBounds(before, bounds);
        expect(passesBounds(after, bounds).filter((passes, gate) => passes && !passed[gate])).toEqual([]);
      }),
      { numRuns: 150 },
    ));

  it('passes against itself, and with its inventions mended or honestly refused', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(sound, { maxLength: 12 }),
        fc.constantFrom('invented', 'good', 'refusal'),
        async (some, mended) => {
          const [states, settings] = [['good', ...some], { metrics: ['grounded', 'token_f1', 'personal_data'] }];
          const current = await runOf(
            states.map((state) => (state === 'invented' ? mended : state)),
            settings,
          );
          expect(passesBaseline(await runOf(states, settings), current, { strict: true })).toBe(true);
        },
      ),
      { numRuns: 60 },
    ));
});

describe('against a baseline of 20 good rows', () => {
  const stock = { answer: 'Leider ist ein Fehler aufgetreten.' };
  it.each([
    ['19 refusals', many([19, 'refusal'], [1, 'good']), false, false],
    ['one refusal', many([1, 'refusal'], [19, 'good']), true, false],
    ['one empty answer', many([1, 'empty'], [19, 'good']), false, false],
    ['one error', many([1, 'sorry'], [19, 'good']), false, false],
    ['one stock reply to all', many([20, stock]), false, false],
    ['replies that state nothing', many([8, { answer: 'Please contact support.' }], [12, 'good']), false, false],
    ['a new row that fails', many([20, 'good'], [1, 'invented']), true, false],
    ['a new row with no answer', many([20, 'good'], [1, 'empty']), false, false],
    ['a new row that is good', many([21, 'good']), true, true],
  ])('a release with %s', async (_, states, passes, passesStrictly) => {
    for (const metrics of [['grounded'], []]) {
      const settings = { metrics, more: () => ({ reference: undefined }) };
      const [old, current] = [await runOf(many([20, 'good']), settings), await runOf(states, settings)];
      const flags = { 'allow-mismatch': true };
      expect([passesBaseline(old, current, flags), passesBaseline(old, current, { ...flags, strict: true })]).toEqual([
        passes,
        passesStrictly,
      ]);
    }
  });

  it.each([1, 3, 40])('a fall in all %i turns of one conversation fails', async (size) => {
    const settings = { metrics: [], more: () => ({ conversation: 'c' }) };
    expect(
      passesBaseline(await runOf(many([size, 'good']), settings), await runOf(many([size, 'invented']), settings)),
    ).toBe(false);
  });

  it('another model is refused, and another threshold is no regression', async () => {
    const states = many([10, 'good'], [10, 'fair']);
    const [old, current] = [await runOf(states), await runOf(states, { options: { 'grounded.threshold': 0.9 } })];
    expect(passesBaseline(old, current, { strict: true })).toBe(true);
    current.run.models = { judge: { ...old.run.models.judge, id: 'another' } };
    expect([passesBaseline(old, current), passesBaseline(old, current, { 'allow-mismatch': true })]).toEqual([
      false,
      true,
    ]);
  });

  it.each([
    ['every row drifts a little', 100, 0.02, true],
    ['every row falls by a tenth', 100, 0.1, false],
    ['a few of many rows turn bad', 5, 0.55, false],
  ])('where %s', async (_, moved, fall, passes) => {
    const [old, current] = [await runOf(many([100, 'good'])), await runOf(many([100, 'good']))];
    for (const { cells } of current.rows.slice(0, moved)) {
      const value = cells.grounded.score.value - fall;
      cells.grounded.score = { ...cells.grounded.score, value, pass: value >= 0.5 };
    }
    expect(passesBaseline(old, current)).toBe(passes);
  });

  it('a judge that answers differently under the same name is refused', async () => {
    const [old, current] = [await runOf(many([3, 'good'])), await runOf(many([3, 'good']))];
    const judged = (run, answers) =>
      (run.models = { judge: { ...run.models.judge, fingerprint: { files: '', answers } } });
    judged(old.run, [0.9, 0.1]);
    judged(current.run, [0.4, 0.6]);
    expect(judgeAgainst(old, current, {}).gates.at(-1)).toMatchObject({
      passed: false,
      details: [expect.stringContaining('answers differently')],
    });
  });

  it('a run with no score fails even against itself', async () => {
    const run = await runOf(many([3, 'unreached']));
    expect(passesBaseline(run, run, { 'allow-mismatch': true })).toBe(false);
  });
});

it.each([
  ['1 row of 100 has a reference', many([1, 'good'], [99, { reference: undefined }]), { min: ['token_f1=0.5'] }, false],
  [
    'that is expected',
    many([1, 'good'], [99, { reference: undefined }]),
    { min: ['token_f1=0.5'], 'min-coverage': '1%' },
    true,
  ],
  ['a few lack one', many([8, 'good'], [2, { reference: undefined }]), { min: ['token_f1=1'] }, true],
  [
    'a row lost its passages',
    many([9, 'good'], [1, { contexts: undefined }]),
    { 'max-flagged': ['grounded=0'] },
    false,
  ],
  ['a few decline', many([8, 'good'], [2, 'refusal']), { 'max-flagged': ['grounded=0'], min: ['grounded=0.85'] }, true],
  ['many decline', many([6, 'good'], [4, 'refusal']), { min: ['grounded=0.85'] }, false],
  ['all decline', many([5, 'refusal']), { 'max-flagged': ['rule_plain=0'] }, false],
  [
    'all decline as their references do',
    many([5, { answer: 'I don’t know.', reference: ['The documents do not say.'] }]),
    { 'max-flagged': ['rule_plain=0'] },
    true,
  ],
  [
    'a chat has small talk',
    many([1, 'good'], [3, { conversation: 'c', question: 'Thanks!', answer: 'You’re welcome!', reference: undefined }]),
    { min: ['grounded=1'] },
    true,
  ],
  [
    'a turn is only a call',
    many([1, 'good'], [1, { answer: undefined, tool_calls: [{ name: 'find' }] }]),
    { 'max-flagged': ['rule_plain=0'] },
    true,
  ],
])('a bound, where %s', async (_, states, bounds, passes) => {
  expect(passesBounds(await runOf(states, { metrics: ['grounded', 'token_f1'] }), bounds).every(Boolean)).toBe(passes);
});

describe('with rules alone, and no reference', () => {
  const settings = { metrics: [], more: () => ({ reference: undefined, contexts: undefined }) };
  const PLACES = 'pool gym bakery clinic garage school bank mill dairy forge'.split(' ');
  const asked = (answerOf) =>
    PLACES.map((place, row) => ({ question: `When does the ${place} open?`, answer: answerOf(place, row) }));
  const opens = (place) => `The ${place} opens at nine.`;
  const passes = async (after, before = opens) =>
    passesBaseline(await runOf(asked(before), settings), await runOf(asked(after), settings));

  it.each([
    ['<!DOCTYPE html><html><head><title>503 Dienst nicht verfügbar</title></head><body>nginx</body></html>', false],
    ['504 Gateway Timeout', false],
    ['{"error": {"message": "The quota is used up.", "code": 429}}', false],
    ['Traceback (most recent call last):\n  File "app.py", line 3, in run\nKeyError: 0', false],
    ['TypeError: x is not a function\n    at run (app.js:3:1)', false],
    ['Error: connect ECONNREFUSED 127.0.0.1:8000', false],
    ['[object Object]', false],
    ['undefined', false],
    ['<p>&nbsp;</p>', false],
    ['...', false],
    ['Error 502 on the booking page means that it is busy. The pool opens at nine.', true],
    ['HTTP 404 is what the old page gives. The pool opens at nine.', true],
    ['{"answer": "The pool opens at nine.", "error": null}', true],
    ['{"message": "The pool opens at nine.", "errors": []}', true],
    ['<html><head><title>Hours</title></head><body>The pool opens at nine.</body></html>', true],
    ['Exception: the pool opens at ten on Sundays.', true],
    ['<p>The pool opens at nine.</p>', true],
  ])('one reply of %j passes: %s', async (reply, isSound) => {
    expect(await passes((place, row) => (row ? opens(place) : reply))).toBe(isSound);
  });

  it('a release that repeats each question fails', async () => {
    expect(await passes((place) => `When does the ${place} open?`)).toBe(false);
  });

  it('a stock reply fails though each has its own number', async () => {
    expect(await passes((_, row) => `Thanks for writing! Your ticket number is T-${4100 + row}.`)).toBe(false);
  });

  it.each([
    ['Es ist ein Fehler aufgetreten. Bitte versuchen Sie es später erneut.', false],
    ['Service momentanément indisponible', false],
    ['服务器繁忙，请稍后再试。', false],
    ['Произошла ошибка, повторите попытку позже.', false],
    ['It opens at nine.', true],
    ['Which branch do you mean?', true],
  ])('three of ten questions that newly get %j pass: %s', async (reply, isSound) => {
    expect(await passes((place, row) => (row < 3 ? reply : opens(place)))).toBe(isSound);
  });

  it('a terser yes passes, and so does one foreign refusal in place of several broken rules', async () => {
    const yes = (place) => `Ja, ${place} hat heute geöffnet.`;
    expect(await passes((place, row) => (row < 3 ? 'Ja, das ist richtig.' : yes(place)), yes)).toBe(true);
    const firstThree = (reply) => (place, row) => (row < 3 ? reply(place) : opens(place));
    const promise = (place) => `We guarantee that the ${place} is open.`;
    expect(
      await passes(
        firstThree(() => 'Dazu habe ich leider keine Angaben.'),
        firstThree(promise),
      ),
    ).toBe(true);
  });

  it.each([{ column: 'team' }, { when: { column: 'team', equals: 'sales' } }])(
    'a rule with %j fails without that column, whether or not the baseline had it',
    async (place) => {
      const rules = [{ id: 'plain', never: ['guarantee'], ...place }];
      const current = await runOf(asked(opens), { ...settings, rules });
      const old = await runOf(asked(opens), { metrics: [], rules, more: () => ({ extra: { team: 'sales' } }) });
      for (const baseline of [old, current])
        expect(judgeAgainst(baseline, current, { 'allow-mismatch': true }).gates[0]).toMatchObject({
          metric: 'rule_plain',
          passed: false,
        });
    },
  );

  it('answers that differ only by a figure pass', async () => {
    const terse = (_, row) => `It has been open all day since ${1990 + row}.`;
    expect(await passes(terse, (place, row) => `The ${place} has been open all day since ${1990 + row}.`)).toBe(true);
    expect(await passes(terse, (_, row) => `It has been open all day since ${1890 + row}.`)).toBe(true);
  });
});
