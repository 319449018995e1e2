import { z } from 'zod';
import { querySchema } from '../core/controls.ts';
import type { HttpResponse } from '../core/http.ts';
import type { Field, Query } from '../core/query.ts';
import type { Sighting } from '../core/row.ts';
import type { Answer } from '../core/source.ts';
import { findArchivedPage, readRows } from './archive.ts';
import { putBlob, readBlob } from './blobs.ts';
import type { Scope } from './connection.ts';
import { isFormat1, readFormat1Response } from './format.ts';
import type { Schema } from './schema.ts';
import { damage, fieldSchema, pack, parseStored, responseHeadSchema, rowSchema, schemaOf, unpack } from './values.ts';

/** What was taken out of a page's rows. */
export interface Blanking {
  columns: string[];
  /** For each row, how many others were alike but for those columns before it. */
  variants: number[];
}

/** What a page said, and how it was come by. */
export interface PageAnswer extends Omit<Answer, 'sightings'> {
  /** The requests that it cost. */
  requests: number;
  /** The size of its response. */
  bytes: number;
  /** How often the same page of the same query had been asked for before, in its run. */
  repeat: number;
  /** The places, from 0, of the rows that are pinned to the page and are no part of its list. */
  pinnedAt?: number[];
  blanked?: Blanking;
  /** The address that answered. */
  url?: string;
  /** Set where the row reader can read the response again, with these terms. */
  terms?: string[];
  /** How its response was come by, which reading that again needs. Format 1 has none. */
  context?: {
    kind: 'html' | 'data' | 'snapshot';
    terms: string[];
    redirected?: boolean;
    isStart?: boolean;
    repeats?: [start: number, end: number][];
    isLast?: boolean;
    wayOnAt?: number;
    countsDownFrom?: number;
  };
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

const answerSchema = schemaOf<PageAnswer>()(
  z.object({
    kind: z.enum(['results', 'empty', 'too-many', 'invalid', 'error', 'lost']),
    total: z.object({ count: z.number(), precision: z.enum(['exact', 'about', 'over']) }).optional(),
    range: z.object({ first: z.number(), last: z.number() }).optional(),
    next: z.object({ page: z.number() }).nullable(),
    requests: z.number(),
    bytes: z.number(),
    repeat: z.number(),
    pinnedAt: z.array(z.number()).optional(),
    blanked: z.object({ columns: z.array(z.string()), variants: z.array(z.number()) }).optional(),
    terms: z.array(z.string()).optional(),
    context: z
      .object({
        kind: z.enum(['html', 'data', 'snapshot']),
        terms: z.array(z.string()),
        repeats: z.array(z.tuple([z.number(), z.number()])).optional(),
      })
      .optional(),
    fields: z.array(fieldSchema).optional(),
  }),
);

const sightingsSchema = schemaOf<Sighting[]>()(
  z.array(
    z.object({
      values: rowSchema,
      taught: rowSchema.optional(),
      hidden: z.record(z.string(), z.string()).optional(),
      unheaded: z.array(z.string()).optional(),
      url: z.string().nullable(),
      text: z.string(),
      start: z.number(),
      end: z.number(),
    }),
  ),
);

const numbersSchema = z.array(z.number());

function headOf(row: Schema['pages']): PageHead {
  return {
    id: row.id,
    query: parseStored(querySchema, row.query),
    pageNumber: row.page_number,
    answer: parseStored(answerSchema, row.answer),
    fetchedAt: row.fetched_at,
    numbers: parseStored(numbersSchema, row.numbers),
  };
}

function pageOf(row: Schema['pages']): StoredPage {
  return { ...headOf(row), sightings: parseStored(sightingsSchema, unpack(row.sightings).toString()) };
}

export async function lastPageId({ database, harvest }: Scope): Promise<number> {
  const [live, archived] = [
    database.selectFrom('pages').select('id').orderBy('id', 'desc'),
    database.selectFrom('archives').select('last_page as id').orderBy('last_page', 'desc'),
  ];
  const [one, other] = [
    await live.where('harvest', '=', harvest).limit(1).executeTakeFirst(),
    await archived.where('harvest', '=', harvest).limit(1).executeTakeFirst(),
  ];
  return Math.max(one?.id ?? 0, other?.id ?? 0);
}

export async function addPage(scope: Scope, page: StoredPage, response: HttpResponse | null): Promise<void> {
  const { database, harvest, run } = scope;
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
      response: response && JSON.stringify({ ...response, body: undefined }),
      response_body: response && (await putBlob(scope, response.body)),
      sightings: pack(JSON.stringify(page.sightings)),
    })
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

export async function readPageRow(scope: Scope, id: number): Promise<Schema['pages']> {
  const pages = scope.database.selectFrom('pages').selectAll().where('harvest', '=', scope.harvest);
  const row = (await pages.where('id', '=', id).executeTakeFirst()) ?? (await findArchivedPage(scope, id));
  if (!row) throw damage(`Page ${id} is missing.`);
  return row;
}

/** A page of any run of the harvest. */
export async function readPage(scope: Scope, id: number): Promise<StoredPage> {
  return pageOf(await readPageRow(scope, id));
}

/** The pages of the run, in the order that they were fetched. */
export async function* readPageHeads(scope: Scope): AsyncGenerator<PageHead> {
  for await (const rows of readRows(scope, 'pages')) yield* rows.map(headOf);
}

/** The heads of the run's responses, each with its page and the hash of its body. */
export async function* readResponseHeads(
  scope: Scope,
): AsyncGenerator<{ id: number; head: Omit<HttpResponse, 'body'>; hash: string }> {
  for await (const rows of readRows(scope, 'pages')) {
    for (const { id, response, response_body: hash } of rows)
      if (response && hash) yield { id, head: parseStored(responseHeadSchema, response), hash };
  }
}

/** What a page was read from: a response, or a snapshot of what a browser drew. */
export async function readResponse(scope: Scope, page: number): Promise<HttpResponse | null> {
  if (isFormat1(scope.database)) {
    const old = await readFormat1Response(scope.database, scope.harvest, page);
    return old ? { ...parseStored(responseHeadSchema, old.head), body: unpack(old.body) } : null;
  }
  const { response, response_body: hash } = await readPageRow(scope, page);
  return response && hash ? { ...parseStored(responseHeadSchema, response), body: await readBlob(scope, hash) } : null;
}
