import type { LabDocument, LabQuestion } from './lab';
import type { Rubric } from './rubric';
import type { Rule } from './rules';
import type { Handout, Review } from './review';
import type { Reviewer } from './reviewer';
import type { Dataset, Run } from './run';
import type { Sample } from './sample';
import type { Cells } from './score';
import type { TestSet } from './test-set';

export const BUNDLE_FORMAT = 2;
export const BUNDLE_EXTENSION = '.chambers';
const GZIP_SIGNATURE = [0x1f, 0x8b].join();

export const isBundle = async (file: File): Promise<boolean> =>
  file.name.toLowerCase().endsWith(BUNDLE_EXTENSION) ||
  new Uint8Array(await file.slice(0, 2).arrayBuffer()).join() === GZIP_SIGNATURE;

/** A line of a bundle or backup. A data set comes before its rows, and a run before its cells and reviews. */
export type BundleEntry =
  | { type: 'dataset'; dataset: Dataset }
  | { type: 'row'; datasetId: string; row: number; sample: Sample }
  | { type: 'run'; run: Run }
  | { type: 'cells'; runId: string; row: number; cells: Cells }
  | { type: 'review'; review: Review }
  /** Only in a backup. `isOwn` marks whoever reviewed in its browser. */
  | { type: 'reviewer'; reviewer: Reviewer; isOwn: boolean }
  | { type: 'document'; document: LabDocument }
  | { type: 'question'; question: LabQuestion }
  | { type: 'testSet'; testSet: TestSet }
  | { type: 'rubric'; rubric: Rubric }
  | { type: 'rule'; rule: Rule };

/** A bundle that is known to be whole. Its entries are unpacked as they are read, so its size does not bound memory. */
export interface CheckedBundle {
  count: number;
  runIds: string[];
  /** Of its runs that are samples for a reviewer. */
  handouts: Handout[];
  entries(): Iterable<BundleEntry>;
}

export type MergeCounts = Partial<
  Record<
    'datasets' | 'testSets' | 'runs' | 'scoredRows' | 'reviews' | 'rubrics' | 'rules' | 'documents' | 'questions',
    number
  >
>;

/** What came of opening a bundle or backup. */
export interface Merged {
  /** The ids under which its runs are stored. */
  runIds: string[];
  /** `copied` things are kept beside stored ones of the same name or id, from which they differ. */
  counts: Record<'added' | 'updated' | 'copied' | 'unchanged', MergeCounts>;
}
