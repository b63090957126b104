import { expect, it } from 'vitest';
import { verdictFrom } from '../../../src/models/judge/odds';

it('gives the labels’ shares of what they hold together', () => {
  expect(verdictFrom([0.6, 0.2], ['Yes', 'No'])).toEqual([0.75, 0.25]);
});

it.each([Infinity, NaN])('gives no verdict when one label’s probability is %s', (mass) => {
  expect(() => verdictFrom([mass, 0.1], ['Yes', 'No'])).toThrow('no usable probabilities');
});
