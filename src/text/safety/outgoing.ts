// The one way out for the text of a report, a summary, a JUnit file or the terminal.
import { withoutControls } from './control-characters';
import { masked } from './personal-data';

export interface Discretion {
  /** Whether personal data is blotted out, as it is unless this is false. Keys always are. */
  masks?: boolean;
  /** Blots out the keys that Chambers was given, which may have no form to be known by. It keeps the text's length. */
  blotKeys?: (text: string) => string;
}

/** What must not be shown is blotted out. The text keeps its length, so offsets into it hold. */
export const blotted = (text: string, { masks = true, blotKeys }: Discretion): string =>
  masked(blotKeys?.(text) ?? text, masks ? undefined : 'secret');

/** CI runners take `::name::` at a line's start, and `##name[` anywhere, for a command. */
const withoutCommands = (text: string): string =>
  text.replace(/^([^\S\n]*)::/gm, '$1: :').replace(/##(?=\w{0,20}\[)/g, '## ');

export const outgoing = (text: string, discretion: Discretion): string =>
  withoutCommands(withoutControls(blotted(text, discretion)));

/** Plain data with each of its texts changed. */
export function withEachText<T>(value: T, change: (text: string) => string): T {
  if (typeof value === 'string') return change(value) as T;
  if (Array.isArray(value)) return value.map((item: unknown) => withEachText(item, change)) as T;
  if (typeof value !== 'object' || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, inner]) => [key, withEachText(inner, change)])) as T;
}

/** Users' text that must not begin a line of its own. */
export const oneLine = (text: string): string => text.replace(/[\s\u0085]+/g, ' ').trim();
