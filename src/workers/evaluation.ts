import { expose } from './bridge';
import { evaluating } from './evaluating';
import { labModels } from './lab-models';

const api = { ...evaluating, ...labModels };
export type EvaluationApi = typeof api;

expose(api);
