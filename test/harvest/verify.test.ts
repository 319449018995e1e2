import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { serveLicences } from '../../bench/upgrade/licences.ts';
import { exportHarvest, harvest, verifyHarvest } from '../../src/index.ts';
import { putBlob, readBlob } from '../../src/store/blobs.ts';
import type { Scope } from '../../src/store/connection.ts';
import { openStore } from '../../src/store/open.ts';
import { dredge, parseLines, scratchFolder } from '../support/command.ts';

async function harvested(options = {}) {
  const site = await serveLicences(63, 20);
  onTestFinished(() => site.close());
  const folder = scratchFolder();
  const store = join(folder, 'rows.dredge');
  await harvest({ url: site.url, store, delay: 0, ...options });
  site.seen.length = 0;
  return { ...site, folder, store };
}

/** Replaces the source of each page of one ward, and leaves all that was read from it as it is. */
const editSources = (edit: (source: string) => string) => async (scope: Scope) => {
  const { database } = scope;
  for (const { id, response_body: body } of await database
    .selectFrom('pages')
    .selectAll()
    .where('query', 'like', '%Mill%')
    .execute()) {
    const hash = await putBlob(scope, Buffer.from(edit(String(await readBlob(scope, body)))));
    await database.updateTable('pages').set({ response_body: hash }).where('id', '=', id).execute();
  }
};

test('verify prints the searches and how they add up, offline, and the note has the same table', async () => {
  const { store, folder, seen } = await harvested();
  const { status, stdout, stderr } = await dredge(['verify', store, '--format', 'jsonl']);
  expect([status, seen]).toEqual([0, []]);
  expect(stderr).toContain('The proof holds. The 63 records equal the total');
  const searches = parseLines(stdout);
  expect(searches).toContainEqual(
    expect.objectContaining({ search: 'Ward: Mill', stated: '13', pages: 2, records: 13 }),
  );
  expect(searches.at(-1).sum).toBe(63);

  const note = join(folder, 'note.html');
  await exportHarvest(store, { note });
  for (const search of searches)
    expect(readFileSync(note, 'utf8')).toContain(`<tr><td>${Object.values(search).join('</td><td>')}</td></tr>`);
});

test.each([
  ['a row is gone from a page’s source', editSources((source) => source.replace(/<tr><td>.*?<\/tr>/, ''))],
  ['a page’s source is an error', editSources(() => '<h1>Internal Server Error</h1>')],
  ['a page is missing', ({ database }) => database.deleteFrom('pages').where('query', 'like', '%Station%').execute()],
  [
    'a row is missing from the table',
    ({ database }) => database.deleteFrom('records').where('number', '=', 7).execute(),
  ],
])('verify fails where %s', async (_fault, spoil) => {
  const { store } = await harvested();
  const opened = await openStore(store, 'write');
  await spoil({ database: opened.database, harvest: 1, run: 1 });
  await opened.close();
  expect(await verifyHarvest(store)).toMatchObject({ status: 4, proof: 'fails' });
});

test('a stopped run has no proof of the whole, and a finished one needs no request, whatever its budget', async () => {
  const { store, url, seen } = await harvested({ maxRequests: 12 });
  expect(await verifyHarvest(store)).toMatchObject({ status: 4, proof: expect.stringMatching(/partial|none/) });
  await harvest({ url, store, delay: 0 });
  seen.length = 0;
  expect((await harvest({ url, store, delay: 0, maxRequests: 1 })).report).toMatchObject({ status: 0, records: 63 });
  expect(seen).toEqual([]);
  expect((await harvest({ url, store, delay: 0, expect: 70 })).report.status).toBe(4);
});
