import type { Found } from './value';

type Groups = Record<string, string | undefined>;
export type Meaning = Omit<Found, 'start' | 'end'>;

/** One way of writing a value; `read` returns nothing when the match turns out to be something else. */
export interface Form {
  pattern: RegExp;
  read: (groups: Groups) => Meaning | undefined;
}

export const form = (source: string, read: Form['read']): Form => ({ pattern: new RegExp(source, 'g'), read });

/** Tries each form in turn, blanking what it takes so that no later one reads the same digits. */
export function take(text: string, forms: readonly Form[]): { found: Found[]; rest: string } {
  const found: Found[] = [];
  let rest = text;
  for (const { pattern, read } of forms)
    rest = rest.replace(pattern, (written: string, ...details: unknown[]) => {
      const meaning = read(details.at(-1) as Groups);
      if (!meaning) return written;
      const start = details.at(-3) as number;
      found.push({ ...meaning, start, end: start + written.length });
      return '\0'.repeat(written.length);
    });
  return { found, rest };
}
