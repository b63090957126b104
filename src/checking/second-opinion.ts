import { at } from '../core/lists';
import type { Checker, Claim, Support } from '../core/ports';

export const UNSURE = { from: 0.2, to: 0.8 };

export const isUnsure = ({ probability }: Pick<Support, 'probability'>): boolean =>
  probability > UNSURE.from && probability < UNSURE.to;

/** Lets `second` decide the claims that `first` is unsure of. */
export function withSecondOpinion(first: Checker, second: Checker): Checker {
  async function settled(claims: Claim[], opinions: Support[], sources: string[], question?: string) {
    const unsure = claims.filter((_, index) => isUnsure(at(opinions, index)));
    const decided = unsure.length ? await second.check(unsure, sources, question) : [];
    let next = 0;
    return opinions.map((opinion) => (isUnsure(opinion) ? (decided[next++] ?? opinion) : opinion));
  }
  return {
    async mark(answer, sources, question) {
      const { claims, ...rest } = await first.mark(answer, sources, question);
      const opinions = claims.map(({ support }) => support);
      const supports = await settled(claims, opinions, sources, question);
      return { ...rest, claims: claims.map((claim, index) => ({ ...claim, support: at(supports, index) })) };
    },
    check: async (claims, sources, question) =>
      settled(claims, await first.check(claims, sources, question), sources, question),
  };
}
