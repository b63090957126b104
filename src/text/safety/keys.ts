// The keys that Chambers itself was given. A server may send one back, whole or in part.

/** A shorter value, such as a tenant's name or a server's dummy key, may well stand in an answer. */
export const KEY_LENGTH = 8;
/** So many characters in a row give part of a key away. */
const PART_LENGTH = 16;

const literal = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** A key as it stands in plain text, in JSON and in an address; then each part of it. */
function spellingsOf(key: string): string[] {
  const inJson = JSON.stringify(key).slice(1, -1);
  const parts = Array.from({ length: Math.max(0, key.length - PART_LENGTH + 1) }, (_, start) =>
    key.slice(start, start + PART_LENGTH),
  );
  return [key, inJson, inJson.replaceAll('/', '\\/'), encodeURIComponent(key), ...parts];
}

/** Gives the function that puts a mark in place of each of these keys. */
export function keyRemover(
  keys: readonly (string | undefined)[],
  markFor: (found: string) => string = () => '[key]',
): (text: string) => string {
  const spellings = keys.flatMap((key) => (key?.trim() ? spellingsOf(key.trim()) : []));
  if (!spellings.length) return (text) => text;
  const any = spellings
    .sort((a, b) => b.length - a.length)
    .map(literal)
    .join('|');
  const pattern = new RegExp(`(?:${any})+`, 'g');
  return (text) => text.replace(pattern, markFor);
}
