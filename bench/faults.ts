// Harvests the capped demo site through resets, cut-off bodies, 429s, 500s and 50 kills, and compares the table
// with that of a clean run.  Usage: node build/bench/faults.js [SEED]
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { startDemo } from '../src/demo/index.ts';
import { runFaultTrial } from './faults/trial.ts';

const KILLS = 50;

const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));
const demo = await startDemo();
const folder = await mkdtemp(join(tmpdir(), 'dredge-faults-'));
try {
  const seed = Number(process.argv[2] ?? 1);
  const { clean, faulty, kills, faults, requests } = await runFaultTrial({
    cli,
    site: demo.url,
    folder,
    kills: KILLS,
    seed,
  });
  const same = isDeepStrictEqual(clean, faulty);
  console.log(`clean run: ${clean.length - 1} of ${demo.records} records in ${requests.clean} requests`);
  console.log(`with ${kills} kills and ${faults} faults: ${faulty.length - 1} records in ${requests.faulty} requests`);
  console.log(same ? 'The tables are the same.' : 'THE TABLES DIFFER.');
  process.exitCode = same ? 0 : 1;
} finally {
  await demo.close();
  await rm(folder, { recursive: true, force: true });
}
