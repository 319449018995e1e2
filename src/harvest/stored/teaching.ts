import { evenSample } from '../../core/collections.ts';
import { InputError } from '../../core/errors.ts';
import type { Query } from '../../core/query.ts';
import type { Sighting, Value } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import type { Extent } from '../../html/tree.ts';
import type { StoredPage } from '../../store/pages.ts';
import { type ExampleRow, type Learned, learnWrapper, type TeachingPage } from '../../extract/index.ts';
import { createWrapperReader } from '../pages/wrapper-reader.ts';
import { pageOf } from '../run/reread.ts';
import type { StoredHarvest } from './stored.ts';

/** A value that the user pointed at, or typed. */
export interface PointedValue {
  text: string;
  /** The stretch of the page's source that it is in. Without one, the learner works out which occurrence is meant. */
  within?: Extent;
}

/** An example on a stored page. */
export interface PointedRecord {
  /** The page's id in its store. */
  page: number;
  /** For each column, its values: none, one or several. */
  cells: PointedValue[][];
}

/** What a user has pointed out on a harvest's stored pages. */
export interface Teaching {
  columns: string[];
  records: PointedRecord[];
}

/** What a wrapper finds on one stored page. */
export interface TriedPage {
  id: number;
  query: Query;
  pageNumber: number;
  records: Pick<Sighting, 'values' | 'start' | 'end'>[];
  /** How many records the harvest now has from this page. */
  before: number;
  /** Why the wrapper does not fit, or what had to be repaired. */
  notice?: string;
}

/** A wrapper, tried on some of a harvest's pages. */
export interface Trial {
  columns: string[];
  /** Where the examples leave it unsure, as sentences. */
  doubts: string[];
  pages: TriedPage[];
}

/** How many pages a wrapper is tried on, besides those that the user is working with. */
const PAGES_TRIED = 8;

/** The ids of the stored pages that a wrapper would read. */
export async function resultPagesOf(harvest: StoredHarvest): Promise<number[]> {
  const ids: number[] = [];
  for await (const { id, answer } of harvest.pages())
    if (answer.kind === 'results' && answer.terms && answer.context?.kind !== 'data') ids.push(id);
  return ids;
}

async function storedPage(harvest: StoredHarvest, id: number): Promise<StoredPage & { page: Page }> {
  const { response, ...stored } = await harvest.page(id);
  if (!response) throw new InputError(`Stored page ${id} has no content to learn from.`);
  return { ...stored, page: pageOf(response) };
}

function exampleOf({ cells }: PointedRecord, columns: string[], index: number): ExampleRow {
  const named = columns.map((column, place) => [column, cells[place] ?? []] as const);
  const valueOf = (cell: PointedValue[]): Value =>
    cell.length > 1 ? cell.map(({ text }) => text) : (cell[0]?.text ?? null);
  return {
    name: `tab ${index + 1}`,
    values: Object.fromEntries(named.map(([column, cell]) => [column, valueOf(cell)])),
    extents: Object.fromEntries(named.map(([column, cell]) => [column, cell.flatMap(({ within }) => within ?? [])])),
  };
}

function checkColumns(columns: string[]): void {
  for (const [index, name] of columns.entries()) {
    if (!name || name.startsWith('_'))
      throw new InputError(`Give column ${index + 1} a name that does not start with "_".`);
    if (columns.indexOf(name) < index) throw new InputError(`Two columns are called "${name}". Rename one.`);
  }
}

/** Learns a wrapper from what was pointed out on a harvest's stored pages. */
export async function learnFromPointing(harvest: StoredHarvest, { columns, records }: Teaching): Promise<Learned> {
  checkColumns(columns);
  const pages: TeachingPage[] = [];
  for (const id of new Set(records.map(({ page }) => page))) {
    const examples = records.flatMap((record, index) => (record.page === id ? exampleOf(record, columns, index) : []));
    pages.push({ name: `stored page ${id}`, page: (await storedPage(harvest, id)).page, examples });
  }
  return learnWrapper(pages, { columns, list: true });
}

/** Tries a wrapper on the pages named, and on a spread of the others. It changes nothing. */
export async function tryWrapper(
  harvest: StoredHarvest,
  { wrapper, doubts }: Learned,
  named: number[],
): Promise<Trial> {
  const read = createWrapperReader(wrapper);
  const pages: TriedPage[] = [];
  for (const id of new Set([...named, ...evenSample(await resultPagesOf(harvest), PAGES_TRIED)])) {
    const { page, query, pageNumber, answer, numbers } = await storedPage(harvest, id);
    const { sightings, notice } = read(page, answer.terms);
    const records = sightings.map(({ values, start, end }) => ({ values, start, end }));
    pages.push({ id, query, pageNumber, records, before: numbers.length, notice });
  }
  return { columns: wrapper.columns, doubts, pages };
}
