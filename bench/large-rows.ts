import { range, unique } from '../src/core/lists';
import { randomFrom } from '../src/evaluation/order';
import { repr } from '../tests/support/python';
import { depotRows } from '../tests/support/rows';
import { labelled } from '../training/labelled';

export const plainPassage = (seed, length) =>
  range(length / 30)
    .map((index) => `Bay ${seed + index} is swept, then locked.`)
    .join(' ')
    .slice(0, length);

const listCell = (passages) => `[${passages.map(repr).join(', ')}]`;

/** Repetitive ASCII, which is the cheapest text to parse and to store. `length` is a passage's. */
export const plainRows = (count, length) =>
  depotRows(count).map((row, index) => ({
    ...row,
    contexts: listCell(range(3).map((rank) => plainPassage(index + rank, length))),
  }));

/** Cuts of web pages and news, with their quotes, line breaks and letters beyond ASCII. */
export function proseRows(folder, count, length) {
  const sets = ['qa', 'summary'].flatMap((kind) => labelled(folder, `faithfulness-${kind}`));
  const [text, random] = [unique(sets.flatMap(({ contexts }) => contexts)).join(' '), randomFrom(1)];
  const cut = (share) => {
    const start = Math.floor(random() * (text.length - length));
    return text.slice(start, start + share * length).toWellFormed();
  };
  return range(count).map((index) => ({
    id: `d${index}`,
    question: cut(0.1),
    answer: cut(0.3),
    contexts: listCell(range(3).map(() => cut(0.87))),
    reference: cut(0.1),
  }));
}
