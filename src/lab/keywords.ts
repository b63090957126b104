import { at, mean } from '../core/lists';
import { meaningfulWords } from '../text/wording/words';

/** The usual constants of BM25 (Robertson and Zaragoza, 2009). */
const BM25_K1 = 1.2;
const BM25_B = 0.75;

const termsOf = (text: string): string[] => meaningfulWords(text).flatMap(({ key, parts = [] }) => [key, ...parts]);

/** BM25 over the texts added so far. */
export class KeywordIndex {
  /** For each term: a text's position, the term's count in it, the next text's position, and so on. */
  private readonly postings = new Map<string, number[]>();
  private readonly lengths: number[] = [];

  add(text: string): void {
    const terms = termsOf(text);
    const position = this.lengths.push(terms.length) - 1;
    for (const term of terms) {
      const list = this.postings.get(term) ?? [];
      if (list.at(-2) === position) list[list.length - 1] = at(list, list.length - 1) + 1;
      else list.push(position, 1);
      this.postings.set(term, list);
    }
  }

  /** One for each text; minus infinity where it has none of the words. */
  scores(query: string): Float32Array {
    const [scores, usual] = [new Float32Array(this.lengths.length).fill(-Infinity), mean(this.lengths)];
    for (const term of new Set(termsOf(query))) {
      const list = this.postings.get(term) ?? [];
      const rarity = Math.log(1 + (scores.length - list.length / 2 + 0.5) / (list.length / 2 + 0.5));
      for (let next = 0; next < list.length; next += 2) {
        const [position, count] = [at(list, next), at(list, next + 1)];
        const saturated =
          (count * (BM25_K1 + 1)) / (count + BM25_K1 * (1 - BM25_B + (BM25_B * at(this.lengths, position)) / usual));
        scores[position] = Math.max(0, at(scores, position)) + rarity * saturated;
      }
    }
    return scores;
  }
}
