import { expose } from './bridge';
import { importing } from './importing';
import { keeping } from './keeping';

const api = { ...importing, ...keeping };
export type DataApi = typeof api;

expose(api);
