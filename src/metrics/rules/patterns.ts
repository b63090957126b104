// Users' patterns run on RE2, whose time is linear in the text, so none can hang a run.
import { RE2JS } from 're2js';
import { InputError, messageOf } from '../../core/errors';
import type { Span } from '../../core/evidence';
import { remembered } from '../../core/memo';

const MOST_MATCHES = 20;
/** Each row goes through every rule, so all of a run's patterns must stay compiled. */
const PATTERNS_KEPT = 50_000;

/** JSON reads `\b` as a backspace. No answer holds one, so a word's edge was meant. */
export const asMeant = (pattern: string): string => pattern.replaceAll('\b', '\\b');

export const compiled = remembered((pattern): RE2JS => {
  try {
    return RE2JS.compile(RE2JS.translateRegExp(asMeant(pattern)));
  } catch (error) {
    const hint = /\(\?<?[=!]|\\[1-9]/.test(pattern)
      ? ' Look-arounds and back-references are not allowed, since they can hang a run.'
      : '';
    throw new InputError(`its pattern cannot be read (${messageOf(error)}).${hint}`);
  }
}, PATTERNS_KEPT);

export function matchesOf(pattern: string, text: string): Span[] {
  const [matcher, spans] = [compiled(pattern).matcher(text), [] as Span[]];
  while (spans.length < MOST_MATCHES && matcher.find()) spans.push({ start: matcher.start(), end: matcher.end() });
  return spans;
}
