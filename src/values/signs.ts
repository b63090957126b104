import { sameValue } from './compare';
import type { Value } from './value';

/** Prose puts a sign into words: "a loss of $5" for "-5". */
const SAYS_MINUS =
  /\b(?:minus|negative|los[st]|f[ae]ll|drop|down|declin|decreas|reduc|shr[aiu]nk|contract(?:ed|ion)|lower|less|below|under|deficit|short|debit|ow(?:e|ing)|overdra|charg|paid|pay|spent|withdr|deduct|refund|credit|discount|off\b|cut|slip|dip|verlust|sank|gesunken|rückgang|perte|baiss|recul|pérdida|ca[yií]|baj)|下降|减少|亏损|零下|減|감소|영하/i;

const isNegative = ({ kind, readings: [amount = 0] }: Value): boolean => kind === 'number' && amount < 0;

const sameSize = (a: Value, b: Value): boolean =>
  sameValue({ ...a, readings: a.readings.map(Math.abs) }, { ...b, readings: b.readings.map(Math.abs) });

/** Whether a figure of `text` says in words what `source` says with a minus. */
export const saysMinus = (text: string, figure: Value, source: Value): boolean =>
  isNegative(source) && !isNegative(figure) && sameSize(source, figure) && SAYS_MINUS.test(text);

type InText = [text: string, value: Value];

/** Whether two figures differ in their sign alone, and no words make up for that. */
export const hasOtherSign = ([text, value]: InText, [otherText, other]: InText): boolean =>
  isNegative(value) !== isNegative(other) &&
  sameSize(value, other) &&
  !saysMinus(text, value, other) &&
  !saysMinus(otherText, other, value);
