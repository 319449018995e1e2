import type { Page } from '../../html/page.ts';
import { inTransaction } from '../../store/connection.ts';
import { deleteLinked, readLinked } from '../../store/linked.ts';
import { putRecords, type StoredRecord } from '../../store/records.ts';
import type { Row } from '../../core/row.ts';
import {
  applyTemplate,
  childTablesOf,
  columnsOf,
  learnTemplate,
  startDetailTemplate,
  type DetailTab,
  type Template,
  type Wrapper,
} from '../../extract/index.ts';
import { watchBlanking, withoutMaskedCells } from '../dropping/details.ts';
import { learnedOf, templateOf } from '../run/template.ts';
import { createWrapperReader } from '../pages/wrapper-reader.ts';
import type { Workings } from '../run/loop.ts';
import { FILE_COLUMNS, listColumnsOf } from '../state.ts';
import {
  allPagesOf,
  type DetailPages,
  eachRecord,
  firstPagesOf,
  linkOfRecord,
  pageKeyOf,
  type RecordPages,
} from './detail-pages.ts';
import { documentsInRow, documentsOnPage } from './documents.ts';
import type { Follower } from './follow.ts';

/** The child table for a wrapper that finds a list on each detail page. */
const TAUGHT_LIST = 'items';

/** What the stage of following links works with. */
export interface LinkWorkings extends Workings {
  follower: Follower;
  details: DetailPages;
}

/** What a record's own pages add to its row. */
export interface Details {
  values: Row;
  /** The lists on them, such as parties or filings, by name. */
  lists: Record<string, Row[]>;
}

/** The columns that detail pages give, and how to read one page: null if it does not show the record that is `listed`. */
interface DetailReader {
  columns: string[];
  lists: { name: string; columns: string[] }[];
  read(page: Page, listed?: Row, tabs?: DetailTab[]): Details | null;
}

function taughtReader(wrapper: Wrapper, taken: string[]): DetailReader {
  const reader = createWrapperReader(wrapper);
  const isList = wrapper.kind !== 'robust' || wrapper.layouts.some(({ list }) => list);
  const nameOf = (column: string): string => (taken.includes(column) ? `${column}_detail` : column);
  return {
    columns: isList ? [] : wrapper.columns.map(nameOf),
    lists: isList ? [{ name: TAUGHT_LIST, columns: wrapper.columns }] : [],
    read(page): Details | null {
      const { fit, sightings } = reader(page);
      const rows = sightings.map(({ values }) => values);
      if (isList) return fit === 'misfit' ? null : { values: {}, lists: { [TAUGHT_LIST]: rows } };
      const [row] = rows;
      const cells = wrapper.columns.map((column) => [nameOf(column), row?.[column] ?? null]);
      return row ? { values: Object.fromEntries(cells), lists: {} } : null;
    },
  };
}

function discoveredReader(template: Template): DetailReader {
  return {
    columns: columnsOf(template),
    lists: childTablesOf(template),
    read(page, listed, tabs) {
      const { sightings, lists = {} } = applyTemplate(template, page, { listed, tabs });
      return sightings[0] ? { values: sightings[0].values, lists } : null;
    },
  };
}

async function discover(
  { scope, details, state }: LinkWorkings,
  sample: RecordPages[],
  taken: string[],
): Promise<DetailReader> {
  // The few pages of new rows say less of the template than the last full run's did.
  const isKnown = state.newOnly && state.recipe.detail.learned;
  let template = isKnown
    ? templateOf(state.recipe.detail)
    : startDetailTemplate(
        sample.flatMap(({ pages }) => pages.slice(0, 1)),
        taken,
        sample.flatMap(({ tabs }) => firstPagesOf(tabs)),
      );
  for await (const record of eachRecord(scope)) {
    const { pages, tabs } = await details.of(scope, record);
    const context = { listed: record.taught ?? record.values, tabs: firstPagesOf(tabs) };
    if (pages[0]) ({ template } = learnTemplate(template, pages[0], context));
  }
  state.recipe.detail.learned = learnedOf(template);
  return discoveredReader(template);
}

/** What a record's pages add. Later ones go on with a list, and repeat whatever else the first has. */
function readPages(reader: DetailReader, { pages: [first, ...later], tabs }: RecordPages, listed: Row): Details | null {
  const own = first && reader.read(first, listed, firstPagesOf(tabs));
  if (!own) return null;
  const lists = { ...own.lists };
  const goOn = (start: Details | null, next: Details | null): void => {
    for (const [name, items] of Object.entries(next?.lists ?? {})) {
      if (JSON.stringify(items) !== JSON.stringify(start?.lists[name]))
        lists[name] = [...(lists[name] ?? []), ...items];
    }
  };
  for (const page of later) goOn(own, reader.read(page));
  for (const { name, pages } of tabs.filter((tab) => tab.pages.length > 1)) {
    const [start = null, ...rest] = pages.map((page) => reader.read(first, undefined, [{ name, page }]));
    for (const next of rest) goOn(start, next);
  }
  return { values: own.values, lists };
}

