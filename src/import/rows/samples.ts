import { InputError } from '../../core/errors';
import { grouped } from '../../core/lists';
import type { Sample } from '../../core/sample';
import { listOf, rubricOf, textOf } from './cell-values';
import { UNQUOTED } from '../logs/message';
import { unpacked } from '../logs/values';
import { LIST_TARGETS } from '../columns/mapping';
import { meaningOf, TARGETS, type Mapping, type Target } from '../columns/names';
import { namesDocuments, passagesById, typedIds } from './passage-shapes';
import { isBlank, isRecord, valueAt, type Fields, type Column, type Table } from '../table';
import { callsIn, completeTurn, historyIn } from './conversation-fields';

export interface ReadRow {
  line: number;
  /** Its id is empty where the file gives none. */
  sample: Sample;
  /** Its passages were one text in the file, not a list. */
  onePassage: boolean;
  dropped: boolean;
  /** A passage moved up, into the place of a blank one. */
  shifted?: boolean;
  /** The files that its passages come from. */
  sources?: string[];
  fault?: string;
}

/** What parts the passages in one cell, and the ids; empty for nothing. */
export interface Separators {
  separator?: string;
  idSeparator?: string;
}

const PASSAGE_TARGETS: readonly Target[] = ['contexts', 'reference_contexts', 'context_ids', 'reference_context_ids'];
/** The index that pandas writes, under no name. */
const INDEX_COLUMN = /^(?:Column 1|Unnamed: 0|__index_level_0__)$/;

const MANY_COLUMNS = 100;

function extraColumns({ columns, rows }: Table, mapping: Mapping): Column[] {
  // A conversation's id stays a column too, unless it has the field's own name.
  const mapped = new Set(
    Object.entries(mapping).flatMap(([target, names]) =>
      names.filter((name) => target !== 'conversation' || name === target),
    ),
  );
  const isMapped = (name: string): boolean =>
    name.split('.').some((_, index, parts) => mapped.has(parts.slice(0, index + 1).join('.')));
  const isIndex = (column: Column): boolean =>
    INDEX_COLUMN.test(column.name) &&
    rows.every(({ cells, fault }) => fault ?? /^\d+$/.test(textOf(valueAt(cells, column)) ?? ''));
  return columns.filter((column) => column.isLeaf && !isIndex(column) && !isMapped(column.name));
}

