import { CALENDAR_WORDS } from './vocabulary';
import { words } from './words';

const AUXILIARY = 'is|are|was|were|do|does|did|can|could|will|would|should|may|must|has|have|had';
const YES_NO_QUESTION = new RegExp(`^(${AUXILIARY})\\s+(.+)`, 'i');

/** The last sentence of a question, which is the one that asks, without its question mark. */
function asked(question: string): string {
  const last =
    question
      .trim()
      .split(/(?<=[.!?])\s+(?=\p{Lu})/u)
      .at(-1) ?? '';
  return last.replace(/[?？.\s]+$/, '');
}

const TERSE_WORDS = 8;
const ASKS_AMOUNT =
  /\bwhat\b.*\b(?:cost|price|fee|charge|rate|amount|total|number|percentage|share|limit|maximum|minimum|income|revenue|profit|salary|dose|size|weight|length|height|age|population|temperature)s?\b/i;
const ROLE = /^(?:the|an?|your|our|their) /i;

/** Whether a terse answer is of the kind that the question calls for: yes or no, an amount, a time, a name or role. */
export function givesKindAsked(question: string, answer: string): boolean {
  const [text, found] = [asked(question), words(answer)];
  if (YES_NO_QUESTION.test(text) || /[吗嗎]$/.test(text)) return /^(?:yes\b|no[,.!]|no$|是|不|对|可以)/i.test(answer);
  if (found.length > TERSE_WORDS) return false;
  const hasNumber = found.some(({ kind, key }) => kind === 'number' || key === '1');
  if (/\bhow (?:many|much|long|far|old|often|big|large|high)\b|多少|几|얼마|몇/i.test(text)) return hasNumber;
  if (/\bwhen\b|\bwhat (?:time|year|day|date)\b|什么时候|언제/i.test(text)) {
    return hasNumber || found.some(({ key }) => CALENDAR_WORDS.has(key));
  }
  if (hasNumber && ASKS_AMOUNT.test(text)) return true;
  if (/^who\b/i.test(text) && found.length <= 3 && ROLE.test(answer)) return true;
  const isName = found.length <= 4 && /^(?:(?:[Ii]n|[Aa]t|[Tt]he) )?(?:\p{Lu}\S* ?)+$/u.test(answer);
  return /\b(?:who|where|which|what)\b/i.test(text) && isName;
}
