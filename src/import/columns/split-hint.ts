import { share } from '../../core/lists';
import type { ReadRow } from '../rows/samples';

/** Says that passages or ids may have been joined into one text. They stay whole unless the user splits them. */
export interface SplitHint {
  message: string;
  /** The choice that settles it. */
  choice: 'separator' | 'idSeparator';
  separator: string;
  /** The separator in words. */
  at: string;
}

const SAMPLE_ROWS = 200;
const JOINS = [
  { separator: '\n---\n', at: 'lines of dashes', pattern: /\n---\n/ },
  { separator: '||', at: '“||”', pattern: /^[^|]+(?:\|\|[^|]+)+$/ },
  { separator: '###', at: '“###”', pattern: /[^#\s] ?###[^#]|\n###\n/ },
  // The bars of a Markdown table stand over a rule of dashes.
  { separator: ' | ', at: '“|”', pattern: /^(?![^]*-- ?\|)[^]* \| / },
  { separator: '\n\n', at: 'blank lines', pattern: /\n\n/ },
  { separator: '\n', at: 'numbered lines', pattern: /^\[1\].*(?:\n\[\d+\].*)+$/ },
];

export const separatorInWords = (text: string): string =>
  JOINS.find(({ separator }) => separator === text)?.at ?? (text === '\n' ? 'line breaks' : `“${text}”`);

/** `remembered` is what parted the passages in an earlier file with these columns. */
export function splitHint(rows: readonly ReadRow[], column: string, remembered = ''): SplitHint | undefined {
  const cells = rows
    .slice(0, SAMPLE_ROWS)
    .flatMap(({ onePassage, sample: { contexts } }) =>
      contexts?.length ? [onePassage ? (contexts[0] ?? '') : ''] : [],
    );
  if (remembered && cells.some((cell) => cell.includes(remembered))) {
    const at = separatorInWords(remembered);
    const message = `In a file with these columns, you split "${column}" at ${at}. Few cells of this file hold that, so each cell is one passage until you choose.`;
    return { choice: 'separator', separator: remembered, at, message };
  }
  const join = JOINS.find(({ pattern }) => share(cells, (cell) => pattern.test(cell)) >= 0.5);
  return (
    join && {
      choice: 'separator',
      separator: join.separator,
      at: join.at,
      message: `Most cells under "${column}" are one text with ${join.at}, and each is read as one passage. If they are several passages joined, split them, so that retrieval is scored passage by passage.`,
    }
  );
}

export function idSplitHint(rows: readonly ReadRow[]): SplitHint | undefined {
  const single = rows
    .slice(0, SAMPLE_ROWS)
    .flatMap(({ sample }) => [sample.context_ids, sample.reference_context_ids])
    .flatMap((ids) => (ids?.length === 1 ? ids : []));
  if (share(single, (id) => /^\S*\d\S*(?: +\S*\d\S*)+$/.test(id)) < 0.25) return undefined;
  const message = 'Some cells of ids hold spaces, and each is read as one id. If they are several ids, split them.';
  return { choice: 'idSeparator', separator: ' ', at: 'spaces', message };
}
