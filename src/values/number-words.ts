import { anyOf, END, START } from './script';

const counted = (words: string, first: number, step = 1): [string, number][] =>
  words
    .split(' ')
    .flatMap((forms, index) => forms.split('/').map((form): [string, number] => [form, first + index * step]));

const CARDINALS = new Map([
  ...counted('zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen', 0),
  ...counted('sixteen seventeen eighteen nineteen', 16),
  ...counted('twenty thirty forty fifty sixty seventy eighty ninety', 20, 10),
]);
const ORDINALS = new Map([
  ...counted('first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth thirteenth', 1),
  ...counted('fourteenth fifteenth sixteenth seventeenth eighteenth nineteenth twentieth', 14),
  ['thirtieth', 30],
]);
const SCALES = new Map(Object.entries({ dozen: 12, hundred: 100, thousand: 1e3, million: 1e6, billion: 1e9 }));

/** Only the counts that prose spells out; those that are also English words are left out. */
export const OTHER_COUNTS = new Map([
  ...counted('zwei drei vier fünf sechs sieben acht neun zehn elf zwölf', 2),
  ...counted('deux trois quatre cinq six sept huit neuf dix onze douze', 2),
  ...counted('dos/dois/duas tres/três cuatro/quatro cinco seis siete/sete ocho/oito nueve/nove diez/dez', 2),
  ...counted('tre quattro cinque sei sette otto nove dieci undici dodici/doce/doze', 3),
  ...counted('twee drie vier vijf zes zeven acht negen tien', 2),
  ...counted('dwa/dwie/два/две trzy/три cztery/четыре pięć/пять sześć/шесть siedem/семь', 2),
  ...counted('vierzehn/quatorze/catorce fünfzehn/quinze/quince/quindici', 14),
  ...counted('zwanzig/vingt/veinte/vinte/venti dreißig/trente/treinta/trinta/trenta', 20, 10),
  ...counted('दो तीन चार पाँच/पांच छह सात आठ नौ दस', 2),
  ...counted('beide/beiden/ambos/ambas/entrambi/doppelte/dubbele/doble/вдвоём/вдвоем/двоих втроём/троих', 2),
  ...['round trip', 'round-trip', 'aller-retour', '往復', '往返'].map((trip): [string, number] => [trip, 2]),
  ...counted('twice/double/doubled/both/couple/pair triple/tripled', 2),
]);

const UNITS = 'one|two|three|four|five|six|seven|eight|nine';
const FIRSTS = 'first|second|third|fourth|fifth|sixth|seventh|eighth|ninth';
const SMALL = `(?:(?:twen|thir|for|fif|six|seven|eigh|nine)ty[ -](?:${UNITS})|${anyOf(CARDINALS.keys())})${END}`;
const SCALE = `(?:${anyOf(SCALES.keys())})${END}`;

export const CARDINAL = `${START}(?:(?:${SMALL}|(?:half )?a(?= ${SCALE}))(?:(?:[ -]${SCALE}){1,2}(?:(?: and)? ${SMALL})?){0,4})`;
export const ORDINAL = `${START}(?:(?:twenty|thirty)[ -](?:${FIRSTS})|${anyOf(ORDINALS.keys())})${END}`;
export const FRACTION = `${START}(?:(?:a|${UNITS})[ -](?:quarter|third|fifth|eighth|tenth)s?|(?:one[ -])?half(?! a ${SCALE}))${END}`;
export const HAN = '[一二两兩三四五六七八九十][〇零一二两三四五六七八九十百千万萬億亿]{0,12}';

const HAN_DIGITS = new Map(counted('〇/零 一 二/两/兩 三 四 五 六 七 八 九', 0));
export const HAN_SCALES = new Map([
  ...counted('十', 10),
  ...counted('百/백', 100),
  ...counted('千/천', 1e3),
  ...counted('万/萬/만', 1e4),
  ...counted('億/亿/억', 1e8),
  ...counted('兆/조', 1e12),
]);

export function englishNumber(words: string): number {
  let total = 0;
  let group = 0;
  for (const word of words.split(/[ -]/)) {
    const scale = SCALES.get(word);
    if (!scale) group += CARDINALS.get(word) ?? ORDINALS.get(word) ?? 0;
    else if (scale < 1000) group = (group || 1) * scale;
    else [total, group] = [total + (group || 1) * scale, 0];
  }
  return (total + group) / (words.startsWith('half') ? 2 : 1);
}

export function englishFraction(words: string): number {
  if (words.endsWith('half')) return 0.5;
  const [top = '', bottom = ''] = words.replace(/s$/, '').split(/[ -]/);
  return (CARDINALS.get(top) ?? 1) / (ORDINALS.get(bottom) ?? 4);
}

/** "三十五", "1万2000", "3만 5천". */
export function hanNumber(written: string): number {
  let [total, group, digits] = [0, 0, 0];
  for (const [part] of written.replaceAll(',', '').matchAll(/[\d.]+|\S/g)) {
    const scale = HAN_SCALES.get(part);
    if (!scale) digits = HAN_DIGITS.get(part) ?? Number(part);
    else if (scale < 1e4) [group, digits] = [group + (digits || 1) * scale, 0];
    else [total, group, digits] = [total + (group + digits || 1) * scale, 0, 0];
  }
  return total + group + digits;
}
