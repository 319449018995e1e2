import { beforeEach, expect, test } from 'vitest';
import { runFleetTrial } from '../../bench/fleet/trial.ts';
import { CLI } from '../support/command.ts';
import { requirePostgres, usePostgres } from '../support/postgres.ts';

const server = usePostgres();
beforeEach(requirePostgres);

test('three workers finish every site politely, though one is killed and PostgreSQL is restarted', async () => {
  const postgres = await server();
  const result = await runFleetTrial({
    cli: CLI,
    postgres,
    sites: 6,
    shape: { records: 160, answerMs: 30, menuLinks: 0 },
    delay: 0.1,
    outageMs: 300,
    workerFlags: ['--concurrency', '2', '--lease', '3'],
    limitMs: 110_000,
  });
  expect(result, result.log).toMatchObject({ exact: 6, overlaps: 0, statuses: [0, 0] });
  expect(result.shortestRestMs).toBeGreaterThanOrEqual(100);
  expect(result.takeOvers.length).toBeGreaterThan(0);
  expect(result.interrupted).toBeGreaterThan(0);
  expect(result.log).toContain('Resuming');
  expect(result.log).not.toContain(postgres.password);
});
