import type { OutputRow, Sighting } from '../core/row.ts';
import type { Page } from '../html/page.ts';
import { type Fit, findRecordsTogether, type PageRows } from '../records/index.ts';
import { readPageFile } from './page-file.ts';

const META_COLUMNS = ['_page', '_url', '_text', '_start', '_end'];

export interface ExtractOptions {
  /** The address that the pages came from, for their relative links. */
  baseUrl?: string;
  /** Add `_page`, `_url`, `_text`, `_start` and `_end` to each row. */
  meta?: boolean;
  /** Take this list of each page, as `inspect` numbers them, instead of the likeliest. */
  list?: number;
  /** What was searched for. It helps to tell the results from other lists. */
  query?: string;
}

/** How one page went. */
export interface PageOutcome {
  /** The path as given. */
  page: string;
  records: number;
  fit: Fit;
  notice?: string;
}

export interface Extraction {
  columns: string[];
  rows: OutputRow[];
  pages: PageOutcome[];
}

interface Readings {
  columns: string[];
  pages: PageRows[];
}

async function discover(paths: string[], options: ExtractOptions): Promise<Readings> {
  const pages: Page[] = [];
  for (const path of paths) pages.push(await readPageFile(path, options.baseUrl));
  const lists = findRecordsTogether(pages, { list: options.list, terms: options.query?.match(/\S+/g) ?? undefined });
  return {
    columns: [...new Set(lists.flatMap((list) => list?.columns ?? []))],
    pages: lists.map((list) => ({ sightings: list?.sightings ?? [], fit: list ? 'fits' : 'none' })),
  };
}

function metaOf(sighting: Sighting, path: string): OutputRow {
  return { _page: path, _url: sighting.url, _text: sighting.text, _start: sighting.start, _end: sighting.end };
}

/** The records on saved pages, as one table. */
export async function extract(paths: string[], options: ExtractOptions = {}): Promise<Extraction> {
  const { columns, pages } = await discover(paths, options);
  const blank = Object.fromEntries(columns.map((column) => [column, null]));
  const extraction: Extraction = {
    columns: options.meta ? [...columns, ...META_COLUMNS] : columns,
    rows: [],
    pages: [],
  };
  for (const [index, { sightings, fit, notice }] of pages.entries()) {
    const path = paths[index] ?? '';
    extraction.pages.push({ page: path, records: sightings.length, fit, notice });
    for (const sighting of sightings) {
      extraction.rows.push({ ...blank, ...sighting.values, ...(options.meta && metaOf(sighting, path)) });
    }
  }
  return extraction;
}
