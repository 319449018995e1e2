import { expect, test } from 'vitest';
import { runFaultTrial } from '../../bench/faults/trial.ts';
import { CLI } from '../support/command.ts';
import { serveRegister } from '../support/register.ts';

test('kills, resets, cut-off bodies, 429s and 500s end in the same table as a clean run', async () => {
  const site = await serveRegister(360, { cap: 120 });
  const { clean, faulty, kills, faults } = await runFaultTrial({
    cli: CLI,
    site: site.url,
    folder: site.folder,
    kills: 3,
    seed: 1,
  });
  expect(kills).toBeGreaterThan(1);
  expect(faults).toBeGreaterThan(3);
  expect(clean.filter(Boolean)).toHaveLength(360);
  expect(faulty).toEqual(clean);
});
