import { CITATION } from './citations';

export const HTML_BREAK = /<\/?(?:br|p|div|li|ul|ol|tr|table|h[1-6])(?: [^<>]{0,300})?\/?>/gi;
const HTML_INLINE = /<\/?(?:a|b|i|u|em|strong|code|span|sub|sup|img|td|th|thead|tbody)(?: [^<>]{0,300})?\/?>/gi;
const LATEX_SIGNS: Record<string, string> = { times: '×', cdot: '×', div: '÷', approx: '≈' };

const withoutLatex = (text: string): string =>
  text
    .replace(/\\(times|cdot|div|approx)\b/g, (_, name: string) => LATEX_SIGNS[name] ?? '')
    .replace(/\\frac\{([^{}]{1,60})\}\{([^{}]{1,60})\}/g, '$1 ÷ $2')
    .replace(/\\(?:text|textbf|mathbf|boxed)\{([^{}]{0,200})\}/g, '$1')
    .replace(/\$\$|\\[()[\]]|\\(?=[$%])/g, '');

/** Text without citation markers, struck-out words, HTML tags, LaTeX, ligatures or hard wraps. */
export function tidied(text: string): string {
  return withoutLatex(text)
    .replace(HTML_BREAK, ' ')
    .replace(HTML_INLINE, (tag) => (/^<\/?t[dh]/i.test(tag) ? ' ' : ''))
    .replace(/~~[^~\n]{1,200}~~|\[![A-Z]+\]/g, '')
    .replace(CITATION, '')
    .replace(/(\p{L})-[ \t]*\r?\n\s*(?=\p{Ll})/gu, '$1')
    .replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize('NFKC'))
    .replace(/\s+/g, ' ')
    .replace(/ ([.,;:!?])(?= |$)/g, '$1')
    .trim();
}

/** The same without Markdown's inline marks, for counting and embedding words where structure does not matter. */
export function plain(text: string): string {
  return tidied(
    text
      .replace(/!?\[([^[\]\n]{0,300})\]\([^()\s]{0,500}\)/g, '$1')
      .replace(/\*{2,3}|__|`+|^#{1,6}\s/g, '')
      .replace(/(?<![\w*])\*(?=\S)([^*\n]{1,200})\*/g, '$1'),
  );
}
