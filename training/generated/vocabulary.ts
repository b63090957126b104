import { range } from '../../src/core/lists';
import type { Dice } from './dice';
import { capital } from './writing';

const words = (text: string): string[] => text.split(' ');

const OPENINGS = words('al bre cor da el fen gal hal is jun kel lum mar nor os pel quin ros sol tar ul vel wyn zen');
const ENDINGS = words('ia ix on ara ent io ley ora us wick ine ett ova mont dale ium ero ity is ford');
const MONTHS = words('January February March April May June July August September October November December');
export const GRADES = words('Basic Plus Pro Gold Silver Flex Core Prime Lite Max Select Classic Elite Essential Ultra');
export const CURRENCIES = ['$#', '£#', '€#', '₹#', 'CHF #', '# zł', 'SEK #', '# NOK', 'MXN #', 'ZAR #'];

export const inventedNames = (dice: Dice, count: number): string[] =>
  dice.some(OPENINGS, count).map((opening) => capital(opening + dice.pick(ENDINGS)));

export const inventedName = (dice: Dice): string => inventedNames(dice, 1).join('');

/** A number in a unit such as `# kg`; `¤` is money, and `date` a day of the year. */
export function shown(value: number, unit: string, currency = '$#'): string {
  if (unit === 'date') {
    const date = new Date(Date.UTC(2025, 0, value));
    return `${date.getUTCDate()} ${MONTHS[date.getUTCMonth()]}`;
  }
  const decimals = unit === '¤' && Math.round(value * 100) % 100 ? 2 : 0;
  const digits = value.toLocaleString('en-US', { minimumFractionDigits: decimals, maximumFractionDigits: 2 });
  return (unit === '¤' ? currency : unit).replace('#', digits);
}

export interface Measure {
  /** Singular synonyms, as a choice of wording. */
  label: string;
  unit: string;
  least: number;
  most: number;
  /** What a product does, with `#` for the value. */
  verb: string;
}

export const measure = (labels: string, unit: string, least: number, most: number, verb = ''): Measure => ({
  label: labels.includes('|') ? `[${labels}]` : labels,
  unit,
  least,
  most,
  verb,
});

/** Values that all differ, so that a neighbour's value is always false. */
export function valuesOf(dice: Dice, { least, most, unit }: Measure, count: number): number[] {
  const step = dice.pick([1, 5, 10, 25, 50].filter((size) => size === 1 || (most - least) / size > 2 * count));
  const cents = unit === '¤' && most < 300 ? dice.pick([0, 0, 0, 0.5, 0.99]) : 0;
  const values = new Set<number>();
  while (values.size < count) values.add(step * dice.between(Math.ceil(least / step), Math.floor(most / step)) + cents);
  return [...values];
}

export interface Domain {
  noun: string;
  /** What the price is for; takes a plain -s. */
  per: string;
  price: Measure;
  fee: Measure;
  features: Measure[];
}

function domain(noun: string, per: string, dearest: number, fee: string, ...features: Measure[]): Domain {
  const labels = `price per ${per}|cost per ${per}|rate per ${per}`;
  return {
    noun,
    per,
    price: measure(labels, '¤', Math.ceil(dearest / 8), dearest, `[costs|is priced at|is] # [per|a] ${per}`),
    fee: measure(fee, '¤', 3, 70),
    features,
  };
}

