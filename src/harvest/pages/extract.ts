import { best } from '../../core/collections.ts';
import { InputError } from '../../core/errors.ts';
import type { OutputRow, Sighting } from '../../core/row.ts';
import {
  applyTemplate,
  columnsOf,
  EMPTY_TEMPLATE,
  findRecordsTogether,
  type Fit,
  isJson,
  type PageRows,
  rankJsonLists,
  withJsonList,
  type Wrapper,
} from '../../extract/index.ts';
import type { Page } from '../../html/page.ts';
import { readPageFile } from './page-file.ts';
import { readWrapperFile } from './wrapper-file.ts';
import { createWrapperReader } from './wrapper-reader.ts';

const META_COLUMNS = ['_page', '_url', '_text', '_start', '_end'];

export interface ExtractOptions {
  /** A wrapper, or the path of its file. Without one, the records are discovered. */
  wrapper?: Wrapper | string;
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

function termsOf({ query }: ExtractOptions): string[] | undefined {
  return query?.match(/\S+/g) ?? undefined;
}

async function applyWrapper(paths: string[], given: Wrapper | string, options: ExtractOptions): Promise<Readings> {
  if (options.list !== undefined)
    throw new InputError('A wrapper knows its own list. Leave out either --list or --wrapper.');
  const wrapper = typeof given === 'string' ? await readWrapperFile(given) : given;
  const read = createWrapperReader(wrapper);
  const pages: PageRows[] = [];
  for (const path of paths) pages.push(read(await readPageFile(path, options.baseUrl), termsOf(options)));
  return { columns: wrapper.columns, pages };
}

/** Reads JSON answers by one template. The longest answer shows where the records are: a short one may hold none. */
function discoverInJson(pages: Page[], { list: number = 1 }: ExtractOptions): Readings {
  const longest = best(pages, ({ source }) => source.length);
  const lists = longest ? rankJsonLists(longest) : [];
  const list = lists[number - 1];
  if (!list && number > 1) throw new InputError(`The JSON has no list ${number}: it has ${lists.length}.`);
  let template = list ? withJsonList(EMPTY_TEMPLATE, list) : EMPTY_TEMPLATE;
  const read = pages.map((page) => {
    const applied = applyTemplate(template, page);
    ({ template } = applied);
    return applied;
  });
  return { columns: columnsOf(template), pages: read };
}

async function discover(paths: string[], options: ExtractOptions): Promise<Readings> {
  const pages: Page[] = [];
  for (const path of paths) pages.push(await readPageFile(path, options.baseUrl));
  const json = paths.filter((_path, index) => pages[index] && isJson(pages[index]));
  if (json.length === paths.length) return discoverInJson(pages, options);
  if (json.length > 0)
    throw new InputError(`${json[0]} is JSON, and other files are web pages. Extract each kind by itself.`);
  const lists = findRecordsTogether(pages, { list: options.list, terms: termsOf(options) });
  return {
    columns: [...new Set(lists.flatMap((list) => list?.columns ?? []))],
    pages: lists.map((list) => ({
      sightings: list?.sightings ?? [],
      fit: list ? 'fits' : 'none',
      notice: list?.notice,
    })),
  };
}

function metaOf(sighting: Sighting, path: string): OutputRow {
  return { _page: path, _url: sighting.url, _text: sighting.text, _start: sighting.start, _end: sighting.end };
}

/** The records on saved pages, as one table. A page that a wrapper does not fit gives no rows, and is a `misfit` in `pages`. */
export async function extract(paths: string[], options: ExtractOptions = {}): Promise<Extraction> {
  const { columns, pages } = await (options.wrapper === undefined
    ? discover(paths, options)
    : applyWrapper(paths, options.wrapper, options));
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
