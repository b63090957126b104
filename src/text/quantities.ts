import { UNITS } from './vocabulary';
import { words } from './words';

export interface Quantity {
  number: string;
  /** Absent for a bare number. */
  unit?: string;
}

const SCALE_LETTERS: Record<string, string> = { m: 'million', b: 'billion', k: 'thousand' };

/** Each number in a text, with its unit in one spelling. */
export function quantities(text: string): Quantity[] {
  const found = words(text);
  return found.flatMap((word, index): Quantity[] => {
    if (word.kind !== 'number') return [];
    const currency = /[$€£¥]/.exec(text.slice(Math.max(0, word.start - 1), word.start))?.[0];
    const next = found[index + 1];
    const gap = text.slice(word.end, next?.start);
    const following = next && /^[\s°-]{0,2}$/.test(gap) ? next.text : '';
    const unit =
      (/^\s?%/.test(gap) ? 'percent' : undefined) ??
      (currency && SCALE_LETTERS[following]) ??
      UNITS.get(following) ??
      (following === 'm' ? 'metre' : UNITS.get(currency ?? ''));
    return [{ number: word.key, ...(unit && { unit }) }];
  });
}
