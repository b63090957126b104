import type { ReadRow } from './samples';

/** A row that holds nothing but a further passage, as under merged cells. */
const continues = ({ sample, onePassage, fault }: ReadRow, above: ReadRow): boolean =>
  !fault &&
  onePassage &&
  above.sample.question !== undefined &&
  !sample.question &&
  !sample.answer &&
  !sample.reference &&
  [above.sample.id, ''].includes(sample.id);

const repeats = ({ sample, onePassage, fault }: ReadRow, above: ReadRow): boolean =>
  !fault &&
  onePassage &&
  above.onePassage &&
  sample.question !== undefined &&
  (['id', 'question', 'answer'] as const).every((field) => sample[field] === above.sample[field]) &&
  sample.contexts?.[0] !== above.sample.contexts?.[0];

/** Whether so many rows repeat the one above with another passage that the file may have a row for each. */
export function looksLikePassageRows(rows: readonly ReadRow[]): boolean {
  return (
    rows.filter((row, index) => rows[index - 1] && repeats(row, rows[index - 1] as ReadRow)).length >=
    0.25 * rows.length
  );
}

/** Joins the rows of one answer into one, with its passages in the order of the rows. */
export function joinPassageRows(rows: readonly ReadRow[], joinRepeats: boolean): ReadRow[] {
  const joined: ReadRow[] = [];
  for (const row of rows) {
    const above = joined.at(-1);
    if (above && (continues(row, above) || (joinRepeats && repeats(row, above)))) {
      const { sample } = above;
      sample.contexts = [...(sample.contexts ?? []), ...(row.sample.contexts ?? [])];
      if (row.sample.context_ids) sample.context_ids = [...(sample.context_ids ?? []), ...row.sample.context_ids];
      for (const [name, value] of Object.entries(row.sample.extra)) {
        if (sample.extra[name] !== value) sample.extra[name] = [sample.extra[name] ?? [], value].flat();
      }
    } else joined.push(row);
  }
  return joined;
}
