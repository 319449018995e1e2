import { type Row, textsOf } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import type { Element } from '../../html/tree.ts';
import { toName } from '../columns/names.ts';
import { type Cells, type ColumnSurvey, createColumnSurvey } from './columns.ts';
import { type LabelledValue, entriesOf, findCommon } from './entries.ts';
import { classOf, linesOf } from './lines.ts';
import { findItemKinds, itemOf, keyOf } from './lists.ts';

/** What a record's own page adds to its row. */
export interface Details {
  values: Row;
  /** The lists on the page, such as parties or filings, by name. */
  lists: Record<string, Row[]>;
}

/** Reads the pages of one template into the same columns. */
export interface DetailTemplate {
  columns: string[];
  lists: { name: string; columns: string[] }[];
  read(page: Page): Details;
}

/** Learns a template. It must see every page, since a value that is the same on fifty may differ on the next. */
export interface DetailSurvey {
  /**
   * `listed` is the record's row so far: what the page only repeats is left out. False, with nothing learned, for a
   * page that shows no record, such as the start page or a notice that the record has been withdrawn.
   */
  add(page: Page, listed: Row): boolean;
  finish(takenNames: string[]): DetailTemplate;
}

interface Sorted {
  own: Cells;
  lists: Map<string, { title: string; items: Map<Element, Cells> }>;
}

function addTo(cells: Cells, entry: LabelledValue): void {
  const entries = cells.get(keyOf(entry));
  if (entries) entries.push(entry);
  else cells.set(keyOf(entry), [entry]);
}

function sortEntries(entries: LabelledValue[], itemKinds: ReadonlySet<string>): Sorted {
  const sorted: Sorted = { own: new Map(), lists: new Map() };
  for (const entry of entries) {
    const place = itemOf(entry, itemKinds);
    if (!place) {
      addTo(sorted.own, entry);
      continue;
    }
    const list = sorted.lists.get(place.list) ?? {
      title: entry.section ?? classOf(place.item) ?? '',
      items: new Map<Element, Cells>(),
    };
    const cells: Cells = list.items.get(place.item) ?? new Map();
    sorted.lists.set(place.list, list);
    list.items.set(place.item, cells);
    addTo(cells, entry);
  }
  return sorted;
}

/** The values that most pages of the sample have, and that differ between them: the marks of a record's page. */
function findMarks(sample: LabelledValue[][]): string[] {
  const seen = new Map<string, string[]>();
  for (const entries of sample) {
    const texts = new Map(entries.map((entry) => [keyOf(entry), entry.text]));
    for (const [key, text] of texts) seen.set(key, [...(seen.get(key) ?? []), text]);
  }
  return [...seen].flatMap(([key, texts]) => (2 * texts.length > sample.length && new Set(texts).size > 1 ? key : []));
}

/** Whether a page has half the marks of a record's page, or else shows its own record in some other design. */
function showsRecord(entries: LabelledValue[], marks: string[], listed: Row): boolean {
  const keys = new Set(entries.map(keyOf));
  if (marks.length > 0 && 2 * marks.filter((key) => keys.has(key)).length >= marks.length) return true;
  const values = Object.entries(listed).flatMap(([column, value]) => (column === 'url' ? [] : textsOf(value)));
  const shown = values.filter((value) => entries.some(({ text }) => text.includes(value)));
  // A notice that a record was not found may repeat its number, but does not know its title.
  return (
    shown.some((value) => value.includes(' ')) || shown.length >= Math.min(marks.length > 0 ? 2 : 1, values.length)
  );
}

/** Starts on a sample of the pages, from which it learns the template's own words and where its lists are. */
export function surveyDetails(sample: Page[]): DetailSurvey {
  const lines = sample.map(linesOf);
  const common = findCommon(lines);
  const sampled = lines.map((page) => entriesOf(page, common));
  const [itemKinds, marks] = [new Set(sampled.flatMap(findItemKinds)), findMarks(sampled)];
  const own = createColumnSurvey();
  const lists = new Map<
    string,
    { title: string; columns: ColumnSurvey; first: string; varies: boolean; pages: number }
  >();
  let pages = 0;

  function add(page: Page, listed: Row): boolean {
    const entries = entriesOf(linesOf(page), common);
    if (sample.length > 1 && !showsRecord(entries, marks, listed)) return false;
    const sorted = sortEntries(entries, itemKinds);
    pages++;
    own.add(sorted.own, listed);
    for (const [key, { title, items }] of sorted.lists) {
      const text = [...items.values()]
        .flatMap((cells) => [...cells.values()].flat().map((entry) => `${entry.text} ${entry.link}`))
        .join();
      const list = lists.get(key) ?? { title, columns: createColumnSurvey(), first: text, varies: false, pages: 0 };
      lists.set(key, list);
      list.varies ||= text !== list.first;
      list.pages++;
      for (const cells of items.values()) list.columns.add(cells);
    }
    return true;
  }

  function finish(takenNames: string[]): DetailTemplate {
    const names = new Set<string>();
    // A list that is the same on every page is a menu.
    const kept = [...lists]
      .filter(([, list]) => list.varies || list.pages < pages || pages === 1)
      .map(([key, { title, columns }], index) => {
        const wanted = toName(title) || 'list';
        const name = names.has(wanted) ? `${wanted}_${index + 1}` : wanted;
        names.add(name);
        return { key, name, columns: columns.finish([], true) };
      });
    const ownColumns = own.finish(
      [...takenNames, ...names],
      false,
      [...lists.values()].map(({ title }) => title),
    );
    return {
      columns: ownColumns.names,
      lists: kept.map(({ name, columns }) => ({ name, columns: columns.names })),
      read(page) {
        const sorted = sortEntries(entriesOf(linesOf(page), common), itemKinds);
        const rowsOf = ({ key, columns }: (typeof kept)[number]): Row[] =>
          [...(sorted.lists.get(key)?.items.values() ?? [])].map((cells) => columns.rowOf(cells));
        return {
          values: ownColumns.rowOf(sorted.own),
          lists: Object.fromEntries(kept.map((list) => [list.name, rowsOf(list)])),
        };
      },
    };
  }

  return { add, finish };
}
