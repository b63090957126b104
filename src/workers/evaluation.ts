import { expose } from './bridge';
import { evaluating } from './evaluating';

export type EvaluationApi = typeof evaluating;

expose(evaluating);
