import fc from 'fast-check';
import { expect, it } from 'vitest';
import { InputError } from '../../../src/core/errors';
import { listOf } from '../../../src/import/rows/cell-values';
import { parseLiteral } from '../../../src/import/rows/python-literal';
import { repr } from '../../support/python';

it.each([
  [String.raw`['a, b', "it's", 'line\nbreak', 'nb\xa0sp']`, ['a, b', "it's", 'line\nbreak', 'nb\xa0sp']],
  [`['a', None, nan]`, ['a']],
  ['[]', []],
  [`('a',)`, ['a']],
  [`[{'id': 1, 'text': 'a'}, {'page_content': 'b'}]`, ['a', 'b']],
  [`['Fee is 5'\n "It's monthly"]`, ['Fee is 5', "It's monthly"]],
  [`[np.str_('a'), np.str_('b')]`, ['a', 'b']],
  ['[1] Smith et al. found it.', ['[1] Smith et al. found it.']],
  [`[__import__('os')]`, [`[__import__('os')]`]],
])('reads %s', (cell, texts) => {
  expect(listOf(cell).texts).toEqual(texts);
});

it('round-trips Python’s quoting, with commas or without', () => {
  const text = fc.oneof(fc.string({ unit: 'binary' }), fc.string({ unit: fc.constantFrom(...`'"\\nxu, []\n`) }));
  fc.assert(
    fc.property(fc.array(text), fc.constantFrom(', ', ' ', '\n '), (items, between) => {
      expect(parseLiteral(`[${items.map(repr).join(between)}]`)).toEqual(items);
    }),
  );
});

it('on any text gives texts or its own error', () => {
  const unit = fc.constantFrom(...`[]{}()'",:\\ a1=`, 'np.str_(', 'array(', 'dtype=', 'None', '...', '\\U', '\\x');
  fc.assert(
    fc.property(fc.constantFrom('[', "['", '[{', 'array('), fc.string({ unit, maxLength: 40 }), (opening, rest) => {
      let outcome;
      try {
        outcome = listOf(opening + rest).texts.every((text) => typeof text === 'string');
      } catch (error) {
        outcome = error instanceof InputError;
      }
      expect(outcome).toBe(true);
    }),
    { numRuns: 5000 },
  );
});
