import { share } from '../core/lists';
import type { ReadRow } from './samples';

/** Says that the passages may have been joined into one text. They stay whole unless the user splits them. */
export interface SplitHint {
  message: string;
  separator: string;
  /** The separator in words. */
  at: string;
}

const JOINS = [
  { separator: '\n---\n', at: 'lines of dashes', pattern: /\n---\n/ },
  { separator: '\n\n', at: 'blank lines', pattern: /\n\n/ },
  { separator: '\n', at: 'numbered lines', pattern: /^\[1\].*(?:\n\[\d+\].*)+$/ },
];

export function splitHint(rows: readonly ReadRow[], column: string): SplitHint | undefined {
  const withPassages = rows.slice(0, 200).filter(({ sample }) => sample.contexts?.length);
  const join = JOINS.find(
    ({ pattern }) =>
      share(withPassages, ({ onePassage, sample }) => onePassage && pattern.test(sample.contexts?.[0] ?? '')) > 0.5,
  );
  return (
    join && {
      separator: join.separator,
      at: join.at,
      message: `Most cells under "${column}" are one text with ${join.at}, and each is read as one passage. If they are several passages joined, split them, so that retrieval is scored passage by passage.`,
    }
  );
}
