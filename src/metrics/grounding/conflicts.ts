import { contradictionOf, readSentences } from '../../checking/readings';
import { factWords, SourceIndex } from '../../checking/source-index';
import type { ConflictEvidence, Place } from '../../core/evidence';
import { at, best, inTurn } from '../../core/lists';
import type { Claim, Ports } from '../../core/ports';
import { quoted } from '../../core/quoting';
import { isAmong, keysOf, wordCover, words } from '../../text/wording/words';
import { figuresOf } from '../../values/figures';

/** Two statements about unlike things can read as a contradiction, so only near certainty counts. */
const QUICK_CERTAINTY = 0.9;
/** The shorter statement says less, so it contradicts the longer one less surely. */
const REVERSED_CONTRADICTION_PROBABILITY = 0.25;
/** Statements under different headings speak of different cases. */
const HEADING = /\n(?:#{1,6} .*|.*[:：]\**[ \t]*|\*\*[^*\n]+\*\*[ \t]*)\n/;
const REASONING = /^(.{12,}?),? (?:because|since|so|therefore|which means(?: that)?) (.{12,})$/i;

const placeOf = ({ start, end }: Claim): Place => ({ field: 'answer', index: 0, start, end });

interface Pair {
  premise: string;
  hypothesis: string;
}

function contradictions(pairs: Pair[], { entailer }: Ports, least = QUICK_CERTAINTY): Promise<number[]> {
  return inTurn(pairs, async ({ premise, hypothesis }) => {
    const chance = contradictionOf(at(await readSentences([hypothesis], new SourceIndex([premise]), '', entailer), 0));
    return chance >= least ? chance : 0;
  });
}

/** A true contradiction reads as one in either order. */
async function mutualContradictions(pairs: Pair[], ports: Ports): Promise<number[]> {
  const forward = await contradictions(pairs, ports);
  return inTurn(pairs, async ({ premise, hypothesis }, index) => {
    const chance = at(forward, index);
    const [back] = await contradictions(
      chance ? [{ premise: hypothesis, hypothesis: premise }] : [],
      ports,
      REVERSED_CONTRADICTION_PROBABILITY,
    );
    return back ? chance : 0;
  });
}

async function yesChances(task: string, questions: string[], { judge }: Ports): Promise<number[]> {
  const replies = questions.length ? await judge.choose(`${task} Reply Yes or No.\n`, questions, ['Yes', 'No']) : [];
  return replies.map((labels) => at(labels, 0));
}

/**
 * Whether the later statement takes up the earlier one's subject, and one adds little to the other. Two items of a list
 * differ equally, in their subject and in what is said of it; a statement that restates part of a longer one does not.
 */
function speakOfOneThing(earlier: string, later: string): boolean {
  const only = (text: string, other: string): number =>
    factWords(text).filter((word) => word.kind !== 'negation' && !isAmong(word, keysOf(words(other)))).length;
  const added = [only(earlier, later), only(later, earlier)];
  const [fewer, more] = [Math.min(...added), Math.max(...added)];
  const [subject] = factWords(later);
  return (
    subject !== undefined &&
    isAmong(subject, keysOf(words(earlier))) &&
    Math.max(wordCover(earlier, later), wordCover(later, earlier)) >= 0.5 &&
    (fewer <= 1 || (fewer === 2 && more >= 4))
  );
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
    .filter(([a, b]) => (ports.mode === 'judge' ? wordCover(b.text, a.text) > 0 : speakOfOneThing(a.text, b.text)));
  const texts = pairs.map(([a, b]) => ({ premise: a.text, hypothesis: b.text }));
  const chances =
    ports.mode === 'judge'
      ? await yesChances(
          'Do two statements from one answer contradict each other?',
          texts.map(({ premise, hypothesis }) => quoted('statement', premise) + quoted('statement', hypothesis)),
          ports,
        )
      : await mutualContradictions(texts, ports);
  return pairs
    .map((pair, index): ConflictEvidence => ({
      kind: 'conflict',
      at: pair.map(placeOf),
      probability: at(chances, index),
    }))
    .filter(({ probability }) => probability > 0.5);
}

const hasWrongSum = (text: string): boolean =>
  figuresOf(text, { near: '', all: [] }).some(({ standing }) => standing === 'wrong_sum');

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
