import { quantities } from './quantities';
import { CALENDAR_WORDS } from './vocabulary';
import { words } from './words';

const AUXILIARY = 'is|are|was|were|do|does|did|can|could|will|would|should|may|must|has|have|had';
const YES_NO_QUESTION = new RegExp(`^(${AUXILIARY})\\s+(.+)`, 'i');
const OPEN_QUESTION = new RegExp(
  `^(?:(in|on|at|by|for|to|from)\\s+)?(who|what|which|when|where|why|how)(?:'s)?\\s+((?:\\S+\\s+){0,4}?)(?:(${AUXILIARY})\\s+(.+))?$`,
  'i',
);
/** Where a subject most likely ends, for want of a parser. */
const PREDICATE_START =
  /^(?:an?|the|in|on|at|for|to|from|be|been|free|open|safe|available|born|made|built|held|sold|paid|written|\w+ed|\w+able|\w+ible|\w+ly)$/;

/** The last sentence of a question, which is the one that asks, without its question mark. */
function asked(question: string): string {
  const last =
    question
      .trim()
      .split(/(?<=[.!?])\s+(?=\p{Lu})/u)
      .at(-1) ?? '';
  return last.replace(/[?？.\s]+$/, '');
}

/** "is" and "the pool heated" give "the pool is heated". */
function uninverted(auxiliary: string, clause: string): string {
  const verb = auxiliary.toLowerCase();
  if (/^d/.test(verb)) return clause;
  const parts = clause.split(/\s+/);
  const predicate = parts.findIndex((part, index) => index > 0 && PREDICATE_START.test(part));
  const shortSubject = /^(?:the|an?|my|our|your)$/i.test(parts[0] ?? '') ? 2 : 1;
  const isPronoun = /^(?:i|we|you|it|he|she|they|there)$/i.test(parts[0] ?? '');
  const subjectEnd = isPronoun ? 1 : predicate > 0 ? predicate : shortSubject;
  const subject = parts
    .slice(0, subjectEnd)
    .join(' ')
    .replace(/^(?:I|we)$/, 'you')
    .replace(/^my\b/, 'your');
  return [subject, verb, ...parts.slice(subjectEnd)].join(' ');
}

const sentence = (text: string): string => `${text.charAt(0).toUpperCase()}${text.slice(1).trimEnd()}.`;

/** What "Yes." to the question asserts: "Is the pool heated?" gives "The pool is heated." */
export function affirmed(question: string): string {
  const text = asked(question);
  const [, auxiliary, clause] = YES_NO_QUESTION.exec(text) ?? [];
  return sentence(auxiliary && clause ? uninverted(auxiliary, clause) : text.replace(/[吗嗎]$/, ''));
}

/** A short answer as a whole statement: "Who wrote Emma?" and "Austen" give "Austen wrote Emma." */
export function spelledOut(question: string, shortAnswer: string): string {
  const [text, answer] = [asked(question), shortAnswer.replace(/[.!。\s]+$/, '')];
  const [, preposition, word, topic = '', auxiliary, clause] = OPEN_QUESTION.exec(text) ?? [];
  if (!word || !auxiliary || !clause) {
    const rest = /^(?:who|what|which)\s+(.+)/i.exec(text)?.[1];
    return sentence(rest ? `${answer} ${rest}` : `${text}: ${answer}`);
  }
  const isCopula = /^(?:is|are|was|were)$/i.test(auxiliary);
  const isPlaceOrTime = /^(?:when|where)$/i.test(word);
  const isPassive = /(?:ed|born|made|built|held|sold|paid|written)$/.test(clause);
  if (isCopula && !isPlaceOrTime && !preposition && !isPassive) {
    const answerIsSubject = topic !== '' && !/^how$/i.test(word);
    return sentence(answerIsSubject ? `${answer} ${auxiliary} ${clause}` : `${clause} ${auxiliary} ${answer}`);
  }
  const hasPreposition = /^(?:in|on|at|by|from|after|before|within|during|every|near)\b/i.test(answer);
  const link = hasPreposition ? '' : (preposition?.toLowerCase() ?? (isPlaceOrTime ? 'in' : ''));
  const counted = /^many /i.test(topic) && !answer.includes(' ') ? topic.slice(5) : '';
  const statement = isCopula && !isPassive ? `${clause} ${auxiliary}` : uninverted(auxiliary, clause);
  return sentence([statement, link, answer, counted].filter(Boolean).join(' '));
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
  const hasNumber = quantities(answer).length > 0;
  if (/\bhow (?:many|much|long|far|old|often|big|large|high)\b|多少|几|얼마|몇/i.test(text)) return hasNumber;
  if (/\bwhen\b|\bwhat (?:time|year|day|date)\b|什么时候|언제/i.test(text)) {
    return hasNumber || found.some(({ key }) => CALENDAR_WORDS.has(key));
  }
  if (hasNumber && ASKS_AMOUNT.test(text)) return true;
  if (/^who\b/i.test(text) && found.length <= 3 && ROLE.test(answer)) return true;
  const isName = found.length <= 4 && /^(?:(?:[Ii]n|[Aa]t|[Tt]he) )?(?:\p{Lu}\S* ?)+$/u.test(answer);
  return /\b(?:who|where|which|what)\b/i.test(text) && isName;
}
