// Two versions of an assistant, question by question.
import { describe, expect, it } from 'vitest';
import { decisionOn } from '../../../src/analysis/versions/decision';
import { editsBetween } from '../../../src/analysis/versions/edits';
import { movesBetween } from '../../../src/analysis/versions/moves';
import { setupOf } from '../../../src/cli/run/settings';
import { range } from '../../../src/core/lists';
import { repeated } from '../../../src/core/repeats';
import { sample, scored } from '../../support/scoring';

const setup = setupOf({ metrics: ['grounded'] });
const REPLIES = {
  g: ['Bay 4 opens at nine.', scored(0.9)],
  b: ['Bay 4 opens at noon.', scored(0.1)],
  r: ['I do not know.', { status: 'skipped', reason: 'declined' }],
  u: ['Bay 4 opens at nine.', { status: 'skipped', reason: 'missing_field' }],
  n: [undefined, { status: 'skipped', reason: 'missing_field' }],
};

/** A letter for each row: good, bad, refusal, unchecked or no answer. */
function run(letters, tries = 1) {
  const questions = range(letters.length / tries).map((row) => sample({ id: `q${row}`, question: `When is ${row}?` }));
  const asked = tries > 1 ? repeated(questions, tries) : questions;
  return {
    run: { setup: { ...setup, hasAnswers: true }, models: {} },
    previews: asked.map((one, row) => ({ ...one, answer: REPLIES[letters[row]][0] })),
    rows: [...letters].map((letter) => ({ grounded: REPLIES[letter][1] })),
  };
}
const decide = (before, after) => decisionOn(movesBetween(run(before), run(after)), String);

describe('a question', () => {
  it.each([
    ['g', 'b', 'broken'],
    ['g', 'r', 'broken'],
    ['r', 'b', 'broken'],
    ['g', 'n', 'broken'],
    ['b', 'g', 'fixed'],
    ['b', 'r', 'fixed'],
    ['b', 'n', 'unchanged'],
    ['b', 'u', 'unchecked'],
    ['ggggg', 'bbbbb', 'broken'],
    ['ggggg', 'bgbbb', 'broken'],
    ['ggggg', 'gbggb', 'unsteady'],
    ['gbgbg', 'bbgbg', 'unsteady'],
    ['bbbbg', 'ggggg', 'fixed'],
    ['g', 'gbg', 'unsteady'],
  ])('that goes from %s to %s is %s', (before, after, kind) => {
    expect(movesBetween(run(before, before.length), run(after, after.length)).moves).toMatchObject([{ kind }]);
  });

  it('says where its reference or a passage changed, and tells that from another search', () => {
    const passage = (days) => `Refunds reach your card within ${days} working days of the request.`;
    const before = sample({ reference: ['10 days'], contexts: [passage(10), 'Dogs travel free.'] });
    expect(editsBetween(before, { ...before, contexts: before.contexts.toReversed() })).toEqual([]);
    expect(
      editsBetween(before, sample({ reference: ['5 days'], contexts: [passage(5), 'Cats go in a box.'] })),
    ).toEqual([
      { of: 'reference', before: '10 days', after: '5 days' },
      { of: 'passage', before: passage(10), after: passage(5) },
      { of: 'search' },
    ]);
  });
});

describe('the decision', () => {
  it('counts the questions, and lists the broken ones first', () => {
    const [before, after] = ['b'.repeat(9) + 'g'.repeat(16), `${'g'.repeat(24)}b`];
    expect(decide(before, after)).toMatchObject({
      reason: '9 fixed, 1 broken, 15 unchanged',
      stance: 'Ship it, if you can accept the answer that got worse.',
    });
    expect(movesBetween(run(before), run(after)).moves[0]).toMatchObject({ kind: 'broken', after: { shown: 24 } });
    expect(decide(after, before).stance).toMatch(/^Do not ship/);
  });

  it.each([
    ['bgg', 'ggg', /too few rows/],
    ['g'.repeat(40), 'g'.repeat(40), /^It can ship/],
    ['g'.repeat(40), `b${'g'.repeat(39)}`, /^Not before/],
    ['b'.repeat(20), `${'u'.repeat(14)}gggggg`, /^Not known/],
    ['bbbbbbgggg', 'rrrrrrgggg', /^Ship it\./],
  ])('from %s to %s is %s', (before, after, stance) => expect(decide(before, after).stance).toMatch(stance));
});

it('tries keep each conversation whole, and are not repeated again', () => {
  const turns = ['a', 'b'].map((id) => sample({ id, conversation: 'c' }));
  const twice = repeated(turns, 2);
  expect(twice.map(({ id, conversation }) => `${conversation} ${id}`)).toEqual(['c a', 'c b', 'c#2 a#2', 'c#2 b#2']);
  expect(repeated(twice, 2)).toEqual(twice);
});
