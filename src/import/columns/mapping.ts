import { InputError } from '../../core/errors';
import { guessFromCells, soleQuestions } from './cell-guess';
import { hasShapeOf, holdsFigures, holdsLabels, holdsPassages } from './cell-kinds';
import { ambiguityAmong, ambiguitiesOf, type Ambiguity } from './ambiguous-columns';
import { meaningOf, normalName, TARGETS, type Mapping, type Target } from './names';
import { firstCells, type Column, type Table } from '../table';

export interface Guess {
  mapping: Mapping;
  /** Fields that the file allows more than one reading of. */
  ambiguities: Ambiguity[];
  /** Fields that only their cells speak for. They are in `mapping`, and the user should confirm them. */
  fromCells?: Mapping;
}

export const LIST_TARGETS: readonly Target[] = [
  'contexts',
  'reference',
  'reference_contexts',
  'context_ids',
  'reference_context_ids',
  'other_answers',
  'unread_sources',
];
const IN_REFERENCE = /^(?:reference(?:_?outputs?)?|expected(?:_?output)?)\./i;
/** Settings, scores and traces, whose inner keys only happen to be named like fields. */
export const BOOKKEEPING =
  /^(?:metadata|provider|gradingResult|testCase|prompt|feedback|scores|metrics\w*|.*\.metadata)\./i;
const HINTS: Partial<Record<Target, RegExp>> = {
  answer: /answer|response|reply|回答|답변/i,
  question: /question|query|问题|질문/i,
};

const HINTS_AT_PASSAGES = /retriev|context|passage|chunk|snippet/i;
const HINTS_AT_GOLD = /reference|expected|gold|truth|ideal/i;
const HINTS_AT_REMARKS = /query|question|reason|explan|feedback|relevan|precision|recall/i;

/** Columns whose names only hint at a field, and whose cells bear it out. */
function hintedAt(target: Target, table: Table, free: Column[]): string[] {
  const unknown = free.filter((column) => column.isLeaf && !meaningIn(column) && !HINTS_AT_GOLD.test(column.name));
  const fitting = unknown.filter((column) => {
    const { name } = column;
    if (target !== 'contexts')
      return HINTS[target]?.test(name) && !holdsFigures(table, column) && !holdsLabels(table, column);
    return (
      HINTS_AT_PASSAGES.test(name) &&
      !HINTS_AT_REMARKS.test(name) &&
      !BOOKKEEPING.test(name) &&
      holdsPassages(table, column)
    );
  });
  return fitting.map(({ name }) => name);
}

function meaningIn({ name }: Column): ReturnType<typeof meaningOf> {
  const meaning = meaningOf(name.split('.').at(-1) ?? '') ?? meaningOf(name);
  if (!meaning || BOOKKEEPING.test(name) || (meaning.target === 'id' && /\./.test(name.replace(/^inputs\./, ''))))
    return undefined;
  if (!IN_REFERENCE.test(name)) return meaning;
  return meaning.target === 'answer'
    ? { target: 'reference', rank: 0 }
    : meaning.target === 'contexts'
      ? { target: 'reference_contexts', rank: 0 }
      : meaning;
}

function candidatesFor(target: Target, table: Table, free: Column[]): { names: string[]; numbered: boolean } {
  const named = free.flatMap((column) => {
    const meaning = meaningIn(column);
    // A loosely named column of figures is a score or a count.
    const fits =
      meaning?.target === target &&
      hasShapeOf(target, table, column) &&
      (meaning.rank === 0 || /ids?$|conversation/.test(target) || !holdsFigures(table, column));
    if (!fits) return [];
    const isCount = column.path.length > 1 && !/ids?$/.test(target) && holdsFigures(table, column);
    return [{ ...meaning, name: column.name, isEmpty: !firstCells(table, column).length, isCount }];
  });
  // Such as `tokens.answer` beside `answer`.
  const hasText = named.some(({ isCount, isEmpty }) => !isCount && !isEmpty);
  const inner = named.filter(
    ({ name, isCount }) => !named.some((other) => other.name.startsWith(`${name}.`)) && !(isCount && hasText),
  );
  // An empty column keeps its place before a filled one of a higher number.
  const used = inner.filter(({ isEmpty }) => !isEmpty);
  const filled = used.length
    ? inner.filter(({ isEmpty, number = Infinity }) => !isEmpty || used.some((other) => number < (other.number ?? 0)))
    : inner.slice(0, 1);
  const surest = filled.filter(({ rank }) => filled.every((other) => rank <= other.rank));
  const numbered = surest.some(({ number }) => number !== undefined);
  if (surest.length)
    return { names: surest.sort((a, b) => (a.number ?? 0) - (b.number ?? 0)).map(({ name }) => name), numbered };
  const hinted = hintedAt(target, table, free);
  return { names: target === 'contexts' && hinted.length > 1 ? [] : hinted, numbered: false };
}

