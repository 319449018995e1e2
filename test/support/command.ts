import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';
import { onTestFinished } from 'vitest';
import { THRIFTY_NODE } from './node.ts';

export const CLI = fileURLToPath(new URL('../../dist/cli.js', import.meta.url));

/** An empty folder that is removed when the test ends. */
export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), 'dredge-test-'));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/** Starts the built command line. */
export function startDredge(args: string[], options: { cwd?: string; env?: Record<string, string> } = {}) {
  const env = { ...process.env, ...options.env };
  const child = spawn(process.execPath, [...THRIFTY_NODE, CLI, ...args], {
    cwd: options.cwd,
    env,
    stdio: ['ignore', 'pipe', 'pipe'],
  });
  onTestFinished(() => void child.kill('SIGKILL'));
  const ended = Promise.all([text(child.stdout), text(child.stderr), once(child, 'close')]).then(
    ([stdout, stderr, [status]]) => ({ stdout, stderr, status }),
  );
  return { child, ended };
}

/** Runs the built command line to its end. */
export function dredge(...parameters: Parameters<typeof startDredge>) {
  return startDredge(...parameters).ended;
}

export function parseLines(jsonLines: string) {
  return jsonLines
    .split('\n')
    .filter(Boolean)
    .map((line) => JSON.parse(line));
}