export const DOMAINS = [
  domain(
    'plan',
    'month',
    80,
    'activation fee|connection charge',
    measure('data allowance|data cap', '# GB', 5, 200, 'comes with # of data'),
    measure('minimum term|contract length', '# months', 3, 36, 'ties you in for #'),
  ),
  domain(
    'room',
    'night',
    420,
    'cleaning fee|housekeeping charge',
    measure('floor area|size', '# m²', 14, 75, 'measures #'),
    measure('maximum stay|stay limit', '# nights', 5, 30, 'can be booked for up to #'),
  ),
  domain(
    'route',
    'ticket',
    95,
    'booking fee|reservation charge',
    measure('journey time|travel time', '# minutes', 25, 240, 'takes #'),
    measure('baggage allowance|luggage limit', '# kg', 7, 40, 'allows # of luggage'),
  ),
  domain(
    'tablet',
    'pack',
    48,
    'dispensing fee|pharmacy charge',
    measure('starting dose|initial dose', '# mg', 5, 400, 'is started at #'),
    measure('course length|treatment duration', '# days', 3, 28, 'is taken for #'),
  ),
  domain(
    'van',
    'day',
    160,
    'collection fee|pickup charge',
    measure('payload|load limit', '# kg', 500, 1900, 'carries up to #'),
    measure('range|driving range', '# km', 150, 700, 'goes # on one charge'),
  ),
  domain(
    'policy',
    'year',
    900,
    'arrangement fee|admin charge',
    measure('excess|deductible', '¤', 50, 750),
    measure('waiting period|qualifying period', '# days', 7, 90, 'starts to cover you after #'),
  ),
  domain(
    'course',
    'lesson',
    75,
    'enrolment fee|registration charge',
    measure('class size|group size', '# students', 4, 30, 'is taught in groups of #'),
    measure('pass mark|passing score', '#%', 45, 85, 'requires # to pass'),
  ),
  domain(
    'speaker',
    'unit',
    290,
    'shipping fee|delivery charge',
    measure('battery life|playback time', '# hours', 5, 48, 'plays for # on a charge'),
    measure('weight|net weight', '# g', 200, 1800, 'weighs #'),
  ),
  domain(
    'server',
    'month',
    260,
    'setup fee|provisioning charge',
    measure('storage capacity|disk size', '# GB', 40, 2000, 'has # of disk space'),
    measure('log retention|log history', '# days', 7, 120, 'keeps logs for #'),
  ),
  domain(
    'account',
    'quarter',
    45,
    'opening fee|sign-up charge',
    measure('interest rate|savings rate', '#%', 2, 9, 'pays # interest'),
    measure('daily withdrawal limit|daily cash limit', '¤', 200, 3000, 'lets you withdraw up to # a day'),
  ),
  domain(
    'membership',
    'week',
    40,
    'joining fee|initiation fee',
    measure('notice period|cancellation notice', '# days', 5, 60, 'takes # to cancel'),
    measure('guest allowance|guest limit', '# visits', 2, 24, 'includes # for guests'),
  ),
  domain(
    'paint',
    'tin',
    70,
    'mixing fee|tinting charge',
    measure('coverage|spread', '# m²', 8, 60, 'covers #'),
    measure('drying time|time to dry', '# hours', 2, 24, 'dries in #'),
  ),
  domain(
    'tour',
    'place',
    210,
    'permit fee|permit charge',
    measure('walking distance|distance on foot', '# miles', 2, 22, 'involves # of walking'),
    measure('minimum age|lower age limit', '# years', 4, 21),
  ),
  domain(
    'pump',
    'unit',
    1400,
    'fitting fee|installation charge',
    measure('warranty|guarantee', '# months', 6, 72, 'is guaranteed for #'),
    measure('noise level|sound level', '# dB', 30, 78, 'runs at #'),
  ),
  domain(
    'hall',
    'session',
    600,
    'key deposit|deposit for the keys',
    measure('capacity|maximum occupancy', '# people', 20, 450, 'holds up to #'),
    measure('ceiling height|headroom', '# ft', 8, 30),
  ),
  domain(
    'licence',
    'seat',
    120,
    'onboarding fee|setup charge',
    measure('trial period|free trial', '# days', 5, 60, 'can be tried free for #'),
    measure('upload limit|maximum file size', '# MB', 10, 900, 'accepts files of up to #'),
  ),
];

const NOTICES = [
  'Our [phone lines|help desk lines|offices] are open from [7|8|9]:00 to [16|17|20]:30, Monday to [Friday|Saturday].',
  'The website will be down for [maintenance|an upgrade] on [Sunday|Tuesday] for about [20|45|90] minutes.',
  '[Password reset|Sign-in] links expire after [10|15|30|60] minutes.',
  'Calls [may be|are] recorded for [training|quality|security] purposes.',
  'Visitor parking is [behind|opposite|under] our head office, with [12|24|60] spaces.',
  'The newsletter goes out every [Monday|Thursday|month], and you can opt out at any time.',
  '[Large-print|Braille|Audio] copies of our leaflets can be requested [by post|at reception|online].',
  'We were founded in [1987|1998|2004|2016] and have [3|14|27] offices.',
];

/** The sources, with distractors where there are too few and sometimes where there is room. */
export function padded(dice: Dice, sources: string[]): string[] {
  if (sources.length > 3 || (sources.length > 1 && dice.chance())) return sources;
  const notices = dice.some(NOTICES, 3);
  return [
    ...sources,
    dice.say(
      range(dice.between(2, 3))
        .map((index) => notices[index])
        .join(' '),
    ),
  ];
}
