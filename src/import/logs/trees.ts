// Chats in which a message can be edited or a reply made again, so that the export holds a tree.
import { isRecord } from '../table';
import type { Message } from './message';
import { chatIn } from './messages';
import { itemsOf, pickItems, pickText, unpacked } from './values';

const PARENT = 'parent parent_id parent_message_id parent_message_uuid parent_uuid';
const ID = 'id message_id uuid';
const CURRENT = 'current_node current_id current_leaf_message_uuid current_message_id';
const CHILDREN = 'children replies';

/** The entries on the branch that was last shown, and how many there are in all. */
interface Branch {
  entries: unknown[];
  size: number;
}

/** Of nodes that name their parents, in a list or under their ids. */
function linkedBranch(tree: unknown, current: string | undefined): Branch | undefined {
  const keyed = isRecord(tree)
    ? Object.entries(tree)
    : itemsOf(tree).map((node) => [pickText(node, ID), node] as const);
  if (!keyed.slice(0, 5).some(([, node]) => isRecord(node) && pickText(node, PARENT))) return undefined;
  const nodes = new Map(keyed);
  const parents = keyed.map(([, node]) => pickText(node, PARENT)).filter((id) => id && nodes.has(id));
  if (parents.length < keyed.length / 2) return undefined;
  const inner = new Set(parents);
  const path = new Set<unknown>();
  let id = current && nodes.has(current) ? current : keyed.findLast(([key]) => !inner.has(key))?.[0];
  for (; id && nodes.has(id) && !path.has(nodes.get(id)); id = pickText(nodes.get(id), PARENT)) path.add(nodes.get(id));
  // A root may only hold the tree together.
  const isFilled = (node: unknown): boolean => !isRecord(node) || node.message !== null;
  return { entries: [...path].reverse().filter(isFilled), size: [...nodes.values()].filter(isFilled).length };
}

const childrenOf = (node: unknown): unknown[] => pickItems(node, CHILDREN).filter(isRecord);
const sizeOf = (nodes: unknown[]): number =>
  nodes.reduce<number>((size, node) => size + 1 + sizeOf(childrenOf(node)), 0);

/** Of messages that hold their replies. */
function nestedBranch(tree: unknown): Branch | undefined {
  const roots = Array.isArray(tree) ? tree : [tree];
  if (roots.length !== 1 || !childrenOf(roots[0]).length) return undefined;
  const entries: unknown[] = [];
  for (let node: unknown = roots[0]; node; node = childrenOf(node).at(-1)) entries.push(node);
  return { entries, size: sizeOf(roots) };
}

/** The messages of a list, or of a tree's current branch. `holder` is the record that may name that branch. */
export function chatOrBranchIn(value: unknown, holder: unknown): Message[] | undefined {
  const held = unpacked(value);
  if (typeof held !== 'object') return undefined;
  const branch = linkedBranch(held, pickText(holder, CURRENT)) ?? nestedBranch(held);
  if (!branch) return chatIn(held);
  const messages = chatIn(branch.entries);
  const [first] = messages ?? [];
  const others = Array<string>(branch.size - branch.entries.length).fill('message on another branch');
  if (first && others.length) first.leftOut = [...(first.leftOut ?? []), ...others];
  return messages;
}
