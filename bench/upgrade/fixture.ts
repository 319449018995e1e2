// Has a release write the store that the tests open, and notes what that release reads from it.
// Usage: node build/bench/upgrade/fixture.js FOLDER_OF_THE_BUILT_RELEASE test/fixtures/NAME
import { mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { gzipSync } from 'node:zlib';
import { editLicences, serveLicences } from './licences.ts';
import { type Build, contentsOf } from './stores.ts';

const [release = '', stem = ''] = process.argv.slice(2);
const build: Build = await import(pathToFileURL(resolve(release, 'dist/index.js')).href);
const folder = await mkdtemp(join(tmpdir(), 'dredge-fixture-'));
const store = join(folder, 'fixture.dredge');
const [capped, small] = [await serveLicences(100, 30), await serveLicences(14)];
try {
  const options = { store, delay: 0, url: capped.url };
  const { requests } = (await build.harvest({ ...options, harvest: 'finished' })).report;
  const maxRequests = Math.floor(requests * 0.8);
  await build.harvest({ ...options, harvest: 'stopped', maxRequests });
  const spare = { ...options, store: join(folder, 'spare.dredge') };
  await build.harvest({ ...spare, maxRequests });
  const toFinish = (await build.harvest(spare)).report.requests;

  const detailed = { ...options, url: small.url, harvest: 'refreshed', details: true };
  await build.harvest(detailed);
  editLicences(small.records);
  await build.harvest({ ...detailed, refresh: true });

  const contents: Record<string, object> = { first: await contentsOf(build, store, 'refreshed', 1) };
  for (const name of ['finished', 'stopped', 'refreshed']) contents[name] = await contentsOf(build, store, name);
  await writeFile(`${stem}.dredge.gz`, gzipSync(await readFile(store)));
  await writeFile(`${stem}.json.gz`, gzipSync(JSON.stringify({ urls: [capped.url, small.url], toFinish, contents })));
} finally {
  await Promise.all([capped.close(), small.close()]);
  await rm(folder, { recursive: true, force: true });
}
