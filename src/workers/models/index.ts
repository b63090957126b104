import { expose } from '../bridge';
import { runScoring } from './run-scoring';
import { labPipeline } from './lab-pipeline';

const api = { ...runScoring, ...labPipeline };
export type EvaluationApi = typeof api;

expose(api);
