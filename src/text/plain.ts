import { CITATION } from './citations';

/** Text as a model should read it: no Markdown, citation markers, ligatures or hard wraps. */
export function plain(text: string): string {
  return text
    .replace(CITATION, '')
    .replace(/!?\[([^[\]\n]{0,300})\]\([^()\s]{0,500}\)/g, '$1')
    .replace(/(\p{L})-[ \t]*\r?\n\s*(?=\p{Ll})/gu, '$1')
    .replace(/\*{2,3}|__|`+|^#{1,6}\s/g, '')
    .replace(/(?<![\w*])\*(?=\S)([^*\n]{1,200})\*/g, '$1')
    .replace(/[ﬀ-ﬆ]/g, (ligature) => ligature.normalize('NFKC'))
    .replace(/\s+/g, ' ')
    .replace(/ ([.,;:!?])(?= |$)/g, '$1')
    .trim();
}
