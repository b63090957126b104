// The one model of a message, which every reader fills.
import type { Fields } from '../table';
import type { LoggedCall } from './calls';
import type { Returned } from './parts';
import { sourcesIn, type Passage } from './passages';
import type { Role } from './roles';

export interface Message {
  role: Role;
  text: string;
  calls: LoggedCall[];
  /** For a tool's message. */
  returned?: Returned;
  /** What was retrieved for it, or handed to the model with it. */
  passages?: Passage[];
  /** The kinds of source that came with it and cannot be read. */
  unread?: string[];
  /** A kind of source that it points to. That is unread unless its turn has passages. */
  pointsTo?: string;
  /** The names of its parts that were left out. */
  leftOut?: string[];
  /** Fields and columns for its row. */
  cells?: Fields;
}

export const UNQUOTED = 'documents without their text';

export const said = (role: Role, text: string | undefined): Message[] => (text ? [{ role, text, calls: [] }] : []);

/** Gives a message the passages in a cell, unless it has its own. */
export function addSources(message: Message, cell: unknown): void {
  if (cell === undefined || message.passages) return;
  const { passages, pointers } = sourcesIn(cell);
  message.passages = passages;
  if (pointers.length) message.pointsTo = UNQUOTED;
}
