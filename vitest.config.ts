import { defineConfig } from 'vitest/config';

const SLOW = '**/*.slow.test.ts';
const slow = process.env.WATCHFUL_SUITE === 'slow';

export default defineConfig({
  test: {
    include: slow ? [SLOW] : ['**/*.test.{ts,tsx}'],
    exclude: ['node_modules/**', 'dist/**', ...(slow ? [] : [SLOW])],
    globalSetup: 'test/support/global-setup.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
    maxWorkers: 2,
  },
});
