// What a column's cells show that it holds, whatever its name says.
import { asText } from '../../core/conversation';
import { mean, share } from '../../core/lists';
import { callsOf } from '../logs/calls';
import { historyOf } from '../logs/messages';
import { unpacked } from '../logs/values';
import type { Target } from './names';
import { firstCells, type Column, type Table } from '../table';

const PASSAGE_LENGTH = 30;

const isFigure = (value: unknown): boolean =>
  typeof value !== 'object' && /^[-\d.,%\s]+$|^(?:true|false)$/i.test(String(value as string));

export const holdsFigures = (table: Table, column: Column): boolean => share(firstCells(table, column), isFigure) > 0.9;

/** Codes and verdicts, such as ANSWERABLE, not_relevant or "Pass". */
const LABEL = /^[["']*(?:[A-Z_]{4,}|[A-Za-z]+_\w+|[Pp]ass(?:ed)?|[Ff]ail(?:ed)?)["'\]]*$/;

export const holdsLabels = (table: Table, column: Column): boolean => shareMatching(table, column, LABEL) > 0.9;

export const meanLength = (table: Table, column: Column): number =>
  mean(firstCells(table, column).map((cell) => asText(cell).length)) || 0;

export const holdsPassages = (table: Table, column: Column): boolean =>
  meanLength(table, column) >= PASSAGE_LENGTH && holdsSentences(table, column);

/** Text of several words that seldom repeats. */
export function holdsSentences(table: Table, column: Column): boolean {
  const texts = firstCells(table, column).map(asText);
  const isWordy = (text: string): boolean => /\p{L}\S*\s+\S|[\p{sc=Han}\p{sc=Thai}]{4}/u.test(text);
  return share(texts, isWordy) > 0.5 && new Set(texts).size >= Math.min(0.3 * texts.length, 8);
}

export const shareMatching = (table: Table, column: Column, pattern: RegExp): number =>
  share(firstCells(table, column), (cell) => pattern.test(asText(cell)));

const isEmptyList = (cell: unknown): boolean => asText(unpacked(cell)) === '[]';
const every = (test: (cell: unknown) => unknown) => (cells: unknown[]) =>
  cells.length > 0 && cells.every((cell) => isEmptyList(cell) || test(cell));
const areCalls = every((cell) => callsOf(cell));

/** Other tools use these fields' names for other things. */
const SHAPES: Partial<Record<Target, (cells: unknown[]) => boolean>> = {
  conversation: every((cell) => typeof cell !== 'object' && asText(cell).length <= 100),
  history: every((cell) => historyOf(cell)),
  tool_calls: areCalls,
  reference_tool_calls: areCalls,
};

export const hasShapeOf = (target: Target, table: Table, column: Column): boolean =>
  SHAPES[target]?.(firstCells(table, column)) ?? true;
