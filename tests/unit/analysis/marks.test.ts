import fc from 'fast-check';
import { expect, it } from 'vitest';
import { marked } from '../../../src/analysis/marks';
import { opening } from '../../../src/text/structure/layout';

const claimAt = (place, absent = []) => ({
  kind: 'claim',
  verdict: 'not_mentioned',
  probability: 0,
  at: { field: 'answer', index: 0, ...place },
  absent,
  sources: [],
});
const textOf = (line) => line.flatMap(({ pieces }) => pieces.map(({ text }) => text)).join('');
const placeOf = (text, part) => ({ start: text.indexOf(part), end: text.indexOf(part) + part.length });

it('marks prose without changing a character of it', () => {
  const span = fc.tuple(fc.nat(30), fc.nat(9)).map(([start, length]) => ({ start, end: start + length }));
  const prose = fc.stringMatching(/^[a-z][a-z .,$%é]{0,38}[a-z]$/);
  fc.assert(
    fc.property(prose, fc.array(fc.tuple(span, fc.array(span))), (text, claims) => {
      const evidence = claims.map(([place, absent]) => claimAt(place, absent));
      expect(marked(text, 'answer', 0, evidence).map(({ line }) => textOf(line))).toEqual([text]);
    }),
  );
});

it('keeps a claim whole across emphasis, inside a list', () => {
  const text = '- It costs **$9** a day.';
  const claim = claimAt(placeOf(text, 'It costs **$9** a day.'), [placeOf(text, '$9')]);
  const pieces = [{ text: 'It costs ' }, { text: '$9', looks: ['bold'], accents: ['absent'] }, { text: ' a day.' }];
  expect(marked(text, 'answer', 0, [claim])).toMatchObject([
    { type: 'list', items: [[{ line: [{ claim, pieces }] }]] },
  ]);
});

it('marks one cell of a table', () => {
  const text = '| Plan | Price |\n|---|---|\n| Basic | $5 |';
  const [{ rows }] = marked(text, 'answer', 0, [claimAt(placeOf(text, '$5'))]);
  expect(rows.flat().flatMap((cell) => (cell[0].claim ? [textOf(cell)] : []))).toEqual(['$5']);
});

it.each([
  ['<img src=x onerror=go()>', '<img src=x onerror=go()>'],
  ['![a chart](https://x.test/c.png)', '[image: a chart]'],
  ['[here](https://x.test)', 'here (https://x.test)'],
  ['{"a_b": "*c*"}', '{"a_b": "*c*"}'],
])('draws %j as the text %j', (text, shown) => {
  expect(marked(text).map(({ line }) => textOf(line))).toEqual([shown]);
});

it('sets reasoning apart, and leaves it out of a table’s line', () => {
  const text = '<think>Hm.</think>\n\n**Ten**:\n- a\n- b';
  expect(marked(text).map(({ type }) => type)).toEqual(['reasoning', 'paragraph', 'list']);
  expect(opening(text)).toBe('Ten: a · b');
});
