import { groupBy } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import { type Row, textsOf } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { attribute, type Element } from '../../html/tree.ts';
import { toName } from '../columns/names.ts';
import { createVariety, observe, varies, type Variety } from '../columns/slots.ts';
import type { FoundRecords } from '../discover/list.ts';
import { type DocumentContext, EMPTY_TEMPLATE, type DetailTab, type Template } from '../template.ts';
import { type EntriesByColumn, NO_SURVEY, planSurvey, type Survey, surveyRows } from './columns.ts';
import {
  type Common,
  entriesOf,
  findCommon,
  findItemKinds,
  itemOf,
  keyOfEntry,
  type LabelledValue,
  placed,
} from './entries.ts';
import { classOf, contentLinesOf, HEADING_COUNT } from './lines.ts';

/** A list on the records' pages, such as their parties or filings. */
interface ChildList {
  key: string;
  title: string;
  /** How its whole text has varied from page to page. */
  text: Variety;
  survey: Survey;
}

/** Each page is one record, whose values have labels or stand in the same place on every page. */
export interface DetailRule {
  kind: 'page';
  /** What a sample of the pages shows of their fixed words, of their lists' items, and of the values that mark them. */
  sampled: Record<keyof Common | 'itemKinds' | 'marks', string[]> & { pages: number };
  /** The names of the table's other columns. */
  taken: string[];
  own: Survey;
  lists: ChildList[];
}

interface Sorted {
  own: EntriesByColumn;
  lists: Map<string, { title: string; items: Map<Element, EntriesByColumn> }>;
}

function addTo(cells: EntriesByColumn, entry: LabelledValue): void {
  const entries = cells.get(keyOfEntry(entry));
  if (entries) entries.push(entry);
  else cells.set(keyOfEntry(entry), [entry]);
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
      items: new Map<Element, EntriesByColumn>(),
    };
    const cells: EntriesByColumn = list.items.get(place.item) ?? new Map();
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
    const texts = new Map(entries.map((entry) => [keyOfEntry(entry), entry.text]));
    for (const [key, text] of texts) seen.set(key, [...(seen.get(key) ?? []), text]);
  }
  return [...seen].flatMap(([key, texts]) => (2 * texts.length > sample.length && new Set(texts).size > 1 ? key : []));
}

/** Whether a page has half the marks of a record's page, or else shows its own record in some other design. */
function showsRecord(entries: LabelledValue[], marks: string[], listed: Row): boolean {
  const keys = new Set(entries.map(keyOfEntry));
  if (marks.length > 0 && 2 * marks.filter((key) => keys.has(key)).length >= marks.length) return true;
  const values = Object.entries(listed).flatMap(([column, value]) => (column === 'url' ? [] : textsOf(value)));
  const shown = values.filter((value) => entries.some(({ text }) => text.includes(value)));
  // A notice that a record was not found may repeat its number, but does not know its title.
  return (
    shown.some((value) => value.includes(' ')) || shown.length >= Math.min(marks.length > 0 ? 2 : 1, values.length)
  );
}

/** A page's values and those that its tabs add. A tab's caption heads what stands under no heading there. */
function withTabs(own: LabelledValue[], tabs: DetailTab[], common: Common): LabelledValue[] {
  const names = tabs.map(({ name }) => name);
  const isWayOn = ({ label, text, element }: LabelledValue): boolean =>
    label === null &&
    (names.includes(text.replace(HEADING_COUNT, '')) || /^(?:next|prev)$/.test(attribute(element, 'rel') ?? ''));
  const entries = [...own];
  const textOf = (entry: LabelledValue): string => `${entry.section} ${entry.label} ${placed(entry)}`;
  // Each tab has the record's title and the like again. The rows of a table may well have a value twice.
  const shown = new Set(own.map(textOf));
  const tables = new Set<string>();
  for (const { name, page } of [{ name: '', page: null }, ...tabs]) {
    const all = page ? entriesOf(contentLinesOf(page), common) : own;
    const table = all.flatMap((entry) => (entry.inGrid ? textOf(entry) : [])).join();
    const added = all.filter((entry) => page && (entry.inGrid ? !tables.has(table) : !shown.has(textOf(entry))));
    entries.push(...added.map((entry) => ({ ...entry, section: entry.section ?? name })));
    tables.add(table);
  }
  return entries.filter((entry) => !isWayOn(entry));
}

/**
 * The template for records' own pages, as far as a sample shows it. It must then learn from every page, since a value
 * that is the same on fifty may differ on the next. `taken` holds the names of the table's other columns.
 */
