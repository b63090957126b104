import type { Span } from '../core/evidence';
import type { Claim } from '../core/ports';
import { isCourtesy, isDisclaimer } from './courtesy';
import { unframed } from './framing';
import { plain } from './plain';
import { quantities } from './quantities';
import { affirmed, spelledOut } from './questions';
import { isRefusal } from './refusal';
import { LIST_MARK, sentences, textAt } from './sentences';
import { SOURCE_WORDS } from './vocabulary';
import { pieces } from './windows';
import { isAmong, keysOf, meaningfulWords, words } from './words';

export interface Statements {
  /** The checkable sentences. Headings, lead-ins, questions and pleasantries are not among them. */
  claims: Claim[];
  /** Sentences that say that there is no answer. */
  refusals: Span[];
  /** The text refuses, and asserts nothing. */
  declined: boolean;
}

const CLAIM_TOKENS = 110;
/** A longer question presupposes enough to be checked like a statement. */
const QUESTION_WORDS = 18;
const SOURCES = '(?:passages?|contexts?|documents?|sources?|texts?|articles?|information|excerpts?)';
const NUMBERED = '(?: \\d+(?:(?:,| and|, and| &) (?:passage )?\\d+)*)?';
const THE_SOURCES = `(?:the |these |this )?(?:(?:given|provided|above|retrieved|available|three|first|second|third) ){0,2}${SOURCES}${NUMBERED}(?: (?:provided|given|above))?(?: in (?:the )?(?:given |provided )?${SOURCES}${NUMBERED})?`;
const REPORTS =
  'state|say|mention|note|suggest|explain|indicate|report|describe|discusse?|highlight|recommend|provides? information on|talk';
