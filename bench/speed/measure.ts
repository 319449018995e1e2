import { spawn } from 'node:child_process';
import { hash } from 'node:crypto';
import { once } from 'node:events';
import { createReadStream, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { type Row, textsOf } from '../../src/core/row.ts';

/** What a process cost, all its threads together. */
export interface Cost {
  cpuSeconds: number;
  wallSeconds: number;
  peakMegabytes: number;
}

/** Runs a command to its end in a folder, under GNU time. Its messages are shown only if it fails. */
export async function measure(command: string[], folder: string): Promise<Cost> {
  const figures = join(folder, 'time.txt');
  const child = spawn('/usr/bin/time', ['-f', '%U %S %e %M', '-o', figures, ...command], {
    cwd: folder,
    stdio: ['ignore', 'ignore', 'pipe'],
    env: { ...process.env, no_proxy: '127.0.0.1' },
  });
  let messages = '';
  child.stderr.on('data', (chunk: Buffer) => (messages += chunk.toString()));
  const [status] = (await once(child, 'close')) as [number | null];
  if (status !== 0) throw new Error(`${command.join(' ')} ended with status ${status}:\n${messages}`);
  const [user = 0, system = 0, wallSeconds = 0, kilobytes = 0] = readFileSync(figures, 'utf8').split(' ').map(Number);
  return { cpuSeconds: user + system, wallSeconds, peakMegabytes: (kilobytes * 1024) / 1e6 };
}

/** One text for all JSON Lines files with the same rows in the same order. A list of one text counts as that text. */
export async function digestOf(path: string): Promise<{ rows: number; digest: string }> {
  let [rows, digest] = [0, ''];
  for await (const line of createInterface({ input: createReadStream(path) })) {
    const cells = Object.entries(JSON.parse(line) as Row).flatMap(([column, value]) =>
      textsOf(value).map((text) => `${column}=${text}`),
    );
    digest = hash('sha1', digest + JSON.stringify(cells.sort()));
    rows++;
  }
  return { rows, digest };
}
