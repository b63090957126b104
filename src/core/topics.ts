/** Where what a question needs was seen: in its own passages, only in another row's, or in none. */
export type Whereabouts = 'own' | 'elsewhere' | 'nowhere';

/** Rows whose questions are about one thing. */
export interface Topic {
  /** The words that set its questions apart. */
  name: string;
  rows: { row: number; found?: Whereabouts }[];
}
