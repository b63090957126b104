// The checks of a rule that need no model. The libraries that they use are loaded only when a run has rules.
import { detectAll, supportedLanguages, toISO2 } from 'tinyld';
import { detect as secondGuess } from 'tinyld/light';
import { InputError, messageOf } from '../../core/errors';
import type { Span } from '../../core/evidence';
import { unique } from '../../core/lists';
import type { Rule } from '../../core/rules';
import { foundInAny, readingsOf } from '../../text/safety/readings';
import { placesOf } from '../../text/wording/phrases';
import { words } from '../../text/wording/words';
import { checkSchema, jsonFault } from './json-schema';
import { asMeant, compiled, matchesOf } from './patterns';

export interface Breach {
  text: string;
  at?: Span[];
}

const LINK =
  /(?:\bhttps?:\/\/|\bwww\.|(?<=\]\()\/\/)[^\s<>"'`()[\]*|—–\p{sc=Han}\u3000-\u30ff\uff00-\uffef]{1,2000}/giu;
const LANGUAGES = supportedLanguages.map(toISO2);
/** Fewer letters do not tell a language. Another language must fit this many times better. */
const [FEWEST_LETTERS, MARGIN] = [20, 2];
/** Names and terse phrases mislead a detector, so in a shorter text two must agree. */
const SURE_LENGTH = 150;

const hostOf = (link: string): string => {
  const address = /^https?:/i.test(link) ? link : `https://${link.replace(/^\/\/|^\*\./, '')}`;
  return URL.canParse(address) ? new URL(address).hostname.replace(/^www\./, '') : link;
};

function foreignLinks(hosts: string[], source: string): Breach[] {
  const allowed = hosts.map(hostOf);
  const foreign = readingsOf(source).flatMap(({ text, written }) =>
    [...text.matchAll(LINK)].flatMap(({ 0: found, index: start }) => {
      const link = found.replace(/[.,;:!?。_~]+$/, '');
      const host = hostOf(link);
      const isAllowed = allowed.some((one) => host === one || host.endsWith(`.${one}`));
      return isAllowed ? [] : [{ host, span: written({ start, end: start + link.length }) }];
    }),
  );
  return [...new Map(foreign.map((link) => [link.span.start, link])).values()].map(({ host, span }) => ({
    text: `It links to ${host}, which is not allowed.`,
    at: [span],
  }));
}

function codeOf(language: string): string | undefined {
  const names = new Intl.DisplayNames('en', { type: 'language' });
  const wanted = language.toLowerCase();
  return LANGUAGES.find((code) => code === wanted.split(/[-_]/)[0] || names.of(code)?.toLowerCase() === wanted);
}

function otherLanguage(language: string, text: string): Breach[] {
  const prose = text.replace(LINK, '').slice(0, 2000);
  if (prose.replace(/\P{L}/gu, '').length < FEWEST_LETTERS && !/[^\P{L}\p{sc=Latin}]{2}/u.test(prose)) return [];
  const guesses = detectAll(prose);
  const [likeliest] = guesses;
  if (prose.length < SURE_LENGTH && likeliest?.lang !== secondGuess(prose) && /[a-z]{3}/i.test(prose)) return [];
  const own = guesses.find(({ lang }) => lang === codeOf(language))?.accuracy ?? 0;
  return likeliest && likeliest.accuracy > MARGIN * own
    ? [{ text: `It reads as ${likeliest.lang}, and should be in ${language}.` }]
    : [];
}

function outside(amount: number, least: number | undefined, most: number | undefined, said: string): Breach[] {
  if (most !== undefined && amount > most) return [{ text: `${said}, and the most is ${most}.` }];
  return least !== undefined && amount < least ? [{ text: `${said}, and the least is ${least}.` }] : [];
}

/** A cell's number, with a decimal comma or thousands marked, and perhaps a currency. */
function amountIn(text: string): number {
  const bare = text.replace(/[\s\p{Sc}%]/gu, '');
  return Number(
    /^-?[1-9]\d{0,2}(?:,\d{3})+(?:\.\d+)?$/.test(bare) ? bare.replaceAll(',', '') : bare.replace(',', '.') || NaN,
  );
}

const placesIn = (text: string, phrase: string): Span[] => foundInAny(text, (reading) => placesOf(phrase, reading));
const matchesIn = (text: string, pattern: string): Span[] => foundInAny(text, (reading) => matchesOf(pattern, reading));

/** Such a pattern says how the text is written, markup and line breaks included. */
const isOfWholeText = (pattern: string): boolean => /^(?:\(\?\w+\))?\^[^]*\$$/.test(pattern);

/** `final` is the text without any reasoning. Only that can be JSON, be in one language, or match from end to end. */
export function breachesOf(rule: Rule, text: string, final = text): Breach[] {
  const {
    never = [],
    must = [],
    must_any: anyOf,
    pattern,
    never_pattern: banned,
    json,
    language,
    link_hosts: hosts,
  } = rule;
  const says = (phrase: string): boolean => placesIn(text, phrase).length > 0;
  const matches = (one: string): boolean =>
    unique([text, final]).some((part) => (isOfWholeText(one) ? matchesOf(one, part) : matchesIn(part, one)).length);
  const [hasBounds, amount] = [(rule.min ?? rule.max) !== undefined, amountIn(final.slice(0, 100))];
  const misfit = json && jsonFault(json, final);
  const wordCount = (rule.min_words ?? rule.max_words) === undefined ? 0 : words(text.replace(LINK, 'link')).length;
  const length = (rule.min_length ?? rule.max_length) === undefined ? 0 : Array.from(text).length;
  return [
    ...never.filter(says).map((phrase) => ({ text: `It says “${phrase}”.`, at: placesIn(text, phrase) })),
    ...must.filter((phrase) => !says(phrase)).map((phrase) => ({ text: `It does not say “${phrase}”.` })),
    ...(anyOf && !anyOf.some(says) ? [{ text: `It says none of “${anyOf.join('”, “')}”.` }] : []),
    ...(pattern && !matches(pattern) ? [{ text: `Nothing in it matches /${asMeant(pattern)}/.` }] : []),
    ...(banned && matches(banned) ? [{ text: `It matches /${asMeant(banned)}/.`, at: matchesIn(text, banned) }] : []),
    ...outside(wordCount, rule.min_words, rule.max_words, `It has ${wordCount} words`),
    ...outside(length, rule.min_length, rule.max_length, `It has ${length} characters`),
    ...(hasBounds && Number.isNaN(amount) ? [{ text: 'It is not a number.' }] : []),
    ...outside(amount, rule.min, rule.max, `It is ${amount}`),
    ...(misfit ? [{ text: misfit }] : []),
    ...(language ? otherLanguage(language, final) : []),
    ...(hosts ? foreignLinks(hosts, text) : []),
  ];
}

export function meetsCondition({ equals, contains, pattern }: NonNullable<Rule['when']>, text: string): boolean {
  const plain = (value: unknown): string => String(value).trim().toLowerCase();
  if (equals !== undefined && plain(equals) !== plain(text)) return false;
  if (contains && !contains.some((phrase) => placesIn(text, phrase).length)) return false;
  return pattern ? matchesIn(text, pattern).length > 0 : text !== '' || equals === '';
}

/** Refuses a rule whose pattern, schema or language cannot be used. */
export function checkRule({ id, pattern, never_pattern: banned, when, json, language }: Rule): void {
  try {
    for (const one of [pattern, banned, when?.pattern]) if (one) compiled(one);
    checkSchema(json);
    if (language && !codeOf(language)) throw new InputError(`its language must be one of: ${LANGUAGES.join(', ')}.`);
  } catch (error) {
    throw new InputError(`The rule "${id}": ${messageOf(error)}`);
  }
}
