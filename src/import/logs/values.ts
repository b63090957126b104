// Logs spell one thing in many ways: in another letter case, under dotted keys, or as JSON inside a text.
import { cached } from '../cached';
import { isTooDeep } from '../limits';
import { LiteralError, parseLiteral } from '../rows/python-literal';
import { normalKey } from '../columns/names';
import { isBlank, isRecord, type Fields } from '../table';

/** The value that a text encodes, once or twice; anything else as it is. */
export function unpacked(value: unknown, times = 2): unknown {
  if (!times || typeof value !== 'string' || !/^\s*(?:["{]|\[\s*["'{[(\]])/.test(value)) return value;
  try {
    const parsed = parseLiteral(value.trim());
    return isTooDeep(parsed) ? value : unpacked(parsed, times - 1);
  } catch (error) {
    if (error instanceof LiteralError) return value;
    throw error;
  }
}

const partsOfKey = cached((key) => {
  const dot = key.indexOf('.');
  return dot > 0 ? { head: normalKey(key.slice(0, dot)), rest: key.slice(dot + 1) } : { head: normalKey(key) };
});

const opened = new WeakMap<Fields, Map<string, unknown>>();

/** A record's filled values by their plain names. `{"a.b": 1}` opens as `{"a": {"b": 1}}` does. */
function entriesOf(record: Fields): Map<string, unknown> {
  const known = opened.get(record);
  if (known) return known;
  const entries = new Map<string, unknown>();
  let dotted: Map<string, [string, unknown][]> | undefined;
  for (const key in record) {
    const value = record[key];
    if (isBlank(value)) continue;
    const { head, rest } = partsOfKey(key);
    if (rest === undefined) entries.set(head, value);
    else if (!dotted?.get(head)?.push([rest, value])) (dotted ??= new Map()).set(head, [[rest, value]]);
  }
  for (const [head, inner] of dotted ?? []) {
    const whole = entries.get(head);
    if (!Array.isArray(whole)) entries.set(head, { ...(isRecord(whole) && whole), ...Object.fromEntries(inner) });
  }
  opened.set(record, entries);
  return entries;
}

function inside(value: unknown, key: string): unknown {
  const outer = unpacked(value);
  if (Array.isArray(outer)) return /^\d+$/.test(key) ? (outer[Number(key)] ?? undefined) : undefined;
  return isRecord(outer) ? entriesOf(outer).get(key) : undefined;
}

const stepsOf = cached((paths) => paths.split(/\s+/).map((path) => path.split('.').map(normalKey)));

/** The first filled value at any of the dotted paths, which are parted by spaces. */
export function pick(value: unknown, paths: string): unknown {
  const outer = unpacked(value);
  if (typeof outer !== 'object') return undefined;
  for (const steps of stepsOf(paths)) {
    const found = steps.reduce(inside, outer);
    if (found !== undefined) return found;
  }
  return undefined;
}

/** The first name, id or other single value at any of the paths. */
export function pickText(value: unknown, paths: string): string | undefined {
  const outer = unpacked(value);
  if (typeof outer !== 'object') return undefined;
  for (const steps of stepsOf(paths)) {
    const found = steps.reduce(inside, outer);
    if (typeof found === 'string' || typeof found === 'number') return String(found).trim();
  }
  return undefined;
}

export function pickNumber(value: unknown, paths: string): number | undefined {
  const found = Number(pickText(value, paths));
  return Number.isFinite(found) ? found : undefined;
}

/** The items of a list, which may be written under the keys 0, 1 and so on; none for anything else. */
export function itemsOf(value: unknown): unknown[] {
  const list = unpacked(value);
  if (Array.isArray(list)) return list;
  const numbered = isRecord(list) ? [...entriesOf(list)].filter(([key]) => /^\d+$/.test(key)) : [];
  return numbered.sort(([a], [b]) => Number(a) - Number(b)).map(([, item]) => item);
}

export const pickItems = (value: unknown, paths: string): unknown[] => itemsOf(pick(value, paths));

/** A record without the values that are missing. */
export const filled = <T extends object>(record: T): T =>
  Object.fromEntries(Object.entries(record).filter(([, value]) => !isBlank(value))) as T;

/** A record's other entries, to keep as columns. `used` are names parted by spaces. */
export function othersIn(record: unknown, used: string): Fields {
  const names = new Set(used.split(/\s+/).map((path) => normalKey(path.split('.')[0] ?? '')));
  const entries = isRecord(record) ? Object.entries(record) : [];
  return filled(Object.fromEntries(entries.filter(([key]) => !names.has(normalKey(key)))));
}
