// What can be had with no model at all.
import { share } from '../src/core/lists';
import { words } from '../src/text/wording/words';

const tokens = (text) => words(text).map((word) => word.text);

export function wordShare(text, other) {
  const known = new Set(tokens(other));
  return share(tokens(text), (token) => known.has(token));
}

export const inContexts = ({ answer, contexts }) => wordShare(answer, contexts.join('\n'));
export const referenceRecall = ({ answer, reference }) => Math.max(...reference.map((text) => wordShare(text, answer)));
export const valued = (rows, valueOf) => rows.map((row) => ({ ...row, value: valueOf(row) }));
