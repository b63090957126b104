import type { Span } from '../../core/evidence';
import { unique } from '../../core/lists';
import { remembered } from '../../core/memo';
import { CITATION } from './citations';

export const LIST_MARK = /^\s*(?:[-*+•·▪◦–]\s+|•|\(?\d{1,2}[.)]\s+|\d{1,2}[、）]\s*|\(?[a-z]\)\s+|>\s+)/u;
const OWN_LINE = /^\s*(?:#{1,6}\s|\||```)/;
const ENDS_SENTENCE = /[.!?:。！？：]["'”’)\]*]*\s*$/u;
const ENDS_MID_PHRASE =
  /(?:[-,(]|\b(?:a|an|the|of|and|or|to|in|for|with|by|on|from|that|is|are|within|than|at|per|after|before|until|about|between))\s*$/;

/** A full stop after one of these never ends a sentence. */
const TITLE =
  /(?:^|[\s(])(?:Dr|Mr|Mrs|Ms|Prof|Sen|Rep|Gov|Gen|Lt|Col|Sgt|Capt|Rev|St|Mt|Ft|vs?|cf|e\.g|i\.e|[Aa]pprox|Fig|Eq|Sec|(?<!(?:[Vv]itamin|[Pp]lan|[Tt]ype|[Gg]roup|[Cc]lass|[Oo]ption|[Pp]art|[Aa]ppendix|[Hh]epatitis|[Gg]ate|[Zz]one|[Bb]uilding|War|\d)\s)[A-Z])\.\s*$/;
/** After one of these it does not when a number or a bracket follows. */
const BEFORE_NUMBER =
  /\b(?:[Nn]o|al|pp?|[Vv]ol|Art|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|ca|Inc|Ltd|lbs?|oz|min|max|ext|Rs|[Tt]el)\.\s*$/;
/** After "U.S." or "p.m." it does only when a word that often opens a sentence follows. */
const DOTTED = /\b(?:[A-Za-z]\.){2,}\s*$/;
const OPENER = /^(?:The|This|That|These|It|He|She|They|We|You|I|A|An|In|On|But|However|There|If)\b/;

/** Breaks that the segmenter misses: a lost space, as in scraped pages, a sentence that opens with a number, and a list run into one line. */
const MISSED_BREAK =
  /\p{Ll}{3}[.!?](?=\p{Lu}\p{Ll}+ |\d{1,2} \p{Lu})|\p{Ll}{3}\. +(?=\d)|\p{L}[.:]? ?[·•] (?=\p{Lu})/gu;

/** The segmenter takes quadratic time on long input, so it gets this many characters at once. */
const STRIDE_CHARACTERS = 4000;
const segmenter = new Intl.Segmenter('en', { granularity: 'sentence' });

/** Paragraphs, list items and table rows: a line break inside one is only a hard wrap. */
function blocks(text: string): Span[] {
  const lines = [...text.matchAll(/[^\r\n]+/g)].filter(([line]) => line.trim());
  const wrapped = /[\p{L},-] ?\r?\n\p{Ll}/u.test(text);
  const spans: Span[] = [];
  let previous = '';
  for (const { 0: line, index } of lines) {
    const last = spans.at(-1);
    const adjacent = last && /^\r?\n$|^\r$/.test(text.slice(last.end, index));
    const apart = LIST_MARK.test(line) || OWN_LINE.test(line) || OWN_LINE.test(previous);
    const runsOn =
      /^\s*[\p{Ll})]/u.test(line) ||
      ENDS_MID_PHRASE.test(previous) ||
      (wrapped && previous.length > 35 && !ENDS_SENTENCE.test(previous));
    if (adjacent && !apart && runsOn) last.end = index + line.length;
    else spans.push({ start: index, end: index + line.length });
    previous = line.slice(0, 10) + line.slice(10).slice(-70);
  }
  return spans;
}

function isFalseBreak(before: string, after: string): boolean {
  return (
    TITLE.test(before) ||
    (BEFORE_NUMBER.test(before) && /^[\d(]/.test(after)) ||
    (DOTTED.test(before) && !OPENER.test(after)) ||
    !/[\p{L}\p{N}]/u.test(after)
  );
}

function breaksIn(text: string): number[] {
  const breaks = Array.from(text.matchAll(MISSED_BREAK), (match) => match.index + match[0].length);
  for (let offset = 0; offset < text.length;) {
    const starts = Array.from(
      segmenter.segment(text.slice(offset, offset + STRIDE_CHARACTERS)),
      ({ index }) => offset + index,
    );
    breaks.push(...starts.slice(1));
    if (offset + STRIDE_CHARACTERS >= text.length) break;
    offset = starts.length > 1 ? Math.max(...starts) : offset + STRIDE_CHARACTERS;
  }
  return unique(breaks)
    .sort((a, b) => a - b)
    .filter((index) => !isFalseBreak(text.slice(Math.max(0, index - 24), index), text.slice(index, index + 24)));
}

function sentencesOfBlock(block: string): Span[] {
  const from = LIST_MARK.exec(block)?.[0].length ?? 0;
  // Blanking markers keeps every offset, and leaves each marker with the sentence before it.
  const blanked = block.replace(CITATION, (marker) => ' '.repeat(marker.length)).replace(/[\r\n]/g, ' ');
  const inner = OWN_LINE.test(block) ? [] : breaksIn(blanked.slice(from)).map((index) => index + from);
  const starts = [from, ...inner.filter((index) => blanked.slice(from, index).trim())];
  return starts.map((start, index) => trimmed(block, { start, end: starts[index + 1] ?? block.length }));
}

export function trimmed(text: string, { start, end }: Span): Span {
  const piece = text.slice(start, end);
  const lead = piece.length - piece.trimStart().length;
  return { start: start + lead, end: start + lead + piece.trim().length };
}

/** The sentences of a text, without list marks and outer white space. */
export const sentences = remembered((text): Span[] =>
  blocks(text).flatMap(({ start, end }) =>
    sentencesOfBlock(text.slice(start, end))
      .filter((span) => span.end > span.start)
      .map((span) => ({ start: start + span.start, end: start + span.end })),
  ),
);

export const textAt = (text: string, { start, end }: Span): string => text.slice(start, end);
