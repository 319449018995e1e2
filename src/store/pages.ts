import type { HttpResponse } from '../core/http.ts';
import type { Field, Query } from '../core/query.ts';
import type { Sighting } from '../core/row.ts';
import type { Answer } from '../core/source.ts';
import type { Scope } from './connection.ts';
import { pack, parseStored, unpack } from './packing.ts';

/** What a page said, and how it was come by. */
export interface PageAnswer extends Omit<Answer, 'sightings'> {
  /** The requests that it cost. */
  requests: number;
  /** The size of its response. */
  bytes: number;
  /** How often the same page of the same query had been asked for before, in its run. */
  repeat: number;
  /** The address that answered. */
  url?: string;
  /** Set where the row reader can read the response again, with these terms. */
  terms?: string[];
  /** Set where the question was which fields a partial query leaves open. */
  fields?: Field[];
}

/** An answer without its sightings. */
export interface PageHead {
  /** Counted from 1, through all the runs of a harvest. */
  id: number;
  query: Query;
  pageNumber: number;
  answer: PageAnswer;
  fetchedAt: string;
  /** The record that each sighting is. */
  numbers: number[];
}

export interface StoredPage extends PageHead {
  sightings: Sighting[];
}

const HEAD_COLUMNS = ['id', 'query', 'page_number', 'answer', 'fetched_at', 'numbers'] as const;
const HEADS_AT_ONCE = 500;

function headOf(row: {
  id: number;
  query: string;
  page_number: number;
  answer: string;
  fetched_at: string;
  numbers: string;
}): PageHead {
  return {
    id: row.id,
    query: parseStored(row.query),
    pageNumber: row.page_number,
    answer: parseStored(row.answer),
    fetchedAt: row.fetched_at,
    numbers: parseStored(row.numbers),
  };
}

export async function lastPageId({ database, harvest }: Scope): Promise<number> {
  const last = database.selectFrom('pages').select('id').where('harvest', '=', harvest).orderBy('id', 'desc').limit(1);
  return (await last.executeTakeFirst())?.id ?? 0;
}

export async function addPage(
  { database, harvest, run }: Scope,
  page: StoredPage,
  response: HttpResponse | null,
): Promise<void> {
  await database
    .insertInto('pages')
    .values({
      harvest,
      id: page.id,
      run,
      query: JSON.stringify(page.query),
      page_number: page.pageNumber,
      answer: JSON.stringify(page.answer),
      fetched_at: page.fetchedAt,
      numbers: JSON.stringify(page.numbers),
      sightings: pack(JSON.stringify(page.sightings)),
    })
    .execute();
  if (!response) return;
  const { body, ...head } = response;
  await database
    .insertInto('responses')
    .values({ harvest, page: page.id, head: JSON.stringify(head), body: pack(body) })
    .execute();
}

/** Replaces what was derived from a page's response. */
export async function revisePage(
  { database, harvest }: Scope,
  id: number,
  { answer, sightings, numbers }: Partial<Pick<StoredPage, 'answer' | 'sightings' | 'numbers'>>,
): Promise<void> {
  await database
    .updateTable('pages')
    .set({
      answer: JSON.stringify(answer),
      numbers: JSON.stringify(numbers),
      sightings: sightings && pack(JSON.stringify(sightings)),
    })
    .where('harvest', '=', harvest)
    .where('id', '=', id)
    .execute();
}

/** A page of any run of the harvest. */
export async function readPage({ database, harvest }: Scope, id: number): Promise<StoredPage> {
  const row = await database
    .selectFrom('pages')
    .selectAll()
    .where('harvest', '=', harvest)
    .where('id', '=', id)
    .executeTakeFirstOrThrow();
  return { ...headOf(row), sightings: parseStored(unpack(row.sightings).toString()) };
}

/** The pages of the run, in the order that they were fetched. */
export async function* readPageHeads({ database, harvest, run }: Scope): AsyncGenerator<PageHead> {
  for (let after = 0; ; ) {
    const rows = await database
      .selectFrom('pages')
      .select(HEAD_COLUMNS)
      .where('harvest', '=', harvest)
      .where('run', '=', run)
      .where('id', '>', after)
      .orderBy('id')
      .limit(HEADS_AT_ONCE)
      .execute();
    const last = rows.at(-1);
    if (!last) return;
    yield* rows.map(headOf);
    after = last.id;
  }
}

export async function readResponse({ database, harvest }: Scope, page: number): Promise<HttpResponse | null> {
  const row = await database
    .selectFrom('responses')
    .select(['head', 'body'])
    .where('harvest', '=', harvest)
    .where('page', '=', page)
    .executeTakeFirst();
  return row ? { ...parseStored<Omit<HttpResponse, 'body'>>(row.head), body: unpack(row.body) } : null;
}
