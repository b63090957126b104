// Open WebUI keeps a model's reasoning and its calls inside the answer's text, as folded HTML cards.
import { callOf, type LoggedCall } from './calls';

const OPENING = /<details type="(reasoning|tool_calls|code_interpreter)"((?:\s+\w+="[^"]*")*)\s*>/;
const CLOSING = '</details>';
const ENTITIES: Record<string, string> = { quot: '"', apos: "'", lt: '<', gt: '>', amp: '&' };

const withoutEntities = (html: string): string =>
  html.replace(/&(?:(quot|apos|lt|gt|amp)|#(\d{1,4}|x[\da-fA-F]{1,4}));/g, (_, name?: string, code?: string) =>
    name ? (ENTITIES[name] ?? '') : String.fromCharCode(Number(`0${code}`)),
  );

/** A result stands in an attribute, or else under the card's summary. */
function callOfCard(type: string, written: string, inner: string): LoggedCall | undefined {
  const attributes = Object.fromEntries(
    [...written.matchAll(/(\w+)="([^"]*)"/g)].map(([, name = '', value = '']) => [name, withoutEntities(value)]),
  );
  const body = withoutEntities(inner.split('</summary>').at(-1) ?? '').trim();
  const parts = type === 'tool_calls' ? { result: attributes.result ?? body } : { arguments: { code: body } };
  return callOf({ ...attributes, ...parts }, type);
}

export function withoutCards(text: string): { text: string; calls: LoggedCall[] } {
  if (!text.includes('<details type=')) return { text, calls: [] };
  const calls: LoggedCall[] = [];
  const pieces = text.split(CLOSING).map((piece, index, all) => {
    const card = OPENING.exec(piece);
    if (!card) return index < all.length - 1 ? piece + CLOSING : piece;
    const [opening, type = '', attributes = ''] = card;
    const call = type !== 'reasoning' && callOfCard(type, attributes, piece.slice(card.index + opening.length));
    if (call) calls.push(call);
    return piece.slice(0, card.index);
  });
  return { text: pieces.join(''), calls };
}
