// The size of a store after five refreshes, each of which finds 1% of the records new, changed or gone.
// From the project's root: node build/bench/store-size.js [FOLDER_OF_A_BUILD]
import { mkdtemp, rm, stat } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { editLicences, licence, serveLicences } from './upgrade/licences.ts';
import type { Build } from './upgrade/stores.ts';

const CASES = [
  { records: 400, details: true },
  { records: 400, details: false },
  { records: 4000, details: false },
];

const { harvest }: Build = await import(pathToFileURL(resolve(process.argv[2] ?? '.', 'dist/index.js')).href);
for (const { records, details } of CASES) {
  const [site, folder] = [await serveLicences(records), await mkdtemp(join(tmpdir(), 'dredge-size-'))];
  const store = join(folder, 'rows.dredge');
  const sizes: number[] = [];
  try {
    for (let run = 0; run <= 5; run++) {
      await harvest({ url: site.url, store, details, delay: 0, yes: true, refresh: true });
      sizes.push(Math.round((await stat(store)).size / 1024));
      for (let edit = 0; edit < records / 400; edit++) editLicences(site.records, run * 100 + edit * 7);
      // One more is added than removed, so that no page stays as it was.
      site.records.unshift(licence(200_000 + run));
    }
  } finally {
    await site.close();
    await rm(folder, { recursive: true, force: true });
  }
  const growth = ((sizes.at(-1) ?? 0) / (sizes[0] ?? 1)).toFixed(2);
  console.log(`${records} records${details ? ' with detail pages' : ''}: ${sizes.join(', ')} KB, ${growth} times`);
}
