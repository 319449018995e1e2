import { Hono } from 'hono';
import { z } from 'zod';
import { own } from '../core/collections.ts';
import { textsOf } from '../core/row.ts';
import { createColumnReader, formatColumnType, readValue } from '../core/values/index.ts';
import type { StoredHarvest, StoredTable } from '../index.ts';
import { isDropped } from '../internal.ts';
import type { ColumnProfile, HarvestKey } from './contract.ts';
import { editRecipe, requireResting } from './harvests.ts';
import { bodyOf, keyOf } from './requests.ts';
import type { Services } from './services.ts';

const TYPE = z.object({ column: z.string().min(1), type: z.string().min(1) });
const DROP = z.object({ column: z.string().min(1) });

/** How each column of a table reads, by all of its values. */
async function profilesOf(table: StoredTable, child: string | null): Promise<ColumnProfile[]> {
  const watched = table.columns
    .filter((column) => column !== '_id')
    .map((column) => {
      const set = own(table.types, column);
      return { column, set, example: '', inferred: createColumnReader(), reader: set && createColumnReader(set) };
    });
  for await (const rows of table.rows()) {
    for (const each of watched) {
      for (const row of rows) {
        const cell = own(row, each.column);
        for (const text of textsOf(typeof cell === 'number' ? String(cell) : cell)) {
          each.example ||= text;
          each.inferred.add(text);
          each.reader?.add(text);
        }
      }
    }
  }
  return watched.map(({ column, set, example, inferred, reader }) => {
    const reading = (reader ?? inferred).reading();
    const isConverted = (set ? reading.type : inferred.type()).kind !== 'text';
    return {
      column,
      child,
      example,
      spelling: (isConverted && readValue(example, reading)?.spelling) || null,
      inferred: inferred.type().kind,
      set: set ? formatColumnType(set) : null,
      doubt: reading.doubt,
      misfits: reading.misfits,
    };
  });
}

async function allProfilesOf(harvest: StoredHarvest): Promise<ColumnProfile[]> {
  const profiles = await profilesOf(harvest.table(), null);
  for (const [name, table] of harvest.childTables()) profiles.push(...(await profilesOf(table, name)));
  return profiles;
}

/** Erases a column for good, from the store and from the examples beside it. Gives what the user must be told. */
async function drop(services: Services, key: HarvestKey, column: string): Promise<string[]> {
  const notices: string[] = [];
  await editRecipe(services, key, { drop: [column], purge: true, onNotice: (notice) => void notices.push(notice) });
  const { teaching, columns } = await services.folder.preferences(key);
  const place = teaching?.columns.findIndex((name) => isDropped([column], name)) ?? -1;
  const without = <Item>(items: Item[]): Item[] => items.filter((_item, at) => at !== place);
  await services.folder.remember(key, {
    columns: columns.filter((choice) => choice.column !== column),
    teaching: teaching && {
      columns: without(teaching.columns),
      records: teaching.records.map((record) => ({ ...record, cells: without(record.cells) })),
    },
  });
  // What the purge could not do comes before its last word, and the rest is about the run.
  return notices.slice(
    0,
    Math.max(
      0,
      notices.findIndex((notice) => notice.startsWith('Erased')),
    ),
  );
}

/** The types of a harvest's columns, and dropping one. */
export function columnTypeRoutes(services: Services): Hono {
  return new Hono()
    .get('/types', async (context) =>
      context.json(await services.folder.read(requireResting(services, keyOf(context)), allProfilesOf)),
    )
    .post('/types', async (context) => {
      const { column, type } = await bodyOf(context, TYPE);
      await editRecipe(services, keyOf(context), { type: { [column]: type } });
      return context.json(null);
    })
    .post('/drop', async (context) => {
      const { column } = await bodyOf(context, DROP);
      return context.json(await drop(services, keyOf(context), column));
    });
}
