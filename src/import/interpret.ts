import { unique } from '../core/lists';
import { isLaterTry } from '../core/repeats';
import { FIELD_NAMES, fieldsOf, type Field, type Sample } from '../core/sample';
import { guessMapping, type Guess } from './columns/mapping';
import { normalName, type Mapping, type Target } from './columns/names';
import { joinPassageRows, looksLikePassageRows } from './rows/passage-rows';
import { isCutByPrinting } from './rows/passage-shapes';
import { readRows, type ReadRow, type Separators } from './rows/samples';
import { idSplitHint, splitHint, type SplitHint } from './columns/split-hint';
import { unusedHint, type UnusedHint } from './columns/unused-columns';
import { naming } from './logs/format';
import { settleNumberStyles } from './rows/number-style';
import { summaryRows } from './rows/totals';
import { unitsRow } from './rows/units';
import type { Table } from './table';
import { placeTurns } from './rows/conversation-fields';
import { askingFault } from '../core/assistant';

export interface Choices extends Separators {
  mapping?: Mapping;
  /** What parted the passages in an earlier file with these columns. It is offered, unless `separator` is set. */
  offeredSeparator?: string;
  /** Whether rows with the same question and answer are one answer with several passages. */
  joinRows?: boolean;
}

/** Something that only the user can settle. */
export type Question = { message: string } & (
  | { about: 'column'; target: Target; candidates: string[] }
  | { about: 'guess'; mapping: Mapping }
  | { about: 'clash'; column: string; field: Field }
  | { about: 'separator' }
  | { about: 'joinRows' }
  | { about: 'sheet' }
);

export interface Interpretation {
  mapping: Mapping;
  samples: Sample[];
  questions: Question[];
  /** The rows that cannot be read, each with its place and cause. They are not among the samples. */
  faults: string[];
  notes: string[];
  splitHint?: SplitHint;
  unusedHint?: UnusedHint;
}

function listed(rows: readonly ReadRow[], unit: string, what: string): string[] {
  const all = unique(rows.map(({ line }) => line));
  const lines = all.slice(0, 5).join(', ') + (all.length > 5 ? ` and ${all.length - 5} more` : '');
  return all.length ? [`${what}: ${unit.toLowerCase()}${all.length > 1 ? 's' : ''} ${lines}.`] : [];
}

/** The rows that equal an earlier one. `keyOf` is cheap and narrows the search; `same` decides. */
function repeated(
  rows: readonly ReadRow[],
  keyOf: (sample: Sample) => string,
  same: (a: Sample, b: Sample) => boolean,
): ReadRow[] {
  const latest = new Map<string, Sample>();
  return rows.filter(({ sample }) => {
    const key = keyOf(sample);
    const earlier = latest.get(key);
    latest.set(key, sample);
    return earlier !== undefined && same(earlier, sample);
  });
}

function notesOn(rows: readonly ReadRow[], { unit }: Table, mapping: Mapping): string[] {
  const content = (sample: Sample): string =>
    JSON.stringify({ ...sample, id: '', conversation: '', position: '', extra: '' });
  const unchecked = rows.flatMap(({ sample }) => (sample.unread_sources ? [sample] : []));
  const kinds = unique(unchecked.flatMap(({ unread_sources = [] }) => unread_sources)).slice(0, 10);
  const duplicates = repeated(
    rows.filter(({ sample }) => !isLaterTry(sample)),
    ({ question, answer }) => `${question}\n${answer}`,
    (a, b) => fieldsOf(a).length > 0 && content(a) === content(b),
  );
  return [
    ...listed(
      mapping.answer?.length ? rows.filter(({ sample }) => !sample.answer) : [],
      unit,
      'Empty answer, so most metrics will skip',
    ),
    ...naming(
      `Some sources cannot be read from the file: ${kinds.join('; ')}. Rows that will not be checked against their sources`,
      unchecked.map(({ id }) => id),
    ),
    ...listed(duplicates, unit, 'Duplicate of an earlier row, and kept'),
    ...listed(
      repeated(
        rows,
        ({ id }) => id,
        () => true,
      ),
      unit,
      'Id used before',
    ),
    ...listed(
      rows.filter(({ dropped }) => dropped),
      unit,
      'NumPy left items out of a list ("...") when the file was written',
    ),
    ...listed(
      rows.filter(({ sample }) => sample.contexts?.some(isCutByPrinting)),
      unit,
      'A passage was cut to 100 characters when the file was written, so true claims may be flagged',
    ),
    ...listed(
      rows.filter(({ shifted }) => shifted),
      unit,
      'A blank passage was left out, so citations by number may point wrongly',
    ),
  ];
}

const hasOnlyReferences = ({ answer, question, reference }: Mapping): boolean => !answer && !!question && !!reference;

