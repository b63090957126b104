// Prints one line for both test runners.
import { readFileSync } from 'node:fs';

const [{ numPassedTests, numFailedTests, numPendingTests }, { stats }] = ['vitest', 'playwright'].map((name) =>
  JSON.parse(readFileSync(`test-results/${name}.json`, 'utf8')),
);
console.log(
  `${numPassedTests + stats.expected} passed, ${numFailedTests + stats.unexpected} failed, ${numPendingTests + stats.skipped} skipped`,
);
