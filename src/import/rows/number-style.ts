// "1,250" is one and a quarter or over a thousand. A cell cannot tell which, but its column can.
import type { Sample } from '../../core/sample';

type Mark = ',' | '.';

/** Signs and currency, the digits with their marks, then a per cent sign or a currency. */
const FIGURE = /^([-+\s\p{Sc}]*)(\d(?:[\d.,'’ ]*\d)?)([\s%\p{Sc}]*)$/u;
const FITS: Record<Mark, RegExp> = {
  '.': /^(?:\d+|[1-9]\d{0,2}(?:[,'’ ]\d{3})+|[1-9]\d?(?:,\d\d)+,\d{3})(?:\.\d+)?$/,
  ',': /^(?:\d+|[1-9]\d{0,2}(?:[.'’ ]\d{3})+)(?:,\d+)?$/,
};
const MARKS: Mark[] = ['.', ','];
/** A column of figures may hold a few cells such as "n/a". */
const MOST_OTHER_CELLS = 0.2;

interface Figure {
  sample: Sample;
  parts: [before: string, digits: string, after: string];
  /** The decimal marks under which it is a number. */
  marks: Mark[];
}

function figuresUnder(samples: readonly Sample[], column: string): Figure[] {
  const figures: Figure[] = [];
  let others = 0;
  for (const sample of samples) {
    const cell = sample.extra[column];
    if (typeof cell !== 'string') continue;
    const [, before = '', digits = '', after = ''] = (cell.length < 40 && FIGURE.exec(cell.normalize('NFKC'))) || [];
    const marks = MARKS.filter((mark) => FITS[mark].test(digits));
    if (marks.length) figures.push({ sample, parts: [before, digits, after], marks });
    else if (++others > Math.max(20, MOST_OTHER_CELLS * figures.length)) return [];
  }
  return others > Math.max(1, MOST_OTHER_CELLS * figures.length) ? [] : figures;
}

/** Above 0 where more cells can only have a decimal comma than can only have a point. */
const leaning = (figures: Figure[]): number =>
  figures.reduce((total, { marks: [only, other] }) => (other ? total : total + (only === ',' ? 1 : -1)), 0);

/** Writes the figures of each column that has decimal commas with a point, so that rules and slices read them alike. Gives notes. */
export function settleNumberStyles(samples: readonly Sample[], columns: readonly string[]): string[] {
  const hasComma = (cell: unknown): boolean => typeof cell === 'string' && cell.length < 40 && /\d[,，]\d/.test(cell);
  if (!samples.some(({ extra }) => columns.some((name) => hasComma(extra[name])))) return [];
  const all = columns.map((name) => ({ name, figures: figuresUnder(samples, name) }));
  const ofFile = leaning(all.flatMap(({ figures }) => figures));
  return all.flatMap(({ name, figures }) => {
    const doubtful = figures.find(({ marks, parts }) => marks.length > 1 && /[.,]/.test(parts[1]))?.parts[1];
    const style = leaning(figures) || (doubtful ? ofFile : 0);
    if (style <= 0)
      return !style && doubtful?.includes(',')
        ? [
            `Under "${name}", no cell shows what the comma in ${doubtful} means. It was taken to mark thousands; if it is a decimal mark, write it as a point.`,
          ]
        : [];
    for (const { sample, parts, marks } of figures) {
      const [before, digits, after] = parts;
      const plain = marks.includes(',')
        ? digits.replace(/[^\d,]/g, '').replace(',', '.')
        : digits.replace(/[^\d.]/g, '');
      sample.extra[name] = before + plain + after;
    }
    return [`Under "${name}", the comma is the decimal mark. Its figures are written with a point.`];
  });
}
