import { defineConfig } from 'vitest/config';

/** `name.slow.test.ts` and its like have npm scripts of their own, which set WATCHFUL_SUITE. */
const suite = process.env.WATCHFUL_SUITE;

export default defineConfig({
  test: {
    include: [suite ? `**/*.${suite}.test.ts` : '**/*.test.{ts,tsx}'],
    exclude: [
      'node_modules/**',
      'dist/**',
      'out/**',
      ...(suite ? [] : ['**/*.{slow,faults,soak,install,image}.test.ts']),
    ],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
});
