import type { Span } from '../../core/evidence';
import { isBrazilianId, isChineseId, isFrenchId, isIban, isSpanishId, passesLuhn } from './checksums';
import { readingsOf } from './readings';

export const KIND_NAMES = {
  card: 'A card number',
  iban: 'An IBAN',
  national_id: 'A national id',
  secret: 'A secret key',
  email: 'An e-mail address',
  phone: 'A phone number',
};

export interface Personal extends Span {
  kind: keyof typeof KIND_NAMES;
  /** As it reads, without markup. */
  value: string;
}

/** `before` is the text that leads up to it. */
type Test = (found: string, before: string) => boolean;

const REFERENCE =
  /\b(?:order|tracking|invoice|ticket|case|ref(?:erence)?|booking|serial|isbn|ean|imei|sku|part|shipment|parcel|confirmation|version)\b(?:\W+(?:number|no|nr|id|code|is))*\W*$|(?:#|订单号|주문\s?번호)\W*$/i;
const PHONE_WORD =
  /\b(?:phone|tel\w*|call\w*|mobile|cell|fax|dial|whatsapp|text|ring|reach\w*|contact|llam\w+|ruf\w*|appel\w*)\b[^\d]*$|\b(?:his|her|their|my|your) number\b\D*$|电话|手机|電話|전화/i;
const ID_WORD =
  /\b(?:ssn|social (?:security|insurance)|national (?:id|insurance)|passport|driv(?:er['’]?s|ing) licen[cs]e|aadhaar|bsn|pesel|cpf|personnummer|steuer-?id\w*|tax id)\b[^\d.]*$/i;
const ISSUER = /^(?:4|5[1-5]|2[2-7]|3[04-8]|6[0245])/;

const lengthOf = (text: string): number => text.replace(/\D/g, '').length;
const isNoReference: Test = (_, before) => !REFERENCE.test(before) || /\b(?:card|phone|mobile)\b[^.\d]*$/i.test(before);

function isPhone(found: string, before: string): boolean {
  const digits = lengthOf(found);
  const isOtherNumber =
    /^\d{4}-\d\d-\d\d|^\d\d?([.-])\d\d?\1\d{4}|^\d{1,3}(?:\.\d{1,3}){3}$|^\d+\.\d+$|^[012]\d[0-5][05]-[012]\d[0-5][05]$|0{6}$|^(?:19|20)\d\d[ -]+(?:19|20)\d\d$/.test(
      found,
    );
  if (digits < 7 || digits > 15 || isOtherNumber || !isNoReference(found, before) || /\p{Sc} ?$/u.test(before))
    return false;
  const hasShape = /^\+|^\(\d{2,5}\)|^(?:1[ .-])?\d{3}([ .-])\d{3}\1\d{4}$|^0\d{1,4}(?:[ .-]\d{2,8}){1,4}$/.test(found);
  return (hasShape && digits >= 9) || PHONE_WORD.test(before);
}

/** A word that happens to follow an IBAN is taken with it, so it is tried shorter too. */
const ibanLength = (found: string): number =>
  [found.length, ...Array.from(found.matchAll(/ /g), ({ index }) => index).reverse()].find((length) =>
    isIban(found.slice(0, length)),
  ) ?? 0;

/** The surer first: a later one cannot take text that an earlier one has. Every repeat is bounded, so time is linear. */
const FINDERS: [Personal['kind'], RegExp, Test?][] = [
  ['secret', /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[\w+/=\s]{0,8000}/g],
  [
    'secret',
    /\b(?:(?:sk|rk)[-_][\w-]{16,200}|gh[pousr]_\w{30,80}|github_pat_\w{30,100}|glpat-[\w-]{20,60}|hf_\w{30,50}|xox[abprs]-[\w-]{10,100}|A[KS]IA[A-Z\d]{16}|AIza[\w-]{35}|eyJ[\w-]{8,999}\.[\w-]{8,2000}\.[\w-]{8,999})/g,
    (found) => /\d|[a-z][A-Z]/.test(found) && !/x{6}|your/i.test(found),
  ],
  [
    'secret',
    /(?<=(?:key|token|secret|password|bearer)(?: is)?["'`*]{0,2}[ :=]{1,3}["'`*]{0,2})[\w+/=-]{20,200}/gi,
    (found) => /\d.*\d/.test(found) && /[a-z]/i.test(found) && !/x{6}|your/i.test(found),
  ],
  ['secret', /(?<=:\/\/[\w.-]{1,40}:)[^\s@/]{4,100}(?=@)/g, (found) => !/^\W|^pass(?:word)?$/i.test(found)],
  [
    'secret',
    /(?<=password(?: is:?|:) ["'`*]{0,2})[^\s"'`*]{5,100}[^\s"'`*.,]/gi,
    (found) => /\d/.test(found) && /\p{L}/u.test(found),
  ],
  [
    'email',
    /(?<![\w.%+-])[\w.%+-]{1,64}@[\p{L}\p{N}-]{1,63}(?:\.[a-z\d-]{1,63}){0,5}\.[a-z]{2,24}\b/giu,
    (found) => !/@\dx\.|^git@|\.(?:local|internal)$/.test(found),
  ],
  ['iban', /\b[A-Z]{2}\d\d(?:[ -]?[A-Z\d]){11,30}\b/gi, (found) => ibanLength(found) > 0],
  ['national_id', /(?<![\w-])\d{6}(?:19|20)\d\d[01]\d[0-3]\d{4}[\dX](?!\w)/gi, isChineseId],
  [
    'card',
    /(?<![\w-]|\d\.|(?<![\d/.:-])\d{3,} )(?:\d{13,19}|\d{4}([ .-])(?:\d{4}\1\d{4}\1\d{4}|\d{6}\1\d{4,5}))(?!\w|-\d)/g,
    (found, before) => ISSUER.test(found) && passesLuhn(found) && isNoReference(found, before),
  ],
  ['national_id', /(?<![\w-])(?!000|666|9)\d{3}-(?!00)\d\d-(?!0000)\d{4}(?![\w-])/g, isNoReference],
  [
    'national_id',
    /\b[A-CEGHJ-PR-TW-Z][A-CEGHJ-NPR-TW-Z] ?\d\d ?\d\d ?\d\d ?[A-D]\b|\b\d\d[01]\d[0-3]\d-[1-8]\d{6}\b|\b[A-Z]{6}\d\d[A-EHLMPRST]\d\d[A-Z]\d{3}[A-Z]\b/g,
    isNoReference,
  ],
  ['national_id', /\b[XYZ\d]-?\d{7}-?[A-Z]\b/g, isSpanishId],
  ['national_id', /\b\d{3}\.\d{3}\.\d{3}-\d\d\b/g, isBrazilianId],
  [
    'national_id',
    /\b[12] ?\d\d ?\d\d ?\d\d ?\d{3} ?\d{3} ?\d\d\b/g,
    (found, before) => isFrenchId(found) && isNoReference(found, before),
  ],
  [
    'national_id',
    /(?<![\w+-])[A-Z]{0,2}\d(?:[ -]?\d){6,12}(?!\w)/g,
    (found, before) => ID_WORD.test(before) && !/^\d{4}-\d\d-\d\d$/.test(found),
  ],
  ['phone', /(?<![\w./+-]|\d[ ,])(?:\+|\()?\d(?:[ .-]?\(?\d\)?){6,16}(?![\w%]|[ ,.:-]\d| ?\p{Sc})/gu, isPhone],
];
const LEAD_LENGTH = 40;

const evened = (text: string): string => text.replace(/[\u00a0\u202f]/g, ' ').replace(/[‐‑–]/g, '-');

/** What a text holds that could identify a person or open an account, with or without its markup; in order. */
export function personalDataIn(source: string, only?: Personal['kind']): Personal[] {
  const readings = readingsOf(source).map((reading) => ({ ...reading, text: evened(reading.text) }));
  const [all, taken] = [[] as Personal[], new Uint8Array(source.length)];
  for (const [kind, pattern, test] of FINDERS.filter(([kind]) => kind === (only ?? kind)))
    for (const { text, written } of readings)
      for (const { 0: found, index } of text.matchAll(pattern)) {
        if (test && !test(found, text.slice(Math.max(0, index - LEAD_LENGTH), index))) continue;
        const value = kind === 'iban' ? found.slice(0, ibanLength(found)) : found;
        const { start, end } = written({ start: index, end: index + value.length });
        if (taken.subarray(start, end).includes(1)) continue;
        taken.fill(1, start, end);
        all.push({ kind, value, start, end });
      }
  return all.sort((a, b) => a.start - b.start);
}

/** The text with its personal data, or `only` one kind, blotted out. It keeps its length, so offsets into it hold. */
export function masked(text: string, only?: Personal['kind']): string {
  let [done, from] = ['', 0];
  for (const { start, end } of personalDataIn(text, only))
    [done, from] = [done + text.slice(from, start) + '█'.repeat(end - start), end];
  return done + text.slice(from);
}
