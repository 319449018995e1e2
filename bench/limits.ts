// Harvests a site that is past each limit in turn, under a 512 MB heap and a 30-second cap.
// Usage: node build/bench/limits.js [PART OF A CASE'S NAME]
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { createServer, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { CASES, type Case, FORM, resultsPage } from './limits/cases.ts';

const HEAP_MEGABYTES = 512;
const CAP_MS = 30_000;
/** A result, a refusal, and a table with a named gap. */
const ORDERLY_STATUSES = [0, 2, 4];

const cli = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

function serverFor({ robots = '', start = () => FORM, second, every = resultsPage }: Case): Server {
  return createServer(({ url: path = '/' }, response) => {
    const { pathname, searchParams } = new URL(path, 'http://site');
    if (pathname === '/robots.txt') return void response.end(robots);
    response.setHeader('content-type', 'text/html');
    if (pathname !== '/search') return void response.end(start());
    if (searchParams.get('holder')) return void response.end(`${FORM}<p>No permits found.</p>`);
    const page = Number(searchParams.get('page') ?? 1);
    if (page === 2 && second) second(response, path);
    else response.end(every(page));
  });
}

async function tryCase(site: Case): Promise<boolean> {
  const server = serverFor(site).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const cwd = await mkdtemp(join(tmpdir(), 'dredge-limits-'));
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  const args = [`--max-old-space-size=${HEAP_MEGABYTES}`, cli, 'harvest', url, '-o', 'rows.csv', '--delay', '0'];
  const began = performance.now();
  const child = spawn(process.execPath, [...args, ...(site.flags ?? [])], {
    cwd,
    timeout: CAP_MS,
    killSignal: 'SIGKILL',
  });
  const [said] = await Promise.all([text(child.stderr), once(child, 'close')]);
  const seconds = ((performance.now() - began) / 1000).toFixed(1);
  server.close().closeAllConnections();
  await rm(cwd, { recursive: true });

  const isOrderly = ORDERLY_STATUSES.includes(child.exitCode ?? -1);
  const lastLine = said.trim().split('\n').at(-1)?.trim();
  console.log(
    `${isOrderly ? 'ok' : 'FAILED'}  ${site.name}: status ${child.exitCode ?? child.signalCode}, ${seconds} s`,
  );
  console.log(`    ${lastLine}`);
  return isOrderly;
}

for (const site of CASES.filter(({ name }) => name.includes(process.argv[2] ?? ''))) {
  if (!(await tryCase(site))) process.exitCode = 1;
}
