import { LOST_RESULT, type ToolCall } from '../../core/conversation';
import { unique } from '../../core/lists';
import type { Message } from './message';

/** A row names at most this many kinds, so that its size is bounded. */
const MOST_KINDS = 5;

interface RowState {
  kinds: string[];
  /** Calls whose results it and the later rows were shown. */
  answered: ToolCall[];
  /** Calls in the answer's own message, where it has nothing else to rest on. */
  own: ToolCall[];
}

/** Follows a conversation, and tells for each row which of its sources the log does not hold as text. */
export class UnreadSources {
  /** What the model was shown once, it sees in every later turn. */
  private readonly lasting = new Set<string>();
  private readonly rows: RowState[] = [];
  private exchange = { pointsTo: new Set<string>(), hasOwnPassages: false };
  private calls: { before: ToolCall[]; latest: ToolCall[] } = { before: [], latest: [] };

  add(kinds: readonly string[]): void {
    for (const kind of kinds) if (this.lasting.size < MOST_KINDS) this.lasting.add(kind);
  }

  /** A call that the user's next message cut short had no result to lose. */
  beginExchange(): void {
    this.exchange = { pointsTo: new Set(), hasOwnPassages: false };
    this.calls = { before: [], latest: [] };
  }

  hear({ unread = [], pointsTo, passages, role }: Message): void {
    this.add(unread);
    if (pointsTo) this.exchange.pointsTo.add(pointsTo);
    if (passages?.length && role === 'assistant') this.exchange.hasOwnPassages = true;
    for (const call of this.calls.latest.splice(0)) this.calls.before.push(call);
  }

  /** A call of the latest message, whose result is still to come. */
  expect(call: ToolCall): void {
    this.calls.latest.push(call);
  }

  endRow(hasPassages: boolean): void {
    const { pointsTo, hasOwnPassages } = this.exchange;
    const answered = this.calls.before.splice(0);
    this.rows.push({
      kinds: [...this.lasting, ...(hasPassages ? [] : pointsTo)],
      // A log that lists an answer's passages need not repeat them as results.
      answered: hasOwnPassages ? [] : answered,
      own: hasPassages ? [] : [...this.calls.latest],
    });
  }

  /** Only at the end is it known which results never came. */
  ofRows(): string[][] {
    const isLost = ({ result, failed }: ToolCall): boolean => result === undefined && !failed;
    let hasLost = false;
    return this.rows.map(({ kinds, answered, own }) => {
      hasLost ||= answered.some(isLost);
      return unique(hasLost || own.some(isLost) ? [...kinds, LOST_RESULT] : kinds);
    });
  }
}
