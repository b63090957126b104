import { at } from '../../src/core/lists';
import { randomFrom } from '../../src/evaluation/order';

/** Needs a bar and no quotes, so that JSON arrays pass through. */
const CHOICE = /\[([^[\]"]*\|[^[\]"]*)\]/;

export class Dice {
  private readonly random: () => number;

  constructor(seed: number) {
    this.random = randomFrom(seed);
  }

  chance(probability = 0.5): boolean {
    return this.random() < probability;
  }

  between(least: number, most: number): number {
    return least + Math.floor(this.random() * (most - least + 1));
  }

  pick<T>(items: readonly T[]): T {
    return at(items, this.between(0, items.length - 1));
  }

  /** Up to `count` of the items, in random order. */
  some<T>(items: readonly T[], count = items.length): T[] {
    const left = [...items];
    return items.slice(0, count).flatMap(() => left.splice(this.between(0, left.length - 1), 1));
  }

  two<T>(items: readonly T[]): [T, T] {
    const drawn = this.some(items, 2);
    return [at(drawn, 0), at(drawn, 1)];
  }

  /** One of the wordings, with each `[this|that]` in it decided. */
  say(...wordings: string[]): string {
    let text = this.pick(wordings);
    while (CHOICE.test(text)) text = text.replace(CHOICE, (_, options: string) => this.pick(options.split('|')));
    return text;
  }
}
