import type { ModelRecord } from './ports';

export interface LabDocument {
  /** Of its words, whatever the spacing. A second document with the same hash is a duplicate. */
  sha256: string;
  name: string;
  text: string;
}

export interface LabQuestion {
  question: string;
  reference?: string[];
  /** Passages that retrieval ought to find. */
  gold?: string[];
  /** The question or its document has changed since. The gold passages are not used until the user keeps them. */
  isGoldInDoubt?: boolean;
  /** A model drafted it. */
  generated?: boolean;
}

export const RETRIEVERS = { embeddings: 'Embeddings', bm25: 'Keywords (BM25)', both: 'Embeddings and keywords' };

export interface Retrieval {
  /** The most tokens in a chunk, as estimated. */
  chunkSize: number;
  retriever: keyof typeof RETRIEVERS;
  /** How many chunks a question gets. */
  k: number;
  embedder: string;
}

export interface LabSettings extends Retrieval {
  /** Absent for retrieval alone. `id` is as a set-up's `judge`. */
  generator?: { id: string; prompt: string };
}

/** How a data set was made in the document lab. */
export interface Recipe extends LabSettings {
  documents: { count: number; chunks: number; sha256: string };
  generatedQuestions: number;
  models: ModelRecord[];
}
