import { CITATION } from './citations';

/** Text without citation markers, ligatures or hard wraps. */
export function tidied(text: string): string {
  return text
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
