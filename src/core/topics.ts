/** Rows whose questions are about one thing, the most typical first. */
export interface Topic {
  rows: { row: number }[];
}
