import fc from 'fast-check';
import { expect, it } from 'vitest';
import { stretches } from '../../src/ui/row/marks';

it('marks an answer without changing a character of it', () => {
  const span = fc.tuple(fc.nat(30), fc.nat(9)).map(([start, length]) => ({ start, end: start + length }));
  fc.assert(
    fc.property(fc.string({ maxLength: 40 }), fc.array(fc.tuple(span, fc.array(span))), (text, claims) => {
      const evidence = claims.map(([place, absent]) => ({
        kind: 'claim',
        verdict: 'not_mentioned',
        probability: 0,
        at: { field: 'answer', index: 0, ...place },
        absent,
        sources: [],
      }));
      expect(
        stretches(text, 'answer', 0, evidence)
          .flatMap(({ pieces }) => pieces.map((piece) => piece.text))
          .join(''),
      ).toBe(text);
    }),
  );
});
