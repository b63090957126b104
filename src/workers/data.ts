import { hashOf } from '../core/hash';
import { asking } from './asking';
import { expose } from './bridge';
import { importing } from './importing';
import { keeping } from './keeping';
import { labFiles } from './lab-files';
import { reviewing } from './reviewing';
import { ruleTrial } from './rule-trial';

const api = { ...importing, ...asking, ...reviewing, ...ruleTrial, ...keeping, ...labFiles, hashOf };
export type DataApi = typeof api;

expose(api);
