import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { seededRandom } from '../../src/core/random.ts';
import { startFaultyProxy } from './proxy.ts';

const FAULT_RATE = 0.1;
/** A kill comes up to this long after a request, so that it falls in fetching, reading and storing alike. */
const LONGEST_WAIT_MS = 60;
/** After the kills, a run may end with a lost page, which the next one fetches. */
const MOST_CLOSING_RUNS = 5;

export interface Trial {
  /** The built command line. */
  cli: string;
  site: string;
  folder: string;
  kills: number;
  seed: number;
}

export interface TrialResult {
  /** The lines of each table, sorted. */
  clean: string[];
  faulty: string[];
  kills: number;
  faults: number;
  requests: { clean: number; faulty: number };
}

/** Harvests a site cleanly, and again through faults and kills. */
export async function runFaultTrial({ cli, site, folder, kills, seed }: Trial): Promise<TrialResult> {
  const random = seededRandom(seed);
  const proxy = await startFaultyProxy(site, seededRandom(seed + 1));
  const linesOf = async (name: string): Promise<string[]> =>
    (await readFile(join(folder, name), 'utf8')).split('\n').sort();

  /** The exit status, or null if the process was killed. */
  async function run(name: string, killAfter = Infinity): Promise<number | null> {
    const args = [cli, 'harvest', proxy.url, '-o', join(folder, name), '--delay', '0', '--yes'];
    const child = spawn(process.execPath, args, { stdio: 'ignore' });
    const killAt = proxy.requests + killAfter;
    proxy.onRequest = () => {
      if (proxy.requests === killAt) setTimeout(() => child.kill('SIGKILL'), random() * LONGEST_WAIT_MS);
    };
    const [status] = (await once(child, 'close')) as [number | null];
    return status;
  }

  try {
    await run('clean.jsonl');
    const cleanRequests = proxy.requests;
    proxy.faultRate = FAULT_RATE;
    let killed = 0;
    // Each start costs two requests before the first page, and the kills are spread over the whole harvest.
    const spread = Math.max(1, cleanRequests / kills);
    while (killed < kills && (await run('faulty.jsonl', 2 + Math.ceil(random() * spread))) === null) killed++;
    for (let round = 0; round < MOST_CLOSING_RUNS && (await run('faulty.jsonl')) !== 0; round++);
    return {
      clean: await linesOf('clean.jsonl'),
      faulty: await linesOf('faulty.jsonl'),
      kills: killed,
      faults: proxy.faults,
      requests: { clean: cleanRequests, faulty: proxy.requests - cleanRequests },
    };
  } finally {
    proxy.close();
  }
}
