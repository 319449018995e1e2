import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['src/**/*.test.ts', 'test/**/*.test.ts'],
    // Most tests wait for a server or another process, so no core need be kept free.
    maxWorkers: '100%',
    // Only a guard against a hang: no test asserts on time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
