import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    // Only a guard against a hang: no test asserts on time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
