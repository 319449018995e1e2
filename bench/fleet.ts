// Three workers harvest 100 loopback sites. One is killed and PostgreSQL is restarted on the way.
// Usage: node build/bench/fleet.js [SITES]
import { fileURLToPath } from 'node:url';
import { startPostgres } from './fleet/postgres.ts';
import { runFleetTrial } from './fleet/trial.ts';

const DELAY = 1;
const TAKE_OVER_WITHIN_SECONDS = 60;

const sites = Number(process.argv[2] ?? 100);
const postgres = await startPostgres({ durable: true });
const began = performance.now();
const result = await runFleetTrial({
  cli: fileURLToPath(new URL('../../dist/cli.js', import.meta.url)),
  postgres,
  sites,
  shape: { records: 200, answerMs: 100, menuLinks: 20 },
  delay: DELAY,
  outageMs: 3000,
  workerFlags: [],
  limitMs: 15 * 60_000,
}).finally(() => postgres.close());

const slowest = Math.max(...result.takeOvers);
const passed =
  result.exact === sites &&
  result.overlaps === 0 &&
  result.shortestRestMs >= DELAY * 1000 &&
  slowest <= TAKE_OVER_WITHIN_SECONDS;
if (!passed) console.error(result.log);
console.log(`${result.requests} requests in ${Math.round((performance.now() - began) / 1000)} s`);
console.log(`complete, with each record once: ${result.exact} of ${sites} sites`);
console.log(`requests that overlapped: ${result.overlaps}; shortest rest: ${Math.floor(result.shortestRestMs)} ms`);
console.log(`the killed worker's ${result.takeOvers.length} sites were all taken over in ${slowest.toFixed(0)} s`);
console.log(`part-way at the restart: ${result.interrupted} sites`);
console.log(`most pages of results asked for again, on one site: ${result.mostPagesRepeated}`);
console.log(passed ? 'The trial passed.' : 'THE TRIAL FAILED.');
process.exitCode = passed ? 0 : 1;
