// Where the columns' names allow more than one reading.
import { share } from '../../core/lists';
import { normalName, type Mapping, type Target } from './names';
import { firstCells, type Column, type Table } from '../table';

export interface Ambiguity {
  target: Target;
  message: string;
  candidates: string[];
}

const SYSTEM = 'bot|gpt|llm|model|assistant|agent|system|rag|claude|gemini|llama|predicted|generated|actual|ai';
const SYSTEM_OUTPUT = new RegExp(
  `^(?:output|prediction|completion|generation|reply)$|^(?!raw).*(?:^|chat|[^a-z])(?:${SYSTEM}).{0,12}(?:answer|response|reply|output)$`,
  'i',
);
const REPEAT = / \(\d+\)$/;

export const ambiguityAmong = (target: Target, candidates: string[], advice = ''): Ambiguity => ({
  target,
  candidates,
  message: `${candidates.length} columns could be the ${target.replaceAll('_', ' ')}: ${candidates.map((name) => `"${name}"`).join(', ')}.${advice}`,
});

/** Two systems side by side repeat "Answer" and "Context", and then the repeats are not numbered passages. */
function sideBySide(table: Table, mapping: Mapping): Ambiguity[] {
  const amongRepeats = (target: Target): Ambiguity[] => {
    const stem = mapping[target]?.[0]?.replace(REPEAT, '');
    const repeats = table.columns.filter(({ name }) => name.replace(REPEAT, '') === stem);
    const contents = new Set(repeats.map((column) => JSON.stringify(firstCells(table, column))));
    const names = repeats.map(({ name }) => name);
    return contents.size > 1 ? [ambiguityAmong(target, names)] : [];
  };
  const aboutAnswer = amongRepeats('answer');
  return aboutAnswer.length ? [...aboutAnswer, ...amongRepeats('contexts')] : [];
}

function nestedOutput({ answer: [answer = ''] = [], question: [question = ''] = [], contexts }: Mapping): Ambiguity[] {
  if (!/^outputs?\./.test(answer) || !/^inputs?\./.test(question) || /^outputs?\./.test(contexts?.[0] ?? '')) return [];
  const message = `"${answer}" is the system's answer in an export of results, but the reference in an export of a data set.`;
  return [{ target: 'answer', candidates: [answer], message }];
}

/** A column of single words, or one that repeats a few phrases, holds verdicts. */
const holdsProse = (cells: unknown[]): boolean =>
  share(cells, (cell) => typeof cell === 'string' && /\S\s+\S/.test(cell)) > 0.5 &&
  new Set(cells).size > 0.7 * cells.length;

/** Sets of questions call the right answer "answer". Beside a column that names a system's output, it may be that. */
function goldAnswer(table: Table, { answer: [answer = ''] = [], question }: Mapping, free: Column[]): Ambiguity[] {
  if (!/^answers?$/.test(normalName(answer))) return [];
  const answers = new Set(table.columns.flatMap((column) => (column.name === answer ? firstCells(table, column) : [])));
  // LangChain writes "query" and "result". Elsewhere a result is a verdict.
  const isOutput = ({ name }: Column): boolean =>
    SYSTEM_OUTPUT.test(name) || (name === 'result' && question?.[0] === 'query');
  const outputs = free.filter(isOutput).filter((column) => {
    const cells = firstCells(table, column);
    return holdsProse(cells) && cells.some((cell) => !answers.has(cell));
  });
  const advice = ` If "${answer}" holds the right answers, make it the reference.`;
  return outputs.length ? [ambiguityAmong('answer', [...outputs.map(({ name }) => name), answer], advice)] : [];
}

/** Ambiguities in a mapping whose answer column looked sure by its name. `free` are the columns that fill no field. */
export function ambiguitiesOf(mapping: Mapping, table: Table, free: Column[]): Ambiguity[] {
  const repeats = sideBySide(table, mapping);
  return repeats.length || mapping.reference
    ? repeats
    : [...nestedOutput(mapping), ...goldAnswer(table, mapping, free)];
}
