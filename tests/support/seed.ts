import fc from 'fast-check';

fc.configureGlobal({ seed: 4747, numRuns: 200 });
