// Harvests the benchmark's site at two sizes, exports the larger store to each format, and times `--help`.
// Needs GNU time. Usage: node build/bench/scale.js [SMALLER] [LARGER]
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CONTESTANTS, DREDGE } from './speed/contestants.ts';
import { type Cost, digestOf, measure } from './speed/measure.ts';
import { serveTenders } from './speed/site.ts';

const FORMATS = ['csv', 'jsonl', 'parquet', 'sqlite'];
/** A start is too short for GNU time's hundredths, so this many are timed together. */
const STARTS = 30;

const [smaller = 100_000, larger = 1_000_000] = process.argv.slice(2).map(Number);
const folder = mkdtempSync(join(tmpdir(), 'dredge-bench-'));

function show(what: string, { cpuSeconds, wallSeconds, peakMegabytes }: Cost, more = ''): void {
  console.log(
    `${what}: ${cpuSeconds.toFixed(1)} s of CPU, ${wallSeconds} s, peak ${Math.round(peakMegabytes)} MB${more}`,
  );
}

async function harvest(records: number): Promise<Cost> {
  const site = await serveTenders(records);
  const output = join(folder, `${records}.jsonl`);
  const cost = await measure(CONTESTANTS.dredge(site, output), folder).finally(() => site.close());
  const { rows } = await digestOf(output);
  if (rows !== records) throw new Error(`Dredge wrote ${rows} rows of ${records}.`);
  rmSync(output);
  const stored = statSync(join(folder, `${records}.dredge`)).size / site.pages;
  show(`Harvest of ${records} records`, cost, `, ${(stored / 1000).toFixed(1)} kB stored a page`);
  return cost;
}

async function secondsToStart(command: string[]): Promise<number> {
  const loop = `for n in $(seq ${STARTS}); do "$@" || exit; done`;
  return (await measure(['sh', '-c', loop, 'sh', ...command], folder)).cpuSeconds / STARTS;
}

try {
  const [bare, help] = [
    await secondsToStart([process.execPath, '-e', '0']),
    await secondsToStart([...DREDGE, '--help']),
  ];
  console.log(`--help: ${Math.round(help * 1000)} ms of CPU, ${(help / bare).toFixed(2)} times bare Node`);
  const [small, large] = [await harvest(smaller), await harvest(larger)];
  console.log(
    `${larger / smaller} times the records: ${(large.cpuSeconds / small.cpuSeconds).toFixed(1)} times the CPU`,
  );
  for (const format of FORMATS) {
    const output = join(folder, `export.${format}`);
    show(`Export to ${format}`, await measure([...DREDGE, 'export', `${larger}.dredge`, '-o', output], folder));
    rmSync(output);
  }
} finally {
  rmSync(folder, { recursive: true });
}
