import { quantities } from './quantities';
import { words } from './words';

const I_AM = "(?:i|we)(?:'m|'re| am| are|'d be| would be)(?: \\w+)?";
const anyOf = (...patterns: string[]): RegExp => new RegExp(`^(?:${patterns.join('|')})`, 'iu');

const COURTESY = anyOf(
  "(?:sure|certainly|of course|absolutely|okay|ok|hello|hi(?: there)?|sorry|enjoy|good luck|take care|no problem|(?:that's a |that is a )?(?:great|good) question|you're welcome|thanks|thank you|(?:i|we) apologi[sz]e)\\W*$",
  '(?:(?:many )?thanks|thank you)(?: \\w+ much| again)? for ',
  '(?:(?:i|we) )?hope (?:this|that|it) ',
  'have an? (?:\\w+ ){1,4}(?:day|evening|weekend|week|trip)\\W*$',
  '(?:please )?let (?:me|us) know(?:\\W*$| (?:if|whether|how|what|which|should) )',
  "(?:please )?(?:feel free|(?:do not|don't) hesitate) to (?:ask|rephrase|share|provide|browse|explore|follow up|reach out|contact|get in touch|let (?:me|us) know)",
  `(?:${I_AM} )?(?:happy|glad|here) to (?:help|assist|answer|explain|elaborate|clarify|hear|provide (?:more|further|additional|any) )`,
  `${I_AM} (?:happy|glad) to (?!confirm|report|inform|announce|say|tell|share|let you|offer|provide)`,
  `(?:${I_AM} )?sorry(?:\\W*$| (?:for|about|to hear) )`,
  '(?:i|we) (?:\\w+ly )?(?:apologi[sz]e for |appreciate you|understand (?:how \\w+ing |your (?:concern|frustration|situation|worry)))',
  'if you (?:have|need) (?:any )?(?:other |more |further |additional )?(?:questions|help|assistance)',
  '希望.{0,8}(?:帮助|帮到)',
  '(?:你好|您好|谢谢|抱歉|안녕하세요|감사합니다|죄송합니다)\\P{L}*$',
  '도움이 되',
);
const DISCLAIMER = anyOf(
  "this (?:\\w+ )?(?:is not|isn't|does not constitute) (?:a substitute for )?(?:\\w+ ){0,4}advice\\W*$",
  '(?:please |always )*consult (?:with )?(?:a|an|your) (?:\\w+ ){0,2}(?:doctor|physician|pharmacist|provider|professional|lawyer|attorney|advis[eo]r)(?: for (?:\\w+ ){0,3}(?:advice|guidance|information))?\\W*$',
);
const ANNOUNCEMENT =
  /^here(?:'s| is| are) (?:a |an |the |some |my )?(?:\w+ ){0,2}(?:summary|answer|steps|tips)\b[^:]{0,90}$/i;
const CLAUSE_BREAK = /(?:[,;:] | [-–] | ?— ?)(?:(?:but|and|so) )?/;
const INVITATION = /^(?:please |just )*(?:ask|contact|reach out|get in touch)\b|^or /i;
const PHONE_NUMBER = /\d{3}[- ]\d{3}/;

/** A name or the end of a list, as in "Thanks for writing, Sam". */
const isTail = (clause: string): boolean => words(clause).length <= 2;

/** Whether a sentence is only manners. One with an amount, or with a clause that is not manners, may state a fact. */
export function isCourtesy(sentence: string): boolean {
  const text = sentence.replaceAll('’', "'");
  if (ANNOUNCEMENT.test(text)) return true;
  if (!COURTESY.test(text) || PHONE_NUMBER.test(text) || quantities(text).some(({ unit }) => unit)) return false;
  const [, ...further] = text.split(CLAUSE_BREAK);
  return further.every((clause) => COURTESY.test(clause) || INVITATION.test(clause) || isTail(clause));
}

/** "This is not legal advice", or a bare referral to a professional. */
export const isDisclaimer = (sentence: string): boolean => DISCLAIMER.test(sentence.replaceAll('’', "'"));
