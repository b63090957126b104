// Which language a text is in. One English row that is taken for foreign would ask for a large download, so that takes evidence.
import { detect } from 'tinyld/light';
import { best } from '../../core/lists';

const SAMPLE_LENGTH = 400;
/** So many words in lower case with no English one among them are prose in some other language, and no list of names. */
const PROSE_WORDS = 14;
const OTHER_SCRIPT_SHARE = 0.2;

/** Common words of each language that are not also words, units or abbreviations in English. */
const COMMON_WORDS = Object.entries({
  en: 'the and you your with are what does how this that is of to for it can not who which when where from have has be by on at was will my',
  es: 'el los las del una que por para es está son puedo puede pero más cuánto cuál qué cómo sí su sus mi hay tiene días se lo al en y un',
  fr: 'le les des du une est sont pour dans pas vous votre je que qui avec sur au aux oui ne et en un il peut mon ce quel quelle combien jours',
  de: 'der das den dem ein eine einen ist sind und nicht für mit von sie ihr ich wie wann kann auf zu im es um ja nein bei oder wird gibt',
  pt: 'os das uma que para não são você seu sua com é posso pode qual quanto sim em dias tem mais ao foi um meu',
  it: 'il gli della delle una che sono è posso può quanto quale sì di nel alla giorni più anche suo tuo mio un',
  nl: 'het een zijn niet voor je uw ik hoe wat kan op bij en ja nee wordt dagen dat mijn naar ook',
  sv: 'och är att det för inte på med ett jag kan vad hur av din som',
  pl: 'się nie jest że czy jak na za dla oraz ile tak przez można',
  tr: 've bir için ile bu değil evet hayır nasıl kaç olarak gün',
  id: 'yang untuk dengan tidak adalah anda saya bisa dari ini itu berapa apakah hari dapat',
  vi: 'của và là có không được cho các những bạn tôi trong với ngày',
}).map(([language, common]) => ({ language, common: new Set(common.split(' ')) }));

/** Japanese comes before Chinese, whose characters it uses too. */
const SCRIPTS = Object.entries({ ja: /[\p{sc=Hiragana}\p{sc=Katakana}]/u, ko: /\p{sc=Hangul}/u, zh: /\p{sc=Han}/u });

const countOf = (pattern: RegExp, text: string): number => text.match(pattern)?.length ?? 0;

function byWords(sample: string): string {
  // A capital inside a sentence most often marks a name, which tells nothing of the language around it.
  const found = sample.match(/(?<=^|[.!?¿¡] ?)\p{Lu}\p{Ll}+|(?<=^|[\s(¿¡*])\p{Ll}+(?=[\s.,;:!?)*'’]|$)/gu) ?? [];
  const lower = found.map((word) => word.toLowerCase());
  const [english, ...others] = COMMON_WORDS.map(({ language, common }) => ({
    language,
    signs: new Set(lower.filter((word) => common.has(word))).size,
  }));
  const { language, signs } = best(others, (one) => one.signs);
  const accented = new Set(found.filter((word) => /^\p{Ll}/u.test(word) && /[^a-z]/.test(word))).size;
  const against = english?.signs ?? 0;
  if (signs + accented >= 2 && signs + accented > against) return signs >= 2 || signs >= accented ? language : 'und';
  const isOtherProse = !against && new Set(lower).size >= PROSE_WORDS && !/[\n|;:{]/.test(sample);
  return isOtherProse && !['en', ''].includes(detect(sample)) ? 'und' : 'en';
}

/** A code such as "de"; "und" for a language that cannot be named, and "en" where nothing speaks for another. */
export function languageOf(text: string): string {
  const sample = text.trim().slice(0, SAMPLE_LENGTH);
  const otherLetters = countOf(/[^\P{L}\p{sc=Latin}]/gu, sample);
  if (otherLetters < 2 || otherLetters <= OTHER_SCRIPT_SHARE * countOf(/\p{L}/gu, sample)) return byWords(sample);
  return SCRIPTS.find(([, script]) => script.test(sample))?.[0] ?? (detect(sample) || 'und').replace('en', 'und');
}

interface Row {
  question?: string;
  answer?: string;
  contexts?: string[];
}

/** How many of a row's passages are looked at. */
const PASSAGES = 3;

/** The language of a row's question and answer, or of a passage where only that is not in English. */
export function languageOfRow({ question = '', answer = '', contexts = [] }: Row): string {
  const texts = [`${question.slice(0, SAMPLE_LENGTH / 2)} ${answer}`, ...contexts.slice(0, PASSAGES)];
  return texts.map(languageOf).find((language) => language !== 'en') ?? 'en';
}

export const isForeignRow = (row: Row): boolean => languageOfRow(row) !== 'en';
