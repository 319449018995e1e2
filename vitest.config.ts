import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';
import { THRIFTY_NODE } from './test/support/node.ts';

/** Files that replace a module, or change the environment or the process. */
const ISOLATED = [
  'src/harvest/site/endpoint/saved.test.ts',
  'src/net/*.test.ts',
  'src/store/sqlite-file.test.ts',
  'src/tables/atomic.test.ts',
  'test/browser.test.ts',
  'test/harvest/keys.test.ts',
  'test/studio/setup.test.ts',
];

export default defineConfig({
  test: {
    // Many tests wait for a server or another process, so one worker more than there are cores keeps them all busy.
    maxWorkers: availableParallelism() + 1,
    execArgv: THRIFTY_NODE,
    // Only a guard against a hang: no test asserts on time.
    testTimeout: 120_000,
    hookTimeout: 120_000,
    projects: [
      { extends: true, test: { name: 'isolated', include: ISOLATED } },
      // The others share a process, so that the source is loaded and compiled once.
      {
        extends: true,
        test: { name: 'shared', include: ['src/**/*.test.ts', 'test/**/*.test.ts'], exclude: ISOLATED, isolate: false },
      },
    ],
  },
});
