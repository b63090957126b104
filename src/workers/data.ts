import { hashOf } from '../core/hash';
import { expose } from './bridge';
import { importing } from './importing';
import { keeping } from './keeping';
import { labFiles } from './lab-files';

const api = { ...importing, ...keeping, ...labFiles, hashOf };
export type DataApi = typeof api;

expose(api);
