import { statementOf } from '../../checking/judge-checker';
import { inTurn, unique } from '../../core/lists';
import type { Claim, Judge } from '../../core/ports';
import { quoted } from '../../core/quoting';
import { LEANS_BACK } from '../../text/vocabulary';
import { estimateTokens } from '../../text/windows';
import { words } from '../../text/words';

const TASK =
  'Break a statement into its separate facts, one a line. Each is a short sentence that names its subject, ' +
  "in the statement's language. Add nothing and drop nothing.\n";
const MAX_FACTS = 8;
const JOINS_FACTS = /[,;，；、]|\b(?:and|but|which|who|while|because)\b/;

/** Writing is what a judge is slowest at, so a sentence that is one self-contained fact already is kept as it is. */
function isAtomic({ text, own }: Claim): boolean {
  if (text !== own) return true;
  const details = words(text).filter(({ kind }) => kind === 'number' || kind === 'name');
  return !LEANS_BACK.test(text) && !JOINS_FACTS.test(text) && details.length < 2;
}

/** Splits sentences one by one, so that each claim keeps its place in the text and no sentence can be skipped. */
export async function atomicClaims(sentences: Claim[], question: string | undefined, judge: Judge): Promise<Claim[]> {
  const split = await inTurn(sentences, async (sentence) => {
    if (isAtomic(sentence)) return [sentence];
    const maxTokens = 60 + 4 * estimateTokens(sentence.text);
    const facts = await judge.write(`${TASK}${quoted('question', question)}`, statementOf(sentence), {
      kind: 'lines',
      min: 1,
      max: MAX_FACTS,
      maxTokens,
    });
    return unique(facts).map((text) => ({ start: sentence.start, end: sentence.end, text, own: text }));
  });
  return split.flat();
}