/** Langfuse writes a reference as JSON, under a name such as "Expected Output". */
function unwrapped(value: unknown): unknown {
  const held = typeof value === 'string' && /^\s*\{/.test(value) ? unpacked(value) : undefined;
  const [only, other] = isRecord(held) ? Object.entries(held) : [];
  return only && !other && /^(?:reference|answer)$/.test(meaningOf(only[0])?.target ?? '') ? only[1] : value;
}

function asList(sample: Sample, target: Target, value: unknown, separator: string | undefined): unknown[] | undefined {
  if (target === 'contexts') return passagesById(value);
  if (target === 'reference') return value === unwrapped(value) ? undefined : [unwrapped(value)];
  // The keys may only count the passages, so gold ones are matched by their text.
  if (target === 'reference_contexts') return passagesById(value)?.map(({ text }) => text);
  if (!target.endsWith('_ids') || typeof value !== 'string' || sample.context_ids?.includes(value.trim()))
    return undefined;
  return separator !== undefined && value.includes(separator) ? undefined : typedIds(value);
}

/** `position` is the column's among those of its field. */
function fill(row: ReadRow, target: Target, position: number, value: unknown, separator: string | undefined): void {
  const { sample } = row;
  if (isBlank(value)) return;
  if (target === 'rubric') sample.rubric = rubricOf(value);
  else if (target === 'history') sample.history = historyIn(value);
  else if (target === 'reference_tool_calls') sample[target] = callsIn(value).calls;
  else if (target === 'tool_calls') {
    const { calls, unread } = callsIn(value);
    sample.tool_calls = calls;
    if (unread.length) sample.unread_sources = unread;
  } else if (!LIST_TARGETS.includes(target)) {
    const text = textOf(value);
    if (text) sample[target as 'answer'] = text;
  } else {
    const field = target as 'contexts';
    const {
      texts = [],
      ids,
      sources,
      isList,
      dropped,
      shifted,
      pointers,
    } = listOf(
      asList(sample, target, value, separator) ?? value,
      PASSAGE_TARGETS.includes(target) ? separator : undefined,
    ) ?? {};
    if (pointers && target === 'contexts') {
      sample.unread_sources = [UNQUOTED];
      if (pointers.length) sample.context_ids = pointers;
      return;
    }
    // An empty list of retrieved passages says that nothing was found; any other empty list says nothing.
    if (texts.length || target === 'contexts' || target === 'context_ids') {
      const all = (sample[field] ??= []);
      for (const text of texts) all.push(text);
    }
    if (target === 'contexts') row.onePassage = !isList && sample.contexts?.length === 1;
    if (sources && target === 'contexts') row.sources = sources;
    if (ids && target === 'contexts') sample.context_ids = ids;
    if (ids && target === 'reference_contexts') sample.reference_context_ids = ids;
    row.dropped ||= dropped === true;
    if (target === 'contexts' && !dropped && (shifted || position > (sample.contexts?.length ?? 0) - texts.length))
      row.shifted = true;
  }
}

/** A claim cannot be checked against a file's name. Gold passages may be such names too, and are then matched with them. */
function takeNamesForIds({ sample }: ReadRow): void {
  if (!sample.contexts?.length || sample.reference_contexts || !sample.contexts.every(namesDocuments)) return;
  sample.context_ids ??= sample.contexts;
  sample.unread_sources = [UNQUOTED];
  delete sample.contexts;
}

/** Each row of the table under the mapping. */
export function readRows(table: Table, mapping: Mapping, separators: Separators = {}): ReadRow[] {
  const { separator, idSeparator = separator } = separators;
  const columns = new Map(table.columns.map((column) => [column.name, column]));
  const extras = extraColumns(table, mapping);
  const sources = TARGETS.flatMap((target) =>
    (mapping[target] ?? []).flatMap((name, position) => {
      const column = columns.get(name);
      return column ? [{ target, column, position }] : [];
    }),
  );
  // Where each record has keys of its own, a row costs only as much as it holds.
  const extrasUnder = grouped(extras, ({ path }) => path[0]);
  const extrasIn = (cells: Fields): Column[] =>
    extras.length > MANY_COLUMNS ? Object.keys(cells).flatMap((key) => extrasUnder.get(key) ?? []) : extras;
  const extraOf = (cells: Fields): Fields =>
    Object.fromEntries(
      extrasIn(cells)
        .map((column) => [column.name, valueAt(cells, column)] as const)
        .filter(([, value]) => !isBlank(value)),
    );
  return table.rows.map(({ line, cells, shown, fault, carried }) => {
    const row: ReadRow = { line, sample: { id: '', extra: {} }, onePassage: false, dropped: false, fault };
    for (const { target, column, position } of fault ? [] : sources) {
      try {
        // A column of ids outranks the ids inside the passages.
        if (position === 0 && target.endsWith('_ids')) delete row.sample[target as 'context_ids'];
        fill(
          row,
          target,
          position,
          shown?.get(column.name) ?? valueAt(cells, column),
          target.endsWith('_ids') ? idSeparator : separator,
        );
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
        row.fault ??= `has a cell under "${column.name}" that ${error.message}`;
      }
    }
    // A file's name serves citations, but gold ids may name something else.
    if (row.sources && row.sources.length === row.sample.contexts?.length && !row.sample.reference_context_ids)
      row.sample.context_ids ??= row.sources;
    if (carried !== undefined) row.sample.position = { turn: 1, turns: 1, carried };
    if (row.sample.reference_tool_calls && mapping.tool_calls?.length) row.sample.tool_calls ??= [];
    if (!table.format) takeNamesForIds(row);
    if (!table.format) completeTurn(row.sample);
    if (extras.length) row.sample.extra = extraOf(cells);
    return row;
  });
}
