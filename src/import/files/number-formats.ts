// A workbook stores 15% as 0.15 and 8:00 AM as 0.333, and the library that reads its cells does not give their formats.
import { strFromU8, unzipSync } from 'fflate';
import ssf from 'ssf';

type Attributes = Record<string, string | undefined>;

const ENTITIES: Attributes = { quot: '"', apos: "'", lt: '<', gt: '>', amp: '&' };
const NUMBER_CELL =
  /<(?:\w+:)?c( [^<>]*)(?<!\/)>\s*(?:<(?:\w+:)?f\b[^<>]*>(?:[^<]*<\/[\w:]+>)?\s*)?<(?:\w+:)?v>([^<]+)/g;

const unescaped = (text: string): string =>
  text.replace(/&(?:#(\d{1,5})|(\w+));/g, (whole, code?: string, name?: string) =>
    code ? String.fromCodePoint(Number(code)) : (ENTITIES[name ?? ''] ?? whole),
  );

const attributesIn = (tag: string): Attributes =>
  Object.fromEntries(
    Array.from(tag.matchAll(/\b(\w+)="([^"]*)"/g), ([, name = '', value = '']) => [name, unescaped(value)]),
  );

const tagsIn = (xml: string, name: string): Attributes[] =>
  Array.from(xml.matchAll(new RegExp(`<(?:\\w+:)?${name}\\b[^<>]*>`, 'g')), ([tag]) => attributesIn(tag));

export const columnNumber = (letters: string): number =>
  Array.from(letters).reduce((total, letter) => 26 * total + letter.charCodeAt(0) - 64, 0);

function part(archive: Uint8Array, path: string): string {
  const bytes = unzipSync(archive, { filter: ({ name }) => name === path })[path];
  return bytes ? strFromU8(bytes) : '';
}

/** A time of day, or a format that adds a unit or leading zeros. Rounding and dates change no meaning. */
function addsMeaning(format: string): boolean {
  if (ssf.is_date(format)) return /^[^dy]*[hs][^dy]*$/i.test(format.replace(/\[\$[^\]]*\]|"[^"]*"/g, ''));
  // A comma after the digits counts in thousands.
  return !/[0#],(?![0#])/.test(format) && /[%\p{Sc}]|"[^"]*\p{L}|^00/u.test(format);
}

/** For each cell style, its format if that adds meaning. */
function formatsIn(styles: string): (string | undefined)[] {
  const own = new Map(tagsIn(styles, 'numFmt').map(({ numFmtId, formatCode }) => [numFmtId, formatCode]));
  return tagsIn(styles.split(/\bcellXfs\b/)[1] ?? '', 'xf').map(({ numFmtId = '0' }) => {
    // The further sections write 0 as a dash and a loss in brackets, and a locale's tag is no currency.
    const format = (own.get(numFmtId) ?? ssf.get_table()[numFmtId])?.split(';')[0]?.replace(/\[\$-\w+\]/g, '');
    return format && addsMeaning(format) ? format : undefined;
  });
}

/** Puts back the digits that a format rounded away. */
function unrounded(text: string, value: number): string {
  const exact = Number(Math.abs(text.includes('%') ? 100 * value : value).toPrecision(15));
  return Number(text.replace(/[^\d.]|\.(?!\d)/g, '')) === exact
    ? text
    : text.replace(/\d[\d,]*(?:\.\d+)?/, String(exact));
}

function formatted(format: string, value: number): string | undefined {
  try {
    const text = ssf.format(format, value).trim();
    if (!ssf.is_date(format)) return unrounded(text, value);
    // A time that has a date keeps it, unless the format counts hours past a day.
    return value < 1 || format.includes('[h') ? text : undefined;
  } catch {
    // The plain number stands for a format that the library does not know.
    return undefined;
  }
}

/** What a spreadsheet shows in the cells whose format adds meaning, by row and column, from 0. */
export function shownNumbers(archive: Uint8Array, sheet: string): (string | undefined)[][] {
  const formats = formatsIn(part(archive, 'xl/styles.xml'));
  if (!formats.some(Boolean)) return [];
  const link = tagsIn(part(archive, 'xl/workbook.xml'), 'sheet').find(({ name }) => name === sheet)?.id;
  const links = tagsIn(part(archive, 'xl/_rels/workbook.xml.rels'), 'Relationship');
  const path = links.find(({ Id }) => Id === link)?.Target ?? '';
  const rows: (string | undefined)[][] = [];
  for (const [, tag = '', value] of part(archive, path.startsWith('/') ? path.slice(1) : `xl/${path}`).matchAll(
    NUMBER_CELL,
  )) {
    const { r: address = '', s: style = 0, t: type = 'n' } = attributesIn(tag);
    const [format, [, letters, row] = []] = [formats[Number(style)], /^([A-Z]+)(\d+)$/.exec(address) ?? undefined];
    if (!format || !letters || type !== 'n') continue;
    (rows[Number(row) - 1] ??= [])[columnNumber(letters) - 1] = formatted(format, Number(value));
  }
  return rows;
}