/** A passage's or a step's number points at something; it is no fact. */
const POINTER = /\b((?:passage|source|document|step)s?) \d+(?:(?:,| and|, and| &|-) ?\d+)*\b/gi;
/** "According to passage 2," and "The article states that" say where a claim is from; they are not part of it. */
const ATTRIBUTION = new RegExp(
  `,? ?\\(?\\b(?:based on|according to|as (?:mentioned|stated|described|noted|seen|outlined|per)(?: in| by)?) ${THE_SOURCES}\\)?(?:[,:]|(?=[.!]|$))|^${THE_SOURCES} (?:\\w+ly |also |both )?(?:${REPORTS})s?(?: that| about)?\\b`,
  'gi',
);
const CONNECTIVE =
  /^(?:(?:additionally|furthermore|moreover|however|therefore|overall|finally|also|so|in summary|in conclusion|in addition|sure|certainly|of course|note|answer|step \d+)[,:!] |(?:it is|it's) (?:also )?(?:important to note|worth noting) that |(?:please )?note that )+/i;
/** What a refusal goes on to suggest is no claim about the subject. */
const REFERRAL =
  /^(?:please|feel free|you (?:may|might|can|could|should)|i (?:recommend|suggest|would)|try|if you|for (?:more|further))\b/i;
const YES =
  /^(?:yes|yeah|correct|true|是的?|对|可以|네|예|맞습니다)(?:,? (?:it|they|you|he|she|there|we) \w+)?\P{L}*$/iu;
const NO =
  /^(?:no|nope|false|不是?|否|不可以|아니요|아니오|아닙니다)(?:,? (?:it|they|you|he|she|there|we) (?:\w+ not|\w+n't|cannot))?\P{L}*$/iu;
const HAS_VERB = /\b(?:is|are|was|were|has|have|had|can|will|must|does|do|did|\w{3,}ed)\b|[다요][.!]?$|[是为有]/;

const QUALIFIER = /^(?:with|from|on|if|in|for|at|until|up to|as long as|provided)\b/;

const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

const cellsOf = (row: string): string[] =>
  row
    .replace(/^\||\|$/g, '')
    .split('|')
    .map(plain);

/** A table's row as a sentence, each cell under its heading. */
export function tableRow(text: string, spans: readonly Span[], index: number): string | undefined {
  const row = (position: number): string => (spans[position] ? textAt(text, spans[position]) : '');
  if (!row(index).startsWith('|')) return undefined;
  const isRule = (position: number): boolean => /^\|[\s:|-]+$/.test(row(position));
  if (isRule(index) || isRule(index + 1)) return '';
  let rule = index;
  while (row(rule).startsWith('|') && !isRule(rule)) rule--;
  const headings = isRule(rule) ? cellsOf(row(rule - 1)) : [];
  const [subject, ...rest] = cellsOf(row(index));
  const facts = rest.map((cell, column) => (headings[column + 1] ? `${headings[column + 1]} is ${cell}` : cell));
  return `${subject ?? ''}: ${facts.join(', ')}.`;
}

function asserted(sentence: string): string {
  const text = plain(sentence).replace(ATTRIBUTION, '').trim().replace(CONNECTIVE, '').replace(POINTER, '$1');
  return capitalised(text);
}

const hasSubstance = (text: string): boolean => words(text).some((word) => !SOURCE_WORDS.has(word.text));

/** A sentence that refuses in one clause may still assert something in the next. */
function afterRefusal(text: string): string {
  const rest = /(?:, but|; however,|, although|，但是?)\s*(.+)/i.exec(text)?.[1];
  return rest && !isRefusal(rest) && !REFERRAL.test(rest) ? rest : '';
}

/** "No, dogs travel free" negates nothing, and "Yes, with a ticket" leans on its question. */
function afterYesOrNo(own: string, question: string | undefined): Omit<Claim, keyof Span> | undefined {
  const [, word, rest] = /^(yes|no)(?:[,;:]| [-–—]) (.+)/i.exec(own) ?? [];
  if (!word || !rest) return undefined;
  const leans = question && YES.test(word) && QUALIFIER.test(rest) && !rest.includes(',');
  return { own: rest, text: leans ? `${affirmed(question).slice(0, -1)} ${rest}` : capitalised(rest) };
}

function shortClaim(own: string, question: string): Omit<Claim, keyof Span> | undefined {
  if (YES.test(own)) return { text: affirmed(question), own: affirmed(question) };
  if (NO.test(own)) return { text: affirmed(question), own: affirmed(question), denied: true };
  // "Refunds take 5 days" has the question's subject and verb already.
  const asked = keysOf(words(question));
  const [subject, ...rest] = meaningfulWords(own);
  if (subject && isAmong(subject, asked) && rest.some((word) => word.kind === 'content' && isAmong(word, asked)))
    return undefined;
  const isFragment = words(own).length <= 5 && !HAS_VERB.test(own) && !/^\S+ \w{3,}s \w/.test(own);
  return isFragment ? { text: spelledOut(question, own), own } : undefined;
}

/** "Fees" and "What is covered" only name a topic. "Leave is 16 weeks" answers, and so does an opening "16 weeks". */
function headingAsserts(heading: string, isFirst: boolean): boolean {
  if (/\b(?:what|who|which|that|when|where|why|how|if|step)\b|\w (?:you|we|i) |[:：]$/i.test(heading)) return false;
  const isAmount = words(heading).length <= 2 && quantities(heading).some(({ unit }) => unit);
  return (
    (isFirst && isAmount) || /^(?:yes|no)(?:[,.!]|$)|\w (?:is|are|was|were|will|must|can(?:not)?) \w/i.test(heading)
  );
}

/** Sorts the sentences of an answer or a reference into claims and the rest. */
export function statements(whole: string, question?: string): Statements {
  const text = unframed(whole, question);
  const spans = sentences(text).flatMap((span) => pieces(text, span, CLAIM_TOKENS));
  const claims: Claim[] = [];
  const refusals: Span[] = [];
  let leadIn = '';
  for (const [index, span] of spans.entries()) {
    const written = textAt(text, span);
    const lineStart = text.slice(text.lastIndexOf('\n', span.start) + 1, span.start);
    const isItem = LIST_MARK.exec(lineStart)?.[0] === lineStart;
    let own = tableRow(text, spans, index) ?? asserted(written);
    const isLast = index === spans.length - 1;
    const isHeading = /^#{1,6}\s/.test(written) || (!isItem && !lineStart && /^\*\*[^*.]+\*\*$/.test(written));
    if (!isLast && (isHeading || /[:：]$/.test(own))) {
      leadIn = own.replace(/^here (?:is|are) |,? ?(?:as follows|the following)?[:：]$/gi, '');
      if (!isHeading || !headingAsserts(own, index === 0)) continue;
    }
    if (
      isCourtesy(own) ||
      (claims.length > 0 && isDisclaimer(own)) ||
      (/[?？]$/.test(own) && words(own).length <= QUESTION_WORDS && !/^did you know\b/i.test(own)) ||
      (refusals.length > 0 && REFERRAL.test(own))
    )
      continue;
    if (isRefusal(plain(written), question)) {
      refusals.push(span);
      own = afterRefusal(own);
    }
    if (!hasSubstance(own)) continue;
    const isYesOrNo = YES.test(own) || NO.test(own);
    const short = question && index === 0 && (isLast || isYesOrNo || isHeading) ? shortClaim(own, question) : undefined;
    const needsLeadIn = isItem && leadIn && meaningfulWords(own).length <= 3 && !HAS_VERB.test(own);
    if (short) claims.push({ ...span, ...short });
    else if (!isYesOrNo)
      claims.push({ ...span, own, text: needsLeadIn ? `${leadIn}: ${own}` : own, ...afterYesOrNo(own, question) });
  }
  return { claims, refusals, declined: refusals.length > 0 && claims.length === 0 };
}
