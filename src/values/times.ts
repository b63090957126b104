import { CARDINAL, englishNumber } from './number-words';
import { form, type Meaning } from './patterns';

const HALF_DAY_MINUTES = 720;
const MORNING = /^ ?a|morning|morgens|matin|mañana|manhã|午前|上午|早上|凌晨|오전/;

/** Without "am" or "pm", "5:30" may be either; "05:30" and "17:30" may not. */
function time({ hour = '', minute = '0', half }: Record<string, string | undefined>): Meaning | undefined {
  const hours = /\d/.test(hour) ? Number(hour) : englishNumber(hour);
  const minutes = /半|반/.test(minute) ? 30 : Number(minute);
  if (hours > 24 || minutes > 59) return undefined;
  const early = (hours % 12) * 60 + minutes;
  if (hours > 12 || hour.startsWith('0')) return { kind: 'time', readings: [(hours % 24) * 60 + minutes] };
  if (half) return { kind: 'time', readings: [MORNING.test(half) ? early : early + HALF_DAY_MINUTES] };
  return { kind: 'time', readings: hours === 12 ? [early + HALF_DAY_MINUTES] : [early, early + HALF_DAY_MINUTES] };
}

const HOUR = '(?<![\\da-z$€£]|\\d[.,:])(?<hour>\\d\\d?)';
const HALF = ` ?[ap](?:m\\b|\\.m\\b\\.?)| in the (?:morning|afternoon|evening)| de la (?:mañana|tarde|noche)| du (?:matin|soir)`;

const MINUTES: Record<string, number> = { half: 30, quarter: 15 };

/** "Half past eight", "quarter to seven in the evening". */
function spokenTime({ count = '', side, hour, half }: Record<string, string | undefined>): Meaning | undefined {
  // "Five to ten" is far more often a range.
  if (side === 'to' && count !== 'quarter') return undefined;
  const minutes = (MINUTES[count] ?? englishNumber(count)) * (side === 'to' ? -1 : 1);
  const whole = time({ hour, half });
  return whole && { ...whole, readings: whole.readings.map((reading) => (reading + minutes + 1440) % 1440) };
}

export const TIME_FORMS = [
  form(
    `\\b(?:a )?(?<count>half|quarter|twenty-five|twenty|ten|five) (?<side>past|to) (?<hour>\\d\\d?\\b|${CARDINAL})(?<half>${HALF})?`,
    spokenTime,
  ),
  form(`${HOUR}(?:[:.](?<minute>\\d\\d))?(?::\\d\\d)?(?: o'clock)?(?<half>${HALF})`, time),
  form(`(?<hour>${CARDINAL})(?: o'clock|(?=${HALF}))(?<half>${HALF})?`, time),
  form(`${HOUR}(?:[:.](?<minute>\\d\\d))? ?(?:uhr\\b|o'clock)`, time),
  form(`${HOUR}:(?<minute>\\d\\d|0)(?::\\d\\d)?(?!\\d)(?: ?(?:h|uur)\\b)?`, time),
  form(`${HOUR} ?h ?(?<minute>\\d\\d)(?!\\d)`, time),
  form(
    '(?:(?<half>午前|午後|上午|下午|早上|晚上|凌晨|오전|오후) ?)?(?<!\\d)(?<hour>\\d\\d?)[時点시](?![間간])(?: ?(?<minute>\\d\\d?|半|반)[分분]?)?',
    time,
  ),
  form('\\b(?:12 )?(?<name>noon|midday|midnight)\\b', ({ name }) => ({
    kind: 'time',
    readings: [name === 'midnight' ? 0 : HALF_DAY_MINUTES],
  })),
];
