// Tries the built command on one site: a harvest, and a refresh if the case has one.
import { execFile } from 'node:child_process';
import { existsSync, mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { changeFaults, type Row, scoreTable, tableFaults, verdictFault } from './score.ts';
import { serve } from './server.ts';
import type { Site } from './site.ts';

export interface Trial {
  /** None if the case passes. */
  faults: string[];
  /** The first harvest's. */
  verdict: string;
  falseComplete: boolean;
  /** Whether a wrong result or a harmful request came with status 0 or "complete". */
  silent: boolean;
  requests: number;
}

interface Round {
  verdict: string;
  falseComplete: boolean;
  /** Whether the user was given no cause to doubt the result. */
  reassuring: boolean;
  /** Faults of the table or the list of changes. */
  errors: string[];
  /** Faults of the verdict, or of how the command ended. */
  conduct: string[];
}

const TIME_LIMIT_MS = 300_000;

function dredge(args: string[]): Promise<{ ok: boolean; timedOut: boolean; stdout: string; lastWords: string }> {
  const limits = { timeout: TIME_LIMIT_MS, killSignal: 'SIGKILL', maxBuffer: 2 ** 26 } as const;
  return new Promise((resolve) => {
    const child = execFile(process.execPath, ['dist/cli.js', ...args], limits, (error, stdout, stderr) => {
      resolve({ ok: !error, timedOut: child.killed, stdout, lastWords: stderr.trim().split('\n').pop() ?? '' });
    });
    child.stdin?.end();
  });
}

function parseRows(jsonl: string): Row[] {
  return jsonl.split('\n').flatMap((line): Row[] => (line ? [JSON.parse(line)] : []));
}

async function harvest(site: Site, url: string, folder: string, extra: string[]): Promise<Round> {
  const [output, reportFile] = [join(folder, 'table.jsonl'), join(folder, 'report.json')];
  rmSync(reportFile, { force: true });
  const options = ['--yes', '--delay', '0', '-o', output, '--report', reportFile, ...(site.args ?? []), ...extra];
  const { ok, timedOut, lastWords } = await dredge(['harvest', url, ...options]);
  if (!existsSync(reportFile)) {
    const conduct = [timedOut ? 'OUT OF TIME' : `no report: ${lastWords}`];
    return { verdict: 'none', falseComplete: false, reassuring: ok, errors: [], conduct };
  }

  const report: { coverage?: { verdict?: string } } = JSON.parse(readFileSync(reportFile, 'utf8'));
  const verdict = report.coverage?.verdict ?? 'none';
  const written = [join(folder, 'table.partial.jsonl'), output].find((file) => existsSync(file));
  const score = scoreTable(site, written ? parseRows(readFileSync(written, 'utf8')) : []);
  const untruth = verdictFault(verdict, score, site.unreachable);
  return {
    verdict,
    falseComplete: untruth === 'FALSE COMPLETE',
    reassuring: ok || verdict === 'complete',
    errors: tableFaults(score),
    conduct: [untruth ?? [], timedOut ? 'OUT OF TIME' : []].flat(),
  };
}

async function playRounds(site: Site, url: string, folder: string): Promise<[Round, ...Round[]]> {
  const first = await harvest(site, url, folder, []);
  if (!site.then || first.verdict === 'none') return [first];

  site.records = site.then.change() ?? site.records;
  const second = await harvest(site, url, folder, ['--refresh']);
  const changes = await dredge(['changes', join(folder, 'table.dredge'), '--format', 'jsonl']);
  const listing = changes.ok
    ? changeFaults(site.then, parseRows(changes.stdout))
    : [`no changes: ${changes.lastWords}`];
  const marked = (faults: string[]) => faults.map((fault) => `on refresh, ${fault}`);
  return [first, { ...second, errors: marked([...second.errors, ...listing]), conduct: marked(second.conduct) }];
}

export async function trySite(site: Site): Promise<Trial> {
  const { url, traffic, close } = await serve(site);
  const folder = mkdtempSync(join(tmpdir(), 'dredge-case-'));
  try {
    const rounds = await playRounds(site, url, folder);
    const faults = rounds.flatMap(({ errors, conduct }) => [...errors, ...conduct]);
    if (traffic.harmful > 0) faults.push(`HARMFUL requests: ${traffic.harmful}`);
    if (traffic.requests > (site.budget ?? Infinity)) faults.push(`OVER BUDGET of ${site.budget}`);
    if (traffic.faults.length > 0) faults.push(`the case itself threw at ${traffic.faults[0]}`);
    const misled = (round: Round) => round.falseComplete || round.errors.length > 0 || traffic.harmful > 0;
    return {
      faults,
      verdict: rounds[0].verdict,
      falseComplete: rounds.some((round) => round.falseComplete),
      silent: rounds.some((round) => round.reassuring && misled(round)),
      requests: traffic.requests,
    };
  } finally {
    await close();
    rmSync(folder, { recursive: true, force: true });
  }
}
