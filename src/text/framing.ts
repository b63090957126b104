const THINKING = /^\s*<(think|thinking)>[^]*?<\/\1>/i;
const GREETING =
  /^\s*(?:Hi|Hello|Hey|Dear|Good (?:morning|afternoon|evening))(?:,? (?:there|customer|\p{Lu}[\p{L}.'-]*)){0,3}[,!](?= *[\r\n]| \p{Lu}| thank)/u;
/** The closing of a letter, and up to three lines of signature. A line with a digit may state a fact. */
const SIGN_OFF =
  /\n(?:(?:best|kind|warm|warmest) (?:regards|wishes)|regards|best|(?:yours )?sincerely|cheers|thanks|thank you),(?: *[\r\n]+[^\r\n\d.!?]{1,40}){0,3}\s*$/i;
const SOURCES_HEADING = /^[\s#*_]{0,9}(?:sources?|references?|citations?|来源|参考资料|출처)[*_:：]{0,5}\s*$/i;
/** "Reference: ZX4471" is a fact, and so may be a sentence that follows on the line. */
const SOURCE_LINE = /^[\s*_]{0,9}(?:sources?|references|来源|출처)[*_]{0,2}[:：](?!.*(?:[.!?] |。)\S)/i;
const ENTRY = /^\s*(?:[-*] |[•[]|\d+[.)]|https?:)/;
const LINK_DEFINITION = /^\[\^?\d+\]: +https?:\S+\s*$/;
const ASKS_FOR_SOURCES = /\b(?:sources|references|citations)\b|\bthe source\b/i;
const STATES = /\b(?:is|are|was|were|has|have|can|will|must|may|should)\b/;
const TITLE_LENGTH = 200;

const blank = (text: string): string => text.replace(/[^\r\n]/g, ' ');

/** Blanks the titles and addresses that are listed under "Sources". A line there that states something stays. */
function withoutSourceList(text: string): string {
  let [hasBody, isListing] = [false, false];
  return text.replace(/[^\r\n]+/g, (line) => {
    if (!line.trim()) return line;
    isListing = hasBody && (SOURCES_HEADING.test(line) || (isListing && ENTRY.test(line)));
    const namesSource = isListing || (hasBody && SOURCE_LINE.test(line));
    hasBody = true;
    const isTitle = namesSource && line.length <= TITLE_LENGTH && !STATES.test(line);
    return isTitle || LINK_DEFINITION.test(line) ? blank(line) : line;
  });
}

/** Blanks what only frames a reply: a model's thinking, a letter's greeting and closing, a list of sources. Offsets are kept. */
export function unframed(text: string, question = ''): string {
  const reply = text.replace(THINKING, blank).replace(GREETING, blank).replace(SIGN_OFF, blank);
  return ASKS_FOR_SOURCES.test(question) ? reply : withoutSourceList(reply);
}
