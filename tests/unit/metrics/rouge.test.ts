import fc from 'fast-check';
import { expect, it } from 'vitest';
import { scoreOn } from '../../support/scoring';

function byTable(a, b) {
  let above = Array(b.length + 1).fill(0);
  for (const word of a) {
    const row = [0];
    b.forEach((other, column) =>
      row.push(word === other ? above[column] + 1 : Math.max(above[column + 1], row[column])),
    );
    above = row;
  }
  return above.at(-1);
}

const words = fc.array(fc.constantFrom('red', 'green', 'blue', 'grey', 'pink'), {
  minLength: 1,
  maxLength: 130,
  size: 'max',
});

it('rouge_l is what the plain table gives', () =>
  fc.assert(
    fc.asyncProperty(words, words, async (a, b) => {
      const { value } = await scoreOn({}, 'rouge_l', { answer: a.join(' '), reference: [b.join(' ')] });
      expect(value).toBeCloseTo((2 * byTable(a, b)) / (a.length + b.length), 5);
    }),
  ));

it('rouge_l refuses texts past its limit', async () => {
  const score = await scoreOn({}, 'rouge_l', { answer: 'red '.repeat(150_001), reference: ['blue '.repeat(150_001)] });
  expect(score).toMatchObject({ status: 'failed', cause: 'too_long' });
});