/** Fills in the fields that `given` leaves open. */
export function guessMapping(table: Table, given: Mapping = {}): Guess {
  const { mapping, ambiguities }: Guess = { mapping: { ...given }, ambiguities: [] };
  const isTaken = ({ name }: Column): boolean => Object.values(mapping).flat().includes(name);
  const named = (normal: string): Column | undefined =>
    table.columns.find((column) => normalName(column.name) === normal && !isTaken(column));
  for (const target of TARGETS.filter((one) => !given[one])) {
    const known = table.fields?.[target]?.filter((name) => !Object.values(given).flat().includes(name));
    if (known) mapping[target] = known.slice(0, 1);
    if (known && known.length > 1) ambiguities.push(ambiguityAmong(target, known));
  }
  // In DeepEval's files, `context` is the gold passages.
  const gold = named('context');
  if (gold && named('retrievalcontext')) mapping.reference_contexts ??= [gold.name];
  for (const target of TARGETS.filter((one) => !mapping[one])) {
    const { names, numbered } = candidatesFor(
      target,
      table,
      table.columns.filter((column) => !isTaken(column)),
    );
    if (names.length === 1 || numbered) mapping[target] = names;
    else if (names.length && target !== 'id' && target !== 'conversation')
      ambiguities.push(ambiguityAmong(target, names));
  }
  const free = table.columns.filter((column) => !isTaken(column) && !BOOKKEEPING.test(column.name));
  const further = ambiguitiesOf(mapping, table, free).filter(({ target }) => !given[target]);
  const sure = Object.entries(mapping).filter(([field]) => !further.some(({ target }) => target === field));
  const lacksAnswers =
    !mapping.answer && !mapping.reference_contexts && !mapping.reference_context_ids && !ambiguities.length;
  const fromCells = lacksAnswers ? guessFromCells(table, mapping, free) : undefined;
  const listed = mapping.question || fromCells || ambiguities.length ? undefined : soleQuestions(table, free);
  return {
    mapping: { ...Object.fromEntries(sure), ...fromCells, ...listed },
    ambiguities: [...ambiguities, ...further],
    fromCells,
  };
}

export const columnNamed = (name: string, { columns }: Pick<Table, 'columns'>): Column | undefined =>
  columns.find((one) => one.name === name) ?? columns.find((one) => name && normalName(one.name) === normalName(name));

export const isLeftOut = (name: string): boolean => /^(?:none)?$/i.test(name);

/** Reads `field=column` pairs. A list field may be given several times, and `none` leaves a field out. */
export function parseMapping(pairs: readonly string[], { columns }: Table): Mapping {
  const mapping: Mapping = {};
  for (const pair of pairs) {
    const [, field = '', name = ''] = /^([^=]+)=(.*)$/s.exec(pair) ?? [];
    const target = TARGETS.find((one) => normalName(one) === normalName(field));
    if (!target) throw new InputError(`"${pair}" should be field=column. The fields are: ${TARGETS.join(', ')}.`);
    const column = columnNamed(name, { columns });
    if (!column && !isLeftOut(name))
      throw new InputError(
        `There is no column "${name}". The columns are: ${columns.map((one) => one.name).join(', ')}.`,
      );
    if (mapping[target] && !LIST_TARGETS.includes(target))
      throw new InputError(`The ${target} can come from one column only.`);
    mapping[target] = [...(mapping[target] ?? []), ...(column ? [column.name] : [])];
  }
  return mapping;
}
