const setOf = (words: string): ReadonlySet<string> => new Set(words.trim().split(/\s+/));

/** Words that carry no fact by themselves. */
export const FUNCTION_WORDS = setOf(`
  a an the this that these those it its itself they them their theirs he him his she her hers we us our you your i me my
  is are was were be been being am do does did done has have had having will would shall should can could may might
  of in on at to for from by with as into onto about than then so and or but if because while when where which who whom
  whose what why how there here also too very just such some any each both either other another own same well
  additionally furthermore moreover however therefore thus finally overall lastly including include includes included
  like etc via per up out yes s
  的 了 是 在 和 与 也 都 就 这 那 有 着 地 得 把 被 及 或 吗 呢 吧 啊 我 你 他 她 它 们
  은 는 이 가 을 를 그 및 또한 그리고 수 것 등`);

/** Words that talk about the sources, not about the world. */
export const SOURCE_WORDS = setOf(`
  passage passages context contexts article text document documents source sources according based provided given
  mentioned mentions mention states stated discusses describes summary information answer question`);

/** An opening pronoun. A judge is shown the sentence before only then, since every token costs it time. */
export const LEANS_BACK = /^(?:it|its|they|their|he|his|she|her|this|these|that|those)\b|^[它他她这那]|^(?:그|이것)/i;

export const NEGATIONS = setOf(`
  no not never none neither nor cannot without nothing nobody unable
  不 没 没有 无 未 非 别 不是 不能 不会 안 못`);

export const NUMBER_WORDS: ReadonlyMap<string, string> = new Map(
  Object.entries({
    zero: 0,
    one: 1,
    two: 2,
    three: 3,
    four: 4,
    five: 5,
    six: 6,
    seven: 7,
    eight: 8,
    nine: 9,
    ten: 10,
    eleven: 11,
    twelve: 12,
    thirteen: 13,
    fourteen: 14,
    fifteen: 15,
    sixteen: 16,
    seventeen: 17,
    eighteen: 18,
    nineteen: 19,
    twenty: 20,
    thirty: 30,
    forty: 40,
    fifty: 50,
    sixty: 60,
    seventy: 70,
    eighty: 80,
    ninety: 90,
    twice: 2,
    dozen: 12,
  }).map(([word, value]) => [word, String(value)]),
);

export const CALENDAR_WORDS = setOf(`
  january february march april may june july august september october november december
  monday tuesday wednesday thursday friday saturday sunday`);

/** Each group is one unit, named by its first spelling. */
const UNIT_SPELLINGS = `
  percent % pct, dollar $ dollars usd, euro € euros eur, pound £ pounds lb lbs gbp, yen ¥, cent cents,
  hundred, thousand k, million millions mn, billion billions bn, trillion,
  second seconds sec secs, millisecond milliseconds ms, minute minutes min mins, hour hours hr hrs h, day days,
  week weeks, month months, year years yr yrs, decade decades, century centuries,
  milligram milligrams mg, microgram micrograms mcg μg, gram grams g, kilogram kilograms kg kilo kilos,
  tonne tonnes ton tons, ounce ounces oz, millilitre millilitres milliliter milliliters ml, litre litres liter liters l,
  gallon gallons, cup cups, teaspoon teaspoons tsp, tablespoon tablespoons tbsp,
  millimetre millimetres millimeter millimeters mm, centimetre centimetres centimeter centimeters cm,
  metre metres meter meters, kilometre kilometres kilometer kilometers km, mile miles, foot feet ft, inch inches,
  kilobyte kilobytes kb, megabyte megabytes mb, gigabyte gigabytes gb, terabyte terabytes tb,
  watt watts, kilowatt kilowatts kw, megawatt megawatts mw, volt volts, amp amps, celsius, fahrenheit, acre acres,
  hectare hectares, am a.m, pm p.m`;

export const UNITS: ReadonlyMap<string, string> = new Map(
  UNIT_SPELLINGS.split(',').flatMap((group) => {
    const spellings = group.trim().split(' ');
    return spellings.map((spelling) => [spelling, spellings[0] ?? spelling] as const);
  }),
);
