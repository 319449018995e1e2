// Reads one loopback site, as cards and as a table, with Dredge, Scrapy and Crawlee. Checks that they write the same
// rows, and prints what each cost beside two floors. Needs GNU time and Debian's python3-scrapy.
// Usage: node build/bench/speed.js [RECORDS] [cards|table] [fetch|parse5|scrapy|crawlee|dredge...]
// Or, to time the reading of pages that harvests have stored: node build/bench/speed.js stored STORE...
import { existsSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { CONTESTANTS } from './speed/contestants.ts';
import { digestOf, measure } from './speed/measure.ts';
import { DESIGNS, type Design } from './speed/pages.ts';
import { serveTenders } from './speed/site.ts';
import { compareStored } from './speed/stored.ts';

async function race(records: number, design: Design, named: string[]): Promise<void> {
  const site = await serveTenders(records, design);
  const folder = mkdtempSync(join(tmpdir(), 'dredge-bench-'));
  const rates = new Map<string, number>();
  const digests = new Map<string, string>();
  const table: Record<string, Record<string, number>> = {};

  try {
    for (const [name, commandFor] of Object.entries(CONTESTANTS)) {
      if (!named.includes(name)) continue;
      const output = join(folder, `${name}.jsonl`);
      const requestsBefore = site.served.requests;
      const { cpuSeconds, peakMegabytes } = await measure(commandFor(site, output), folder);
      // Only the pages of the list count, so a further request is a cost and earns nothing.
      rates.set(name, site.pages / cpuSeconds);
      table[name] = {
        requests: site.served.requests - requestsBefore,
        'CPU seconds': Number(cpuSeconds.toFixed(1)),
        'pages per CPU-second': Math.round(site.pages / cpuSeconds),
        'peak MB': Math.round(peakMegabytes),
      };
      if (!existsSync(output)) continue;
      const { rows, digest } = await digestOf(output);
      if (rows !== records) throw new Error(`${name} wrote ${rows} rows of ${records}.`);
      digests.set(name, digest);
    }
  } finally {
    site.close();
    rmSync(folder, { recursive: true });
  }

  const [smallest, largest] = [site.served.smallest, site.served.largest].map((bytes) => Math.round(bytes / 1000));
  console.log(`${design}: ${records} records on ${site.pages} pages of ${smallest} to ${largest} kB`);
  console.table(table);
  if (new Set(digests.values()).size > 1) throw new Error(`The rows differ: ${[...digests].join('; ')}`);
  if (digests.size > 1) console.log(`The same rows from ${[...digests.keys()].join(', ')}.`);
  for (const peer of ['scrapy', 'crawlee']) {
    const [ours, theirs] = [rates.get('dredge'), rates.get(peer)];
    if (ours && theirs) console.log(`Dredge against ${peer}: ${(ours / theirs).toFixed(2)} times`);
  }
}

const words = process.argv.slice(2);

/** Those of the names that were given, or all if none was. */
function chosen<Name extends string>(all: Record<Name, unknown>): Name[] {
  const names = Object.keys(all) as Name[];
  const given = names.filter((name) => words.includes(name));
  return given.length > 0 ? given : names;
}

if (words[0] === 'stored') await compareStored(words.slice(1));
else for (const design of chosen(DESIGNS)) await race(Number(words[0]) || 100_000, design, chosen(CONTESTANTS));
