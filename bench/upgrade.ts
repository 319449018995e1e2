// Makes stores with an earlier release, in SQLite and PostgreSQL, and goes on with them in this one.
// From the project's root: node build/bench/upgrade.js FOLDER_OF_THE_BUILT_RELEASE [URL…]
// Without addresses, it uses the demo site and a register with detail pages.
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { isDeepStrictEqual } from 'node:util';
import { startDemo } from '../src/demo/index.ts';
import { findPostgres, startPostgres } from './fleet/postgres.ts';
import { editLicences, serveLicences } from './upgrade/licences.ts';
import { type Build, contentsOf, identified } from './upgrade/stores.ts';

const STOPPED_AT = 0.8;

interface Subject {
  name: string;
  url: string;
  details?: boolean;
  /** Changes the site, so that the earlier release's store has a refresh with changes. */
  edit?: () => void;
}

const [release = '', ...urls] = process.argv.slice(2);
const load = (folder: string): Promise<Build> => import(pathToFileURL(resolve(folder, 'dist/index.js')).href);
const [earlier, present] = [await load(release), await load('.')];

async function measure({ url, details, edit }: Subject, newStore: () => Promise<string>): Promise<object> {
  const options = { url, details, delay: 0, yes: true };
  const store = await newStore();
  const first = (await earlier.harvest({ ...options, store })).report;
  edit?.();
  if (edit) await earlier.harvest({ ...options, store, refresh: true });
  const before = await contentsOf(earlier, store);
  const firstRun = await contentsOf(earlier, store, undefined, 1);
  const readsAlike = isDeepStrictEqual(await contentsOf(present, store), before);
  const rerun = (await present.harvest({ ...options, store })).report;
  const migratesAlike = isDeepStrictEqual(await contentsOf(present, store), before);
  await present.harvest({ ...options, store, refresh: true });
  const after = await contentsOf(present, store);

  const finish = async (build: Build): Promise<string> => {
    const stopped = await newStore();
    await earlier.harvest({ ...options, store: stopped, maxRequests: Math.floor(first.requests * STOPPED_AT) });
    const { report } = await build.harvest({ ...options, store: stopped });
    return `${report.requests} (${report.records} ${report.coverage.verdict})`;
  };
  return {
    'same exports': readsAlike && migratesAlike,
    'requests to rerun': rerun.requests,
    'to finish, earlier': await finish(earlier),
    'to finish, now': await finish(present),
    'same ids': isDeepStrictEqual(identified(after, before), identified(before, before)),
    changes: after.changes.length,
    'run 1 kept': isDeepStrictEqual(await contentsOf(present, store, undefined, 1), firstRun),
  };
}

const [demo, licences] = [await startDemo(), await serveLicences(400, 100)];
const folder = await mkdtemp(join(tmpdir(), 'dredge-upgrade-'));
const postgres = findPostgres() && urls.length === 0 ? await startPostgres({ durable: false }) : null;
try {
  let [files, week] = [0, 0];
  const own: Subject[] = [
    { name: 'demo', url: demo.url },
    { name: 'licences', url: licences.url, details: true, edit: () => editLicences(licences.records, ++week) },
  ];
  const figures: Record<string, object> = {};
  for (const subject of urls.length > 0 ? urls.map((url) => ({ name: url, url })) : own) {
    figures[`${subject.name}, SQLite`] = await measure(subject, async () => join(folder, `${++files}.dredge`));
    if (postgres) figures[`${subject.name}, PostgreSQL`] = await measure(subject, () => postgres.createDatabase());
  }
  console.table(figures);
} finally {
  await Promise.all([demo.close(), licences.close(), postgres?.close()]);
  await rm(folder, { recursive: true, force: true });
}
