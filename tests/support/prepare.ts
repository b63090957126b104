import { EMBEDDER, ENTAILER } from '../../src/models/catalogue';
import { testJudge } from './judge/convert';
import { ensure } from './models';

await ensure([ENTAILER, EMBEDDER]);
await testJudge();