function noAnswers({ columns }: Table, mapping: Mapping): Question[] {
  const ranksOnly =
    (mapping.context_ids && mapping.reference_context_ids) ?? (mapping.contexts && mapping.reference_contexts);
  const names = columns.slice(0, 30).map(({ name }) => (name.length > 200 ? `${name.slice(0, 40)}…` : name));
  const message = `No column holds answers. The columns are: ${names.join(', ')}.`;
  const isGoldenSet = hasOnlyReferences(mapping) && mapping.reference_contexts;
  return (mapping.answer ?? ranksOnly ?? isGoldenSet)
    ? []
    : [{ about: 'column', target: 'answer', candidates: [], message }];
}

function columnQuestions(table: Table, { mapping, ambiguities, fromCells }: Guess): Question[] {
  const questions: Question[] = ambiguities.map((ambiguity) => ({ about: 'column', ...ambiguity }));
  if (!ambiguities.some(({ target }) => target === 'answer')) questions.push(...noAnswers(table, mapping));
  if (fromCells) {
    const guesses = Object.entries(fromCells).map(
      ([field, [name]]) => `"${name}" holds the ${FIELD_NAMES[field as Field]}`,
    );
    const message = `No column is named as the answers. By their cells, ${guesses.join(', and ')}.`;
    questions.push({ about: 'guess', mapping: fromCells, message });
  }
  const [column] = mapping.answer ?? [];
  for (const field of ['reference', 'contexts'] as const) {
    if (column === undefined || !mapping[field]?.includes(column)) continue;
    const message = `"${column}" cannot be both the answer and the ${FIELD_NAMES[field]}: every row would pass.`;
    questions.push({ about: 'clash', column, field, message });
  }
  return questions;
}

/** What `ask` writes when every request fails. Its errors must not be taken for the answers. */
const holdsOnlyFailedRequests = ({ rows }: Table): boolean =>
  rows.length > 0 && rows.every(({ cells }) => cells.answer === undefined && askingFault({ extra: cells }));

/** What a table means as samples, given what the user has chosen so far. */
export function interpret(table: Table, choices: Choices = {}): Interpretation {
  const guess = guessMapping(table, { ...(holdsOnlyFailedRequests(table) && { answer: [] }), ...choices.mapping });
  const [{ mapping }, questions] = [guess, columnQuestions(table, guess)];
  const { rivals = [] } = table.sheets ?? {};
  if (rivals.length > 1)
    questions.push({
      about: 'sheet',
      message: `${rivals.length} sheets could hold the answers: ${rivals.join(', ')}.`,
    });

  const all = readRows(table, mapping, choices);
  const isGrid = table.headerRow !== undefined && !table.format;
  const totals = isGrid ? summaryRows(all) : new Set<ReadRow>();
  const units = isGrid ? unitsRow(all) : undefined;
  const read = totals.size || units ? all.filter((row) => !totals.has(row) && row !== units) : all;
  const [passages = ''] = mapping.contexts ?? [];
  const hasBars = (row: ReadRow): boolean => row.onePassage && /[^\s|-]\|[^\s|-]/.test(row.sample.contexts?.[0] ?? '');
  if (choices.separator === undefined && normalName(passages) === 'retrievalcontext' && read.some(hasBars)) {
    questions.push({
      about: 'separator',
      message: `"${passages}" holds "|", which may part its passages, as in DeepEval's files, or be part of the text.`,
    });
  }
  // Rows that share an id are surely one answer; without ids they could be the results of different retrievers.
  const mayJoin = choices.joinRows === undefined && looksLikePassageRows(read);
  if (mayJoin && !mapping.id?.length) {
    questions.push({
      about: 'joinRows',
      message: 'Rows repeat a question and answer with another passage, so the file may have one row for each passage.',
    });
  }
  const rows = joinPassageRows(read, choices.joinRows ?? mayJoin);
  rows.forEach(({ sample }, index) => (sample.id ||= String(index + 1)));
  const good = rows.filter(({ fault }) => !fault);
  const joined =
    rows.length < read.length ? [`${read.length} rows of passages were joined into ${rows.length} answers.`] : [];
  const samples = good.map(({ sample }) => sample);
  const styles = isGrid
    ? settleNumberStyles(
        samples,
        table.columns.map(({ name }) => name),
      )
    : [];
  if (mapping.conversation?.length) placeTurns(samples, !mapping.history);
  const referencesOnly =
    hasOnlyReferences(mapping) && !questions.length
      ? ['The file has questions and references, but no answers to judge.']
      : [];
  const passageHint = choices.separator === undefined ? splitHint(good, passages, choices.offeredSeparator) : undefined;
  return {
    mapping,
    samples,
    questions,
    faults: rows.flatMap(({ line, fault }) => (fault ? [`${table.unit} ${line} ${fault}.`] : [])),
    notes: [
      ...table.notes,
      ...listed(units ? [units] : [], table.unit, 'Gives the units of the columns, and was left out'),
      ...listed([...totals], table.unit, 'Sums up the other rows, and was left out'),
      ...joined,
      ...styles,
      ...referencesOnly,
      ...notesOn(good, table, mapping),
    ],
    splitHint: passageHint ?? (choices.idSeparator === undefined ? idSplitHint(good) : undefined),
    unusedHint: questions.length ? undefined : unusedHint(table, mapping),
  };
}
