import type { Nodes, Root } from 'mdast';
import { fromMarkdown } from 'mdast-util-from-markdown';
import { gfmTableFromMarkdown } from 'mdast-util-gfm-table';
import { gfmTable } from 'micromark-extension-gfm-table';
import type { Span } from '../core/evidence';

/** HTML stays text. Indentation does not make code, since extracted and blanked text is full of it. */
const LEFT_AS_TEXT = { disable: { null: ['htmlFlow', 'htmlText', 'codeIndented'] } };

export const parseMarkdown = (text: string): Root =>
  // The parser skips a byte order mark without counting it, which would shift every offset.
  fromMarkdown(text.replace(/^\ufeff/, ' '), {
    extensions: [gfmTable(), LEFT_AS_TEXT],
    mdastExtensions: [gfmTableFromMarkdown()],
  });

export const spanOf = ({ position }: Nodes): Span => ({
  start: position?.start.offset ?? 0,
  end: position?.end.offset ?? 0,
});
