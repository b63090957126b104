// Whether a figure that the sources do hold stands there for something else: another row, column, plan or call.
import type { Span } from '../core/evidence';
import { sum } from '../core/lists';
import { remembered } from '../core/memo';
import { words, type Word } from '../text/wording/words';
import { sameValue, valuesIn, type Value } from '../values/read';
import { factWords, type SourceIndex } from './source-index';

const CLAUSE_END = /[;；、，]|, |\. | (?:and|or|but|while|whereas) /g;
/** How much a word counts when it stands in a clause with another figure, or in the passage's first line. */
const FURTHER_OFF = 0.4;
/** The same, for a word that only the question or the text before has. */
const IN_CONTEXT = 0.2;
/** A sentence that opens so is about what came before it, whose words then count in full. */
const POINTS_BACK = /^(?:it|its|they|their|this|that)\b/i;
/** A rival must fit this many times as well. */
const CLEARLY_BETTER = 1.2;

/** A figure, and how much each word around it has to do with it. */
interface Cell {
  value: Value;
  weights: Map<string, number>;
}

function clausesOf(text: string): Span[] {
  const ends = [...[...text.matchAll(CLAUSE_END)].map(({ index }) => index), text.length];
  return ends.map((end, position) => ({ start: ends[position - 1] ?? 0, end }));
}

const holds = (outer: Span, { start }: Span): boolean => outer.start <= start && start < outer.end;

const cellsOf = remembered((text): Cell[] => {
  const values = valuesIn(text).filter(({ doubtful, kind }) => !doubtful && kind !== 'code');
  const clauses = values.length ? clausesOf(text) : [];
  return values.map((value) => {
    const others = clauses.filter((clause) => !holds(clause, value) && values.some((other) => holds(clause, other)));
    const weighed = factWords(text)
      .filter((word) => !holds(value, word))
      .map((word): [string, number] => [word.key, others.some((clause) => holds(clause, word)) ? FURTHER_OFF : 1]);
    return { value, weights: new Map(weighed.sort(([, a], [, b]) => a - b)) };
  });
}, 2048);

const isOfKind = (a: Value, b: Value): boolean => a.kind === b.kind && a.unit?.dimension === b.unit?.dimension;

/** The figures of a sentence whose words fit another figure of the sources better. `context` is the text before it. */
export function misplacedIn(text: string, context: string, index: SourceIndex): Span[] {
  const claimed = cellsOf(text);
  if (!claimed.length) return [];
  let title = new Set<string>();
  const known = index.sentences.flatMap((sentence, position) => {
    if (index.sentences[position - 1]?.index !== sentence.index) title = sentence.keys;
    return cellsOf(sentence.text).map((cell) => ({ ...cell, title }));
  });
  const matter = new Map([...factWords(context), ...factWords(text)].map((word): [string, Word] => [word.key, word]));
  const inContext = POINTS_BACK.test(text) ? 1 : IN_CONTEXT;
  return claimed.flatMap(({ value, weights }) => {
    const about = [...matter.values()].filter((word) => !words(value.text).some(({ key }) => key === word.key));
    const fit = (cell: (typeof known)[number]): number =>
      sum(
        about.map(
          (word) =>
            index.weight(word) *
            (weights.get(word.key) ?? inContext) *
            (cell.weights.get(word.key) ?? (cell.title.has(word.key) ? FURTHER_OFF : 0)),
        ),
      );
    const bestFit = (cells: typeof known): number => cells.reduce((top, cell) => Math.max(top, fit(cell)), 0);
    const same = known.filter((cell) => sameValue(cell.value, value));
    // A rival that the sentence gives too has its own place in it.
    const rivals = known.filter(
      (cell) =>
        same[0] && isOfKind(same[0].value, cell.value) && !claimed.some((one) => sameValue(one.value, cell.value)),
    );
    return same.length && bestFit(rivals) > CLEARLY_BETTER * bestFit(same)
      ? [{ start: value.start, end: value.end }]
      : [];
  });
}
