import { statementOf } from '../../checking/judge-checker';
import { factWords } from '../../checking/source-index';
import type { ConflictEvidence, Place } from '../../core/evidence';
import { at, best } from '../../core/lists';
import { softmax } from '../../core/numbers';
import type { Claim, Pair, Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import { hasWrongSum } from '../../text/arithmetic';
import { isAmong, keysOf, wordCover, words } from '../../text/words';

/** The entailment model calls any two unlike things a contradiction, so only near certainty counts. */
const QUICK_CERTAINTY = 0.95;
/** Statements under different headings speak of different cases. */
const HEADING = /\n(?:#{1,6} .*|.*[:：]\**[ \t]*|\*\*[^*\n]+\*\*[ \t]*)\n/;
const REASONING = /^(.{12,}?),? (?:because|since|so|therefore|which means(?: that)?) (.{12,})$/i;

const placeOf = ({ start, end }: Claim): Place => ({ field: 'answer', index: 0, start, end });

async function contradictions(pairs: Pair[], { entailer }: Ports): Promise<number[]> {
  const readings = pairs.length ? await entailer.entail(pairs) : [];
  return readings.map((logits) => at(softmax(logits), 2)).map((chance) => (chance >= QUICK_CERTAINTY ? chance : 0));
}

async function yesChances(task: string, questions: string[], { judge }: Ports): Promise<number[]> {
  const replies = questions.length ? await judge.choose(`${task} Reply Yes or No.\n`, questions, ['Yes', 'No']) : [];
  return replies.map((labels) => at(labels, 0));
}

/** Two items of a list differ in their subject and in what is said of it. A conflict differs in one thing. */
function differInOneThing(a: string, b: string): boolean {
  const only = (text: string, other: string) =>
    factWords(text).filter((word) => word.kind !== 'negation' && !isAmong(word, keysOf(words(other))));
  return Math.min(only(a, b).length, only(b, a).length) <= 1 && factWords(a)[0]?.key === factWords(b)[0]?.key;
}

/** Pairs of statements that cannot both be true. Each statement is tried against the earlier one most like it. */
export async function conflictingStatements(
  answer: string,
  claims: Claim[],
  ports: Ports,
): Promise<ConflictEvidence[]> {
  const pairs = claims
    .slice(1)
    .map(
      (claim, index) => [best(claims.slice(0, index + 1), ({ text }) => wordCover(claim.text, text)), claim] as const,
    )
    .filter(([a, b]) => !HEADING.test(answer.slice(a.end, b.start)))
    .filter(([a, b]) => (ports.mode === 'judge' ? wordCover(b.text, a.text) > 0 : differInOneThing(a.text, b.text)));
  const texts = pairs.map(([a, b]) => ({ premise: statementOf(a), hypothesis: statementOf(b) }));
  const chances =
    ports.mode === 'judge'
      ? await yesChances(
          'Do two statements from one answer contradict each other?',
          texts.map(({ premise, hypothesis }) => quoted('statement', premise) + quoted('statement', hypothesis)),
          ports,
        )
      : await contradictions(texts, ports);
  return pairs
    .map((pair, index): ConflictEvidence => ({
      kind: 'conflict',
      at: pair.map(placeOf),
      probability: at(chances, index),
    }))
    .filter(({ probability }) => probability > 0.5);
}

/** Statements whose causes, conditions or numbers do not hold together. */
export async function faultyReasoning(claims: Claim[], ports: Ports): Promise<ConflictEvidence[]> {
  const reasoned = claims.filter(
    ({ text }) => REASONING.test(text) || (ports.mode === 'judge' && /\d|\bif\b/i.test(text)),
  );
  const chances =
    ports.mode === 'judge'
      ? await yesChances(
          'Does a statement hold a fault of logic: a cause that does not lead to its effect, conditions that exclude each other, or numbers that do not add up?',
          reasoned.map(({ text }) => quoted('statement', text)),
          ports,
        )
      : await contradictions(
          reasoned.map(({ text }) => ({
            premise: text.replace(REASONING, '$1.'),
            hypothesis: text.replace(REASONING, '$2'),
          })),
          ports,
        );
  return claims.flatMap((claim): ConflictEvidence[] => {
    const probability = hasWrongSum(claim.text) ? 1 : (chances[reasoned.indexOf(claim)] ?? 0);
    return probability > 0.5 ? [{ kind: 'conflict', at: [placeOf(claim)], probability }] : [];
  });
}
