import { parseTree, type Node, type ParseError } from 'jsonc-parser';
import { at } from '../../core/lists';
import type { Segment } from './segments';
import { sentences, textAt } from './sentences';
import { estimateTokens, packed } from '../token-budget';

/** Fields that are read together, at most. */
const RECORD_TOKENS = 45;
/** A longer string is prose, and is read sentence by sentence. */
const PROSE_LENGTH = 120;
/** Deeper JSON is read as plain text. */
const MAX_DEPTH = 50;
const LITERALS: Record<string, string> = { true: 'yes', false: 'no', null: 'unknown' };

interface Field {
  name: string;
  value: Node;
  start: number;
  end: number;
}

const spaced = (key: string): string => key.replace(/_+/g, ' ').replace(/(?<=\p{Ll}{2})(?=\p{Lu}\p{Ll})/gu, ' ');

function fieldsOf(node: Node): Field[] {
  return (node.children ?? []).map((child) => {
    const [key, value = child] = child.type === 'property' ? (child.children ?? []) : [];
    return { name: spaced(String(key?.value ?? '')), value, start: child.offset, end: child.offset + child.length };
  });
}

/** A value that fits in a line, as it reads. */
function shortValue(node: Node, json: string): string | undefined {
  if (node.type === 'string') return node.length <= PROSE_LENGTH ? String(node.value) : undefined;
  const written = json.slice(node.offset, node.offset + node.length);
  if (!node.children) return LITERALS[written] ?? written;
  if (!node.children.length) return 'none';
  const isFlatList =
    node.type === 'array' && node.length <= PROSE_LENGTH && node.children.every((one) => !one.children);
  return isFlatList ? node.children.map((child) => shortValue(child, json)).join(', ') : undefined;
}

function proseIn(node: Node, json: string, lead: string): Segment[] {
  // Escapes are replaced by text of their own length, so that offsets hold.
  const written = json.slice(node.offset + 1, node.offset + node.length - 1);
  const spacedOut = written.replace(/\\[^]/g, (escape) => (/[nr]/.test(escape) ? ' \n' : escape));
  return sentences(spacedOut).map((span) => ({
    start: node.offset + 1 + span.start,
    end: node.offset + 1 + span.end,
    own: String(parseTree(`"${textAt(written, span)}"`)?.value ?? '').replace(/\s+/g, ' '),
    lead,
  }));
}

function recordsIn(node: Node, json: string, path: string[]): Segment[] {
  const lead = path.filter(Boolean).join(', ');
  if (node.type === 'string') return proseIn(node, json, lead);
  const fields = fieldsOf(node).map((field) => {
    const value = shortValue(field.value, json);
    return { ...field, line: value === undefined ? '' : [field.name, value].filter(Boolean).join(': ') };
  });
  const short = fields.filter(({ line }) => line);
  // The first field most often says which record this is, so the record's later parts repeat it.
  const identity = node.type === 'object' && short[0] && short[0].line.length <= 50 ? short[0].line : '';
  const groups = packed(short, ({ line }) => estimateTokens(line), RECORD_TOKENS).map((group, index) => ({
    start: at(group, 0).start,
    end: at(group, group.length - 1).end,
    own: group.map(({ line }) => line).join('; '),
    lead: [lead, index ? identity : ''].filter(Boolean).join(', '),
  }));
  const isOneOfMany = node.parent?.type === 'array' && (node.parent.children?.length ?? 0) > 1;
  const inner = fields
    .filter(({ line }) => !line)
    .flatMap(({ name, value }) => recordsIn(value, json, [...path, isOneOfMany ? identity : '', name]));
  return [...groups, ...inner].sort((a, b) => a.start - b.start);
}

function isTooDeep(json: string): boolean {
  let depth = 0;
  return (json.match(/[[\]{}]/g) ?? []).some((mark) => (depth += '[{'.includes(mark) ? 1 : -1) > MAX_DEPTH);
}

/** The records of a JSON object or list that stands at `offset`; nothing for any other text. */
export function recordsOf(json: string, offset = 0): Segment[] | undefined {
  if (!/^\s*[{[]/.test(json) || isTooDeep(json)) return undefined;
  const errors: ParseError[] = [];
  const root = parseTree(json, errors, { allowTrailingComma: true });
  if (!root?.children || errors.length) return undefined;
  return recordsIn(root, json, []).map((one) => ({ ...one, start: one.start + offset, end: one.end + offset }));
}
