import { hashOf } from '../../core/hash';
import { assistantQuestions } from './assistant-questions';
import { expose } from '../bridge';
import { comparisons } from './comparisons';
import { fileImport } from './file-import';
import { storedRuns } from './stored-runs';
import { labFiles } from './lab-files';
import { reviews } from './reviews';
import { ruleTrial } from './rule-trial';
import { testSets } from './test-sets';

const api = {
  ...fileImport,
  ...comparisons,
  ...assistantQuestions,
  ...reviews,
  ...ruleTrial,
  ...storedRuns,
  ...labFiles,
  ...testSets,
  hashOf,
};
export type DataApi = typeof api;

expose(api);
