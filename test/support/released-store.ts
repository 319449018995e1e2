import { hash } from 'node:crypto';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { deflateSync, gunzipSync, unzipSync } from 'node:zlib';
import { DatabaseSync } from '@photostructure/sqlite';
import pg from 'pg';
import { onTestFinished } from 'vitest';
import { editLicences, serveLicences } from '../../bench/upgrade/licences.ts';
import { scratchFolder } from './command.ts';

const fixture = (name: string) => gunzipSync(readFileSync(new URL(`../fixtures/${name}.gz`, import.meta.url)));

/** The row with every text changed, in its compressed cells too. */
function edited(table: string, row, edit: (text: string) => string) {
  const cells = Object.entries(row).map(([name, cell]) => {
    if (cell instanceof Uint8Array) return [name, deflateSync(edit(unzipSync(cell).toString()))];
    return [name, typeof cell === 'string' ? edit(cell) : cell];
  });
  const fresh = Object.fromEntries(cells);
  return table === 'linked' ? { ...fresh, key: hash('sha256', JSON.parse(fresh.head).url, 'base64') } : fresh;
}

/**
 * The store that bench/upgrade/fixture.ts had the release of format 1 write, what that release read from it, and its
 * sites as they then were. Only their ports differ, unless `edit` changes more. `postgres` is an empty database.
 */
export async function releasedStore({ postgres = '', edit = (text: string) => text } = {}) {
  const [capped, small] = [await serveLicences(100, 30), await serveLicences(14)];
  for (const site of [capped, small]) onTestFinished(() => site.close());
  editLicences(small.records);
  const noted = fixture('licences-1.json').toString();
  const { urls } = JSON.parse(noted);
  const moved = (text: string) =>
    edit(text.replaceAll(/http:\/\/127\.0\.0\.1:\d+\//g, (url) => [capped, small][urls.indexOf(url)].url));

  const path = join(scratchFolder(), 'old.dredge');
  writeFileSync(path, fixture('licences-1.dredge'));
  const sqlite = new DatabaseSync(path);
  const client = postgres ? new pg.Client(postgres) : null;
  await client?.connect();
  await client?.query('create schema dredge; set search_path = dredge');
  sqlite.exec('begin');
  for (const { name, sql } of sqlite.prepare("select name, sql from sqlite_master where type = 'table'").all()) {
    const rows = sqlite.prepare(`select * from ${name}`).all();
    sqlite.exec(`delete from ${name}`);
    await client?.query(sql.replaceAll(' blob ', ' bytea '));
    for (const row of rows) {
      const cells = Object.values(edited(name, row, moved));
      if (client)
        await client.query(`insert into ${name} values (${cells.map((_, at) => `$${at + 1}`).join()})`, cells);
      else sqlite.prepare(`insert into ${name} values (${cells.map(() => '?').join()})`).run(...cells);
    }
  }
  sqlite.exec('commit');
  sqlite.close();
  await client?.end();

  const store = postgres || path;
  const optionsOf = (harvest: string) => ({
    store,
    harvest,
    delay: 0,
    url: (harvest === 'refreshed' ? small : capped).url,
  });
  return { ...JSON.parse(moved(noted)), store, capped, small, optionsOf };
}
