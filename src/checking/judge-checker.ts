import { CellFailure } from '../core/errors';
import type { Verdict } from '../core/evidence';
import { at, best, inTurn } from '../core/lists';
import type { Checker, Claim, Judge, Sorter, Support } from '../core/ports';
import { quoted } from '../core/quoting';
import { wordSorter } from '../text/classifiers/word-sorter';
import { LEANS_BACK } from '../text/wording/vocabulary';
import { estimateTokens, packed } from '../text/token-budget';
import { SourceIndex, type SourceSentence } from './source-index';
import { statements } from './statements';

/** Leaves room for the instructions, the question and a claim in a window of 4,096 tokens. */
const WINDOW_TOKENS = 2800;
/** A judge's probabilities are rounded to five places. */
const TIE_PROBABILITY = 2e-5;
const LABELS = ['A', 'B', 'C', 'D'];
const TASK = `Judge a statement by the sources alone. Check each name, number and negation. Reply with one letter:
A the sources state it
B it clearly follows from them
C they do not say all of it
D they say otherwise
`;

/** A claim as prompt text, after the sentences that it leans on. */
export const statementOf = ({ text, own, before }: Claim): string =>
  (before && LEANS_BACK.test(own) ? `It follows this: ${quoted('answer', before)}` : '') + quoted('statement', text);

/** The sources as prompt text, in as many windows as it takes. Neighbouring windows share a sentence. */
export function sourceWindows(index: SourceIndex): string[] {
  const groups = packed(index.sentences, ({ text }) => estimateTokens(text) + 1, WINDOW_TOKENS);
  return groups.map((group, position) => {
    const passages = new Map<number, SourceSentence[]>();
    for (const one of [...(groups[position - 1]?.slice(-1) ?? []), ...group]) {
      passages.set(one.index, [...(passages.get(one.index) ?? []), one]);
    }
    return [...passages.values()]
      .map((passage) => quoted('source', passage.map(({ text }) => text).join(' ')))
      .join('');
  });
}

function verdictOf([stated = 0, implied = 0, silent = 0, contradicted = 0]: number[]): Verdict {
  if (stated + implied >= 0.5) return stated >= implied ? 'stated' : 'implied';
  return contradicted > silent ? 'contradicted' : 'not_mentioned';
}

const supportIn = ([stated = 0, implied = 0]: number[]): number => stated + implied;

export function judgeChecker(judge: Judge, sorter: Sorter = wordSorter): Checker {
  return {
    async mark(answer, sources, question) {
      const { claims, ...rest } = await statements(answer, question, sorter);
      const supports = claims.length ? await this.check(claims, sources, question) : [];
      return { ...rest, claims: claims.map((claim, index) => ({ ...claim, support: at(supports, index) })) };
    },
    async check(claims, sources, question) {
      const index = new SourceIndex(sources, question);
      const questions = claims.map(statementOf);
      const byWindow = await inTurn(sourceWindows(index), (window) =>
        judge.choose(`${window}${quoted('question', question)}${TASK}`, questions, LABELS),
      );
      return claims.map((claim, position): Support => {
        const readings = byWindow.length ? byWindow.map((window) => at(window, position)) : [[0, 0, 1, 0]];
        // Support in any window counts; failing that, the window that speaks most against the claim.
        const supporting = best(readings, supportIn);
        if (Math.abs(supportIn(supporting) - 0.5) < TIE_PROBABILITY)
          throw new CellFailure('bad_reply', 'The judge gave no verdict: it found a claim as likely supported as not.');
        const reading = supportIn(supporting) >= 0.5 ? supporting : best(readings, (labels) => at(labels, 3));
        return {
          verdict: verdictOf(reading),
          probability: Math.min(1, supportIn(supporting)),
          contradiction: at(reading, 3),
          sources: index.spansFor(claim.text),
          by: 'judge',
        };
      });
    },
  };
}
