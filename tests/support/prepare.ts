import { CHECKERS, EMBEDDER } from '../../src/models/catalogue';
import { testJudge } from './judge/convert';
import { ensure } from './models';

await ensure([...Object.values(CHECKERS), EMBEDDER]);
await testJudge();
