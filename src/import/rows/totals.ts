// The rows that a spreadsheet's author adds under the data, to sum it up.
import { asText } from '../../core/conversation';
import { mean, sum } from '../../core/lists';
import { fieldsOf } from '../../core/sample';
import type { ReadRow } from './samples';

const SUMS_UP =
  /^(?:(?:grand|sub|overall)[ -]?)?(?:totals?|totale|totaal|totalt|sum|summe|suma|soma|somme|gesamt\p{L}*|average|avg|mean|median|moyenne|mittelwert|durchschnitt|promedio|m[eé]dia|gemiddelde|razem|toplam|jumlah|итого|всего|среднее|合计|总计|合計|总和|平均|합계|총계|평균|المجموع)(?: \p{L}+)?\W*$/iu;
/** How many rows at the end are tested by their arithmetic. */
const LAST_ROWS = 3;

const amountOf = (value: unknown): number =>
  typeof value === 'number'
    ? value
    : typeof value === 'string' && /\d/.test(value)
      ? Number(value.replace(/[\s%\p{Sc}]/gu, '').replace(',', '.'))
      : NaN;
export const isFigure = (text: string): boolean => /^[-+\d\s.,'%\p{Sc}]+$/u.test(text);

/** A row with figures, at most one label, and nothing to judge. Gives its label, which may be empty. */
function labelOfSummary({ sample, fault }: ReadRow): string | undefined {
  const { id, question, answer, extra } = sample;
  if (fault || (question && answer) || fieldsOf(sample).length > Number(Boolean(question ?? answer))) return undefined;
  const cells = Object.values(extra).map(asText);
  const texts = [id, question ?? answer ?? '', ...cells].filter((text) => text && !isFigure(text));
  const [label = '', other] = texts;
  // With no question and no answer, the word alone tells.
  const named = (question ?? answer) ? undefined : texts.find((text) => SUMS_UP.test(text));
  return named ?? (other === undefined && cells.some(isFigure) ? label : undefined);
}

function addsUp({ sample }: ReadRow, above: readonly ReadRow[]): boolean {
  return Object.entries(sample.extra).some(([name, cell]) => {
    const [total, amounts] = [
      amountOf(cell),
      above.map((row) => amountOf(row.sample.extra[name])).filter(Number.isFinite),
    ];
    return new Set(amounts).size > 1 && [sum(amounts), mean(amounts)].some((value) => Math.abs(value - total) < 0.006);
  });
}

/** Such a row is known by its label, or by its figures where it has no question. */
export function summaryRows(rows: readonly ReadRow[]): Set<ReadRow> {
  const found = new Set<ReadRow>();
  for (const [index, row] of rows.entries()) {
    const label = labelOfSummary(row);
    if (label === undefined) continue;
    const isBare = index >= rows.length - LAST_ROWS && !row.sample.question && !row.sample.answer;
    if (
      SUMS_UP.test(label) ||
      (isBare &&
        addsUp(
          row,
          rows.slice(0, index).filter((one) => !found.has(one)),
        ))
    )
      found.add(row);
  }
  return found;
}
