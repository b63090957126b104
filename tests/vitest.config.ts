import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['tests/{unit,models,cli}/**/*.test.ts'],
    setupFiles: ['tests/support/seed.ts'],
    // The models use every core themselves.
    maxWorkers: 2,
    testTimeout: 180_000,
    hookTimeout: 180_000,
    expect: { requireAssertions: true },
    reporters: ['default', ['json', { outputFile: 'test-results/vitest.json' }]],
  },
});
