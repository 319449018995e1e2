// Measures the memory and CPU time of writing a large table, in a fresh process for each format.
// Usage: node build/bench/export.js [ROWS] [FORMAT...]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import type { OutputRow } from '../src/core/row.ts';
import { writeTable } from '../src/tables/index.ts';

const BATCH_SIZE = 1000;
const MEGABYTE = 2 ** 20;

function rowAt(index: number): OutputRow {
  return {
    number: String(index).padStart(8, '0'),
    name: `Vessel "${index.toString(36)}", of Port Ébène`,
    type: `Type ${index % 9}`,
    length: `${index % 140}.${index % 10}`,
    fee: `$${(index % 90) + 1},${100 + (index % 900)}.50`,
    registered: `${(index % 28) + 1}/${(index % 12) + 1}/${1990 + (index % 35)}`,
    tags: index % 3 === 0 ? ['coastal', `zone ${index % 40}`] : null,
    remarks: `Inspection ${(index * 7919).toString(16)} found the hull, the engine and the safety equipment in order.`,
    url: `https://example.org/vessels/${index}`,
    _id: index,
  };
}

function* batches(count: number): Generator<OutputRow[]> {
  for (let start = 0; start < count; start += BATCH_SIZE) {
    yield Array.from({ length: Math.min(BATCH_SIZE, count - start) }, (_, offset) => rowAt(start + offset));
  }
}

async function measure(count: number, format: string): Promise<void> {
  const folder = mkdtempSync(join(tmpdir(), 'dredge-bench-'));
  try {
    const path = join(folder, `rows.${format}`);
    const { rows } = await writeTable(path, { columns: Object.keys(rowAt(0)), rows: () => batches(count) });
    const { maxRSS, userCPUTime, systemCPUTime } = process.resourceUsage();
    const seconds = ((userCPUTime + systemCPUTime) / 1e6).toFixed(1);
    const size = Math.round(statSync(path).size / MEGABYTE);
    console.log(`${format}: ${rows} rows, peak ${Math.round(maxRSS / 1024)} MB, ${seconds} s of CPU, file ${size} MB`);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

const [count = '1000000', ...named] = process.argv.slice(2);
const formats = named.length > 0 ? named : ['csv', 'jsonl', 'parquet', 'sqlite', 'xlsx'];
for (const format of formats) {
  if (formats.length === 1) await measure(Number(count), format);
  else execFileSync(process.execPath, [fileURLToPath(import.meta.url), count, format], { stdio: 'inherit' });
}
