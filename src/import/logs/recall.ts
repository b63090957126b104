import { at, range } from '../../core/lists';

/** What a row keeps of its conversation. Without bounds, a long one would take memory by the square of its length. */
const LATEST_ITEMS_KEPT = 30;
const OLDER_ITEMS_KEPT = 5;
const MOST_CHARACTERS = 60_000;
/** A word in more items than this does not tell which of them a turn is about. */
const RARE_WORD_ITEMS = 3;

const termsOf = (text: string): Set<string> => new Set(text.toLowerCase().match(/[\p{L}\p{N}]{3,}/gu));

/** The things said or found so far in a conversation. */
export class Recall<Item> {
  private readonly items: { item: Item; text: string }[] = [];
  private readonly holders = new Map<string, number[]>();
  private indexed = 0;
  /** Whether a row has had to go without any of them. */
  wasCut = false;

  add(item: Item, text: string): void {
    this.items.push({ item, text });
  }

  private bearingOn(topic: string, before: number): number[] {
    for (; this.indexed < before; this.indexed++)
      for (const term of termsOf(at(this.items, this.indexed).text)) {
        const holders = this.holders.get(term) ?? [];
        if (holders.length <= RARE_WORD_ITEMS) this.holders.set(term, [...holders, this.indexed]);
      }
    const votes = new Map<number, number>();
    for (const term of termsOf(topic)) {
      const holders = this.holders.get(term) ?? [];
      if (holders.length <= RARE_WORD_ITEMS) for (const index of holders) votes.set(index, (votes.get(index) ?? 0) + 1);
    }
    return [...votes]
      .sort(([, a], [, b]) => b - a)
      .slice(0, OLDER_ITEMS_KEPT)
      .map(([index]) => index);
  }

  /** The latest items, and the older ones that share most rare words with `topic`; oldest first. */
  about(topic: string): Item[] {
    const from = Math.max(0, this.items.length - LATEST_ITEMS_KEPT);
    const [newest, ...latest] = range(this.items.length - from).map((back) => this.items.length - 1 - back);
    if (newest === undefined) return [];
    let room = MOST_CHARACTERS;
    const kept = [...(from ? this.bearingOn(topic, from) : []), ...latest].filter((index) => {
      const { length } = at(this.items, index).text;
      return length <= room && (room -= length) >= 0;
    });
    this.wasCut ||= kept.length + 1 < this.items.length;
    return [...kept, newest].sort((a, b) => a - b).map((index) => at(this.items, index).item);
  }
}