/** What a record's pages add by a discovered template. Null if they do not show the record that is `listed`. */
export function readDetails(template: Template, pages: RecordPages, listed: Row): Details | null {
  const read = readPages(discoveredReader(template), pages, listed);
  return read && withoutMaskedCells(read);
}

/** Gives a record's documents: those that its row and its own pages link to, less those that every page has. */
export function documentFinder(sample: RecordPages[]): (record: StoredRecord, pages: Page[]) => string[] {
  const [first = [], ...others] = sample.map((each) => allPagesOf(each).flatMap(documentsOnPage));
  const ofTheSite = others.length > 0 ? first.filter((url) => others.every((urls) => urls.includes(url))) : [];
  return (record, pages) => {
    const onPages = pages.flatMap(documentsOnPage).filter((url) => !ofTheSite.includes(url));
    // A main link may look like a document's and yet have led to the record's page.
    const all = [...new Set([...documentsInRow(record.taught ?? record.values), ...onPages])];
    return all.filter((url) => pages.length === 0 || url !== linkOfRecord(record));
  };
}

/** Adds to each record what is stored of its pages and documents. */
export async function mergeLinked(workings: LinkWorkings): Promise<void> {
  const { options, state, collector, details, follower } = workings;
  const sample = state.details ? await details.sample(workings.scope, collector.count) : [];
  const taken = [...listColumnsOf(state), ...FILE_COLUMNS];
  const wrapper = templateOf(state.recipe.detail).taught?.wrapper;
  const taught = wrapper ? taughtReader(wrapper, taken) : null;
  const reader = sample.length > 0 ? (taught ?? (await discover(workings, sample, taken))) : null;
  const documentsOf = documentFinder(sample);
  const strangers: string[] = [];
  const blanking = watchBlanking(state, options.onNotice);
  await inTransaction(workings.scope, async (scope) => {
    for await (const record of eachRecord(scope)) {
      const link = pageKeyOf(record);
      const stored = reader && (await details.of(scope, record));
      const pages = stored ? allPagesOf(stored) : [];
      const shown = stored && readPages(reader, stored, record.taught ?? record.values);
      if (shown) blanking.see(shown);
      const read = shown && withoutMaskedCells(shown);
      if (pages.length > 0 && !read) strangers.push(link);
      // The cells of a tab that could not be had are not known to be empty.
      const hasPage = read !== null && stored?.isWhole === true;
      const cells = Object.entries(read?.values ?? {}).filter(([, value]) => hasPage || value !== null);
      const documents = options.files ? documentsOf(record, pages) : [];
      const files = new Map<string, string>();
      let hasFiles = options.files !== undefined && (hasPage || !state.details);
      // A link that was taken for a page's may have given a document too.
      for (const url of options.files && pages.length === 0 ? [link, ...documents] : documents) {
        const file = (await readLinked(scope, url))?.file;
        if (file) files.set(file.name, file.sha256);
        else if (documents.includes(url)) hasFiles = false;
      }
      const saved = files.size > 0 ? { files: [...files.keys()], files_sha256: [...files.values()] } : null;
      const extra = {
        values: { ...Object.fromEntries(cells), ...saved },
        lists: read?.lists ?? {},
        hasPage,
        hasFiles,
        ...(stored?.further.length ? { further: stored.further } : {}),
      };
      await putRecords(scope, [{ ...record, extra }]);
    }
    // The site may give the right page next time. A wrapper is mended on the stored pages, so those stay.
    if (!taught) for (const link of strangers) await deleteLinked(scope, link);
  });
  const reason = taught
    ? 'The wrapper does not fit this detail page.'
    : 'This detail page is missing. The link leads to a page that shows no record.';
  const advice = taught ? 'Add an example from there with `dredge learn --from`.' : undefined;
  for (const link of strangers) follower.fail(link, reason, advice);
  blanking.end();
  state.linked.misfit = taught !== null && strangers.length > 0;
  state.linked.columns = [...(reader?.columns ?? []), ...(options.files ? FILE_COLUMNS : [])];
  state.linked.childTables = reader?.lists ?? [];
}
