import type { Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import type { Span } from '../../core/evidence';

/** HTML stays text. Indentation does not make code, since extracted and blanked text is full of it. */
const LEFT_AS_TEXT = ['htmlFlow', 'htmlText', 'codeIndented'];
/** One line that opens with a number, such as "42." or "3. März", is no list. */
const OPENS_WITH_NUMBER = /^\d[^\n]*$/;
/** Deeper than anyone writes, and deep enough to overflow the stack of whatever walks the tree. */
const NESTED_WITHOUT_END = /(?:[>*+-] ?|\d{1,9}[.)] ){100}/;

export function parseMarkdown(text: string): Root {
  const disabled = [
    ...LEFT_AS_TEXT,
    ...(OPENS_WITH_NUMBER.test(text.trim()) ? ['list'] : []),
    ...(NESTED_WITHOUT_END.test(text.replace(/-{3,}/g, '')) ? ['list', 'blockQuote', 'attention'] : []),
  ];
  // The parser skips a byte order mark without counting it, which would shift every offset.
  return fromMarkdown(text.replace(/^\ufeff/, ' '), {
    extensions: [gfmTable(), { disable: { null: disabled } }],
    mdastExtensions: [gfmTableFromMarkdown()],
  });
}

export const spanOf = ({ position }: Nodes): Span => ({
  start: position?.start.offset ?? 0,
  end: position?.end.offset ?? 0,
});
