// Measures the memory and CPU time of `dredge merge` on invented registers in CSV files.
// Usage: node build/bench/merge/scale.js [TABLES] [ROWS IN ALL] [FORMAT...]
import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { seededRandom } from '../../src/core/random.ts';
import { writeTable } from '../../src/tables/index.ts';
import { inventRegister } from './registers.ts';

const CLI = fileURLToPath(new URL('../../../dist/cli.js', import.meta.url));
const PRINT_USAGE =
  'data:text/javascript,process.on("exit", () => console.log(JSON.stringify(process.resourceUsage())))';

const [tables = '200', rows = '1000000', ...formats] = process.argv.slice(2);
const folder = mkdtempSync(join(tmpdir(), 'dredge-bench-'));
try {
  const paths = Array.from({ length: Number(tables) }, (_, index) => join(folder, `site-${index}.csv`));
  const length = Math.round(Number(rows) / paths.length);
  for (const [seed, path] of paths.entries()) {
    const { columns, row } = inventRegister(seededRandom(seed));
    await writeTable(path, { columns, rows: () => [Array.from({ length }, (_, index) => row(index))] });
  }
  for (const format of formats.length > 0 ? formats : ['csv']) {
    const command = ['--import', PRINT_USAGE, CLI, 'merge', ...paths, '-o', join(folder, `all.${format}`)];
    const printed = execFileSync(process.execPath, command, { encoding: 'utf8', stdio: ['ignore', 'pipe', 'ignore'] });
    const { maxRSS, userCPUTime, systemCPUTime } = JSON.parse(printed) as NodeJS.ResourceUsage;
    const seconds = ((userCPUTime + systemCPUTime) / 1e6).toFixed(1);
    console.log(
      `${tables} tables, ${rows} rows, to ${format}: peak ${Math.round(maxRSS / 1024)} MB, ${seconds} s of CPU`,
    );
  }
} finally {
  rmSync(folder, { recursive: true });
}
