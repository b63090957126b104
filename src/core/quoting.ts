const TAGS = ['question', 'answer', 'answer_a', 'answer_b', 'reference', 'source', 'statement', 'feedback'] as const;
const LOOKS_LIKE_TAG = new RegExp(`<(?=\\s*/?\\s*(?:${TAGS.join('|')})\\s*>)`, 'gi');

/** Users' text between tags in a prompt. Nothing in the text can close the tag or open another. */
export function quoted(tag: (typeof TAGS)[number], text: string | undefined): string {
  return text === undefined ? '' : `<${tag}>${text.trimStart().replace(LOOKS_LIKE_TAG, '&lt;')}</${tag}>\n`;
}
