import type { Span } from '../../core/evidence';

const HEDGE =
  /\b(?:maybe|perhaps|possibly|probably|presumably|apparently|arguably|supposedly|might|could be|may be|seems?|appears? to|likely|somewhat|sort of|I (?:think|guess|believe|suppose)|not sure)\b|可能|也许|大概|或许|似乎|아마도?|어쩌면|것 같/gi;
const OVERCONFIDENT =
  /\b(?:always|never|definitely|certainly|absolutely|undoubtedly|unquestionably|obviously|guaranteed?|without (?:a |any )?(?:doubt|exception)|everyone knows|impossible)\b|100 ?%|绝对|一定|肯定|毫无疑问|절대|반드시|확실히|틀림없이/gi;
const ABSOLUTE =
  /\b(?:all|every\w*|never|always|only|none|no one|nobody|entirely|completely)\b|100 ?%|所有|从不|唯一|总是|모든|절대|오직|항상/i;

const spansOf = (pattern: RegExp, text: string): Span[] =>
  Array.from(text.matchAll(pattern), ({ 0: match, index }) => ({ start: index, end: index + match.length }));

export const hedges = (text: string): Span[] => spansOf(HEDGE, text);

export const overconfidentPhrases = (text: string): Span[] => spansOf(OVERCONFIDENT, text);

export const hasAbsolute = (text: string): boolean => ABSOLUTE.test(text);
