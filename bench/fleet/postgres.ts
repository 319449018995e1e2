import { execFile, execFileSync } from 'node:child_process';
import { randomUUID } from 'node:crypto';
import { once } from 'node:events';
import { chownSync, existsSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { type AddressInfo, createServer } from 'node:net';
import { tmpdir } from 'node:os';
import { delimiter, join } from 'node:path';
import { promisify } from 'node:util';
import pg from 'pg';

/** Debian keeps the server's programs off the PATH, in a folder for each version. */
const DEBIAN_VERSIONS = '/usr/lib/postgresql';

/** A PostgreSQL server on loopback, with its data in a temporary folder. */
export interface Postgres {
  password: string;
  /** The id of the server's first process. */
  pid(): number;
  /** Makes an empty database, and gives its address, password and all. */
  createDatabase(): Promise<string>;
  stop(): Promise<void>;
  start(): Promise<void>;
  /** Stops the server for good, and removes its data. */
  close(): Promise<void>;
}

/** The folder with the server's programs, if the machine has them. */
export function findPostgres(): string | null {
  const versions = existsSync(DEBIAN_VERSIONS)
    ? readdirSync(DEBIAN_VERSIONS).sort((a, b) => Number(b) - Number(a))
    : [];
  const folders = [
    ...(process.env.PATH ?? '').split(delimiter),
    ...versions.map((version) => join(DEBIAN_VERSIONS, version, 'bin')),
  ];
  return folders.find((folder) => existsSync(join(folder, 'initdb')) && existsSync(join(folder, 'pg_ctl'))) ?? null;
}

/** A loopback port on which nothing listens. */
export async function freePort(): Promise<number> {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address() as AddressInfo;
  await once(server.close(), 'close');
  return port;
}

/** Runs one statement on a connection of its own, and gives its rows. */
export async function runSql<Row extends object>(address: string, text: string): Promise<Row[]> {
  const client = new pg.Client(address);
  await client.connect();
  return (await client.query<Row>(text).finally(() => client.end())).rows;
}

/** PostgreSQL refuses to run as root, so root runs it as `nobody`. */
function serverAccount(): { uid: number; gid: number } | null {
  const idOf = (flag: string): number => Number(execFileSync('id', [flag, 'nobody']));
  return process.getuid?.() === 0 ? { uid: idOf('-u'), gid: idOf('-g') } : null;
}

/** Starts a server with the default settings, except that one that is not `durable` does not wait for the disk. */
export async function startPostgres({ durable }: { durable: boolean }): Promise<Postgres> {
  const programs = findPostgres();
  if (!programs) throw new Error('PostgreSQL is not installed. On Debian: apt-get install postgresql');
  const folder = mkdtempSync(join(tmpdir(), 'dredge-postgres-'));
  const [data, passwordFile] = [join(folder, 'data'), join(folder, 'password')];
  const [password, port, account] = [randomUUID(), await freePort(), serverAccount()];
  writeFileSync(passwordFile, password);
  for (const path of [folder, passwordFile]) if (account) chownSync(path, account.uid, account.gid);

  const run = async (program: string, ...args: string[]): Promise<void> => {
    await promisify(execFile)(join(programs, program), ['-D', data, ...args], { ...account, cwd: folder });
  };
  const settings = `-h 127.0.0.1 -p ${port} -c unix_socket_directories= -c fsync=${durable}`;
  const start = (): Promise<void> => run('pg_ctl', 'start', '--log', join(folder, 'log'), '-o', settings);
  const stop = (): Promise<void> => run('pg_ctl', 'stop', '--mode', 'fast');
  const login = ['--username=dredge', '--auth=scram-sha-256', `--pwfile=${passwordFile}`];
  await run('initdb', ...login, '--encoding=UTF8', '--no-locale', '--no-sync');
  await start();

  const addressOf = (database: string): string => `postgres://dredge:${password}@127.0.0.1:${port}/${database}`;
  const pidFile = join(data, 'postmaster.pid');
  let databases = 0;
  return {
    password,
    pid: () => Number.parseInt(readFileSync(pidFile, 'utf8')),
    async createDatabase() {
      const name = `store${++databases}`;
      await runSql(addressOf('postgres'), `create database ${name}`);
      return addressOf(name);
    },
    start,
    stop,
    async close() {
      if (existsSync(pidFile)) await run('pg_ctl', 'stop', '--mode', 'immediate');
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