export function startDetailTemplate(sample: Page[], taken: string[], tabs: DetailTab[] = []): Template {
  const lines = sample.map(contentLinesOf);
  const ofTabs = [...groupBy(tabs, ({ name }) => name).values()].map((alike) =>
    findCommon(alike.map(({ page }) => contentLinesOf(page))),
  );
  const all = [findCommon(lines), ...ofTabs];
  const joined = (part: keyof Common): Set<string> => new Set(all.flatMap((each) => [...each[part]]));
  const common = { texts: joined('texts'), labelPaths: joined('labelPaths'), openings: joined('openings') };
  const entries = lines.map((page) => entriesOf(page, common));
  const onTabs = tabs.map((tab) => withTabs([], [tab], common));
  const sampled = {
    texts: [...common.texts],
    labelPaths: [...common.labelPaths],
    openings: [...common.openings],
    itemKinds: [...new Set([...entries, ...onTabs].flatMap(findItemKinds))],
    marks: findMarks(entries),
    pages: sample.length,
  };
  const records: DetailRule = { kind: 'page', sampled, taken, own: NO_SURVEY, lists: [] };
  return { ...EMPTY_TEMPLATE, layouts: [{ json: null, records, names: [] }] };
}

const setsOf = memoize(({ texts, labelPaths, openings, itemKinds }: DetailRule['sampled']) => ({
  common: { texts: new Set(texts), labelPaths: new Set(labelPaths), openings: new Set(openings) },
  itemKinds: new Set(itemKinds),
}));

function widen(rule: DetailRule, sorted: Sorted, listed: Row | undefined): DetailRule {
  const lists = new Map(rule.lists.map((list) => [list.key, list]));
  for (const [key, { title, items }] of sorted.lists) {
    const known = lists.get(key) ?? { key, title, text: createVariety(), survey: NO_SURVEY };
    const [rows, text] = [[...items.values()], { ...known.text }];
    observe(
      text,
      rows.flatMap((cells) => [...cells.values()].flat().map((entry) => `${entry.text} ${entry.link}`)).join(),
    );
    lists.set(key, { ...known, text, survey: surveyRows(known.survey, rows) });
  }
  return { ...rule, own: surveyRows(rule.own, [sorted.own], listed), lists: [...lists.values()] };
}

const planOf = memoize(({ own, lists: all, taken }: DetailRule) => {
  const names = new Set<string>();
  // A list that is the same on every page is a menu.
  const lists = all
    .filter(({ text }) => varies(text) || text.seen < own.rows || own.rows === 1)
    .map(({ key, title, survey }, index) => {
      const wanted = toName(title) || 'list';
      const name = names.has(wanted) ? `${wanted}_${index + 1}` : wanted;
      names.add(name);
      return { key, name, columns: planSurvey(survey, [], true) };
    });
  const titles = all.map(({ title }) => title);
  return { own: planSurvey(own, [...taken, ...names], false, titles), lists };
});

/** The classes of the element that holds a column's values, and of the one around that. */
export function classesOfColumn(rule: DetailRule, column: string): string[] {
  const steps = planOf(rule).own.pathOf(column)?.split('/') ?? [];
  return steps.slice(-2).map((step) => step.slice(step.indexOf('.') + 1));
}

/** The lists on the pages of a template, each with its columns. */
export function childTablesOf({ layouts }: Template): { name: string; columns: string[] }[] {
  const lists = layouts.flatMap(({ records }) => (records.kind === 'page' ? planOf(records).lists : []));
  return lists.map(({ name, columns }) => ({ name, columns: columns.names }));
}

/**
 * What a record's own page adds to its row. A page that shows no record, such as the start page or a notice that the
 * record has been withdrawn, has none. The rule widens only with `hasResults`, since each page must count once.
 */
export function readDetailPage(
  known: DetailRule,
  page: Page,
  { listed, tabs = [], hasResults }: DocumentContext & { hasResults: boolean },
): FoundRecords {
  const { common, itemKinds } = setsOf(known.sampled);
  const entries = entriesOf(contentLinesOf(page), common);
  if (listed && known.sampled.pages > 1 && !showsRecord(entries, known.sampled.marks, listed))
    return { sightings: [], columns: [], fit: 'none', rule: known, outdates: false };
  const sorted = sortEntries(withTabs(entries, tabs, common), itemKinds);
  const rule = hasResults ? widen(known, sorted, listed) : known;
  const { own, lists } = planOf(rule);
  const rowsOf = ({ key, columns }: (typeof lists)[number]): Row[] =>
    [...(sorted.lists.get(key)?.items.values() ?? [])].map((cells) => columns.rowOf(cells));
  const text = entries.map((entry) => entry.text).join(' ');
  return {
    sightings: [{ values: own.rowOf(sorted.own), url: page.url, text, start: 0, end: page.source.length }],
    lists: Object.fromEntries(lists.map((list) => [list.name, rowsOf(list)])),
    columns: own.names,
    fit: 'fits',
    rule,
    outdates: rule !== known && planOf(known).own.names.join() !== own.names.join(),
  };
}
