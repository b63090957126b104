import type { Checker, Support } from '../core/ports';

export const UNSURE = { from: 0.2, to: 0.8 };

export const isUnsure = ({ probability }: Pick<Support, 'probability'>): boolean =>
  probability > UNSURE.from && probability < UNSURE.to;

/** Lets `second` decide the claims that `first` is unsure of. */
export function withSecondOpinion(first: Checker, second: Checker): Checker {
  return {
    async check(claims, sources, question) {
      const opinions = await first.check(claims, sources, question);
      const unsure = claims.filter((_, index) => opinions[index] && isUnsure(opinions[index]));
      const decided = unsure.length ? await second.check(unsure, sources, question) : [];
      let next = 0;
      return opinions.map((opinion) => (isUnsure(opinion) ? (decided[next++] ?? opinion) : opinion));
    },
  };
}
