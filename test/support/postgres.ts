import { afterAll, type TestContext } from 'vitest';
import { findPostgres, type Postgres, startPostgres } from '../../bench/fleet/postgres.ts';

/** For `beforeEach`. Without PostgreSQL the test is listed as skipped, except in CI, where it fails. */
export function requirePostgres({ skip }: TestContext) {
  const installed = findPostgres() !== null;
  if (!installed && process.env.CI) throw new Error('CI must have PostgreSQL: apt-get install postgresql');
  skip(!installed, 'needs PostgreSQL');
}

/** Gives a test file a server of its own, which starts on first use and ends with the file. */
export function usePostgres() {
  let server: Promise<Postgres> | undefined;
  afterAll(async () => (await server)?.close());
  return () => (server ??= startPostgres({ durable: false }));
}
