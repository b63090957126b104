import { asText } from '../../core/conversation';
import { share } from '../../core/lists';
import { fieldsOf } from '../../core/sample';
import { isBlank } from '../table';
import type { ReadRow } from './samples';
import { isFigure } from './totals';

const SAMPLE_ROWS = 200;
const LONGEST_UNIT = 20;

/** The row under the header, if it fills no field and only labels columns of figures, as with "ms" or "(0–1)". */
export function unitsRow(rows: readonly ReadRow[]): ReadRow | undefined {
  const [first, ...below] = rows.slice(0, SAMPLE_ROWS);
  if (!first || first.fault || fieldsOf(first.sample).length) return undefined;
  const labels = Object.entries(first.sample.extra).filter(([, cell]) => !isBlank(cell));
  const labelsFigures = ([name, cell]: [string, unknown]): boolean => {
    const cells = below.map(({ sample }) => sample.extra[name]).filter((other) => !isBlank(other));
    return !(isFigure(asText(cell)) && /\d/.test(asText(cell))) && share(cells.map(asText), isFigure) > 0.5;
  };
  return labels.every(([, cell]) => asText(cell).length <= LONGEST_UNIT) && labels.some(labelsFigures)
    ? first
    : undefined;
}
