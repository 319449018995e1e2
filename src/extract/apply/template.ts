import { own } from '../../core/collections.ts';
import { queryKey } from '../../core/query.ts';
import type { Sighting } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { fingerprintsOf } from '../choice/background.ts';
import { classesOfColumn } from '../details/rule.ts';
import { type Drift, driftOf, widenProfiles } from '../drift.ts';
import type { JsonList } from '../json/list.ts';
import { isJson } from '../json/payload.ts';
import { type ColumnMatches, namesAfter } from '../match-columns.ts';
import { REDESIGNED, rediscover } from '../repair/rediscover.ts';
import { type Applied, columnsIn, type DocumentContext, type Layout, type Template } from '../template.ts';
import { namesList } from '../wording.ts';
import {
  blankLayout,
  blankLayoutFor,
  findRecordsBy,
  inTableNames,
  type LayoutEvidence,
  type LayoutRows,
  markupPageOf,
  valuesIn,
} from './layout.ts';
import { isFamiliar } from './landmarks.ts';
import { fieldOf, layoutsTaughtBy, sourcesOf, withCopies } from './sources.ts';
import { showsNoList, withTaughtColumns } from './taught.ts';
import { applyWrapper, pageForRules, type WrapperRows } from './wrapper.ts';
import type { Wrapper } from '../wrapper.ts';

const MOST_LAYOUTS = 4;
/** A slot's later hints are the classes of what stands around it. */
const OWN_HINTS = 2;
/** The first pages give the site's menus. Later ones add only their echoed queries. */
const MOST_BACKGROUND = 1500;
const BY_COLUMNS =
  'The cues no longer find the values. They were taken from the columns that held them on the pages taught.';

/** A layout's reading of a document, with the layout as it was before. A new one has none. */
interface Attempt {
  rows: LayoutRows;
  before?: Layout;
  drift: Drift | null;
}

function nothingBy(template: Template, notice?: string): Applied {
  return { sightings: [], template, outdates: false, ...(notice ? { fit: 'misfit', notice } : { fit: 'none' }) };
}

function widenedBy(template: Template, { rows: { layout, ...rows }, before }: Omit<Attempt, 'drift'>): Applied {
  const { layouts: known, profiles: profiled } = template;
  const layouts = before ? known.map((each) => (each === before ? layout : each)) : [layout, ...known];
  layouts.splice(MOST_LAYOUTS);
  const profiles =
    layout.records.kind === 'page'
      ? profiled
      : widenProfiles(profiled, valuesIn(rows.sightings), columnsIn({ layouts }));
  return {
    ...rows,
    template: layout === before && profiles === profiled ? template : { ...template, layouts, profiles },
  };
}

function suits(layout: Layout, page: Page): boolean {
  return layout.records.kind === 'items' ? isJson(page) : markupPageOf(layout, page) !== null;
}

function attempt({ layouts, profiles }: Template, layout: Layout, page: Page, evidence: LayoutEvidence): Attempt {
  const before = layouts.includes(layout) ? layout : undefined;
  const { isRetitled, ...found } = findRecordsBy(layout, page, evidence);
  const rows = inTableNames(found, layout, before ? layouts : [], isRetitled ? new Map() : undefined);
  // A column that the layout itself has given up, on learning better, is no sign of a redesign.
  const has = ({ names }: Layout, column: string): boolean => names.some(([, name]) => name === column);
  const kept = profiles.filter(({ name }) => !rows.outdates || !has(layout, name) || has(rows.layout, name));
  const drift = isRetitled ? null : driftOf(valuesIn(rows.sightings), kept);
  // A value is its key's, whatever it looks like.
  const isKeyed = drift === 'moved' && layout.records.kind === 'items';
  return { rows, before, drift: isKeyed ? null : drift };
}

/** Reads a document by the first layout whose rows are beyond doubt. Failing that, it repairs or refuses. */
function readByLayouts(template: Template, page: Page, evidence: LayoutEvidence): Applied {
  const { layouts, profiles } = template;
  const suited = layouts.filter((layout) => suits(layout, page));
  const attempts: Attempt[] = [];
  for (const layout of suited.length > 0 ? suited : [blankLayoutFor(page) ?? []].flat()) {
    const tried = attempt(template, layout, page, evidence);
    const isSound = tried.rows.sightings.length > 0 && !tried.drift && (tried.before || profiles.length === 0);
    if (isSound) return widenedBy(template, tried);
    attempts.push(tried);
  }
  const doubtful = attempts.find(({ rows }) => rows.sightings.length > 0);
  const notice = attempts.find(({ rows }) => rows.fit === 'misfit')?.rows.notice;
  if (profiles.length === 0 || !(doubtful || notice || evidence.hasResults)) return nothingBy(template, notice);

  const { rows, lost } = rediscover(template, page, evidence);
  // The same site may give its records as a page and as JSON, and the two need not have the same columns.
  if (rows && suited.length === 0) return widenedBy(template, { rows });
  if (rows && lost.length === 0) {
    const repaired = `${REDESIGNED}. The columns were found again, and keep their names.`;
    return { ...widenedBy(template, { rows }), fit: 'repaired', notice: repaired };
  }
  // Records of another kind have other columns. Nothing is lost or misplaced by keeping them as they were read.
  if (doubtful?.drift === 'renamed') return widenedBy(template, doubtful);
  return nothingBy(
    template,
    (doubtful || notice) && `${REDESIGNED}, and ${namesList(lost)} could not be found with certainty.`,
  );
}

/** A document's records by the layouts, which start as those of the pages that a wrapper was taught on. */
function readUnderWrapper(template: Template, wrapper: Wrapper, page: Page, evidence: LayoutEvidence): Applied {
  const layouts = layoutsTaughtBy(wrapper);
  if (!layouts) return nothingBy(template);
  const isFresh = layouts.length > 0 && template.layouts.length === 0;
  return readByLayouts(isFresh ? { ...template, layouts } : template, page, evidence);
}

function read(template: Template, page: Page, context: DocumentContext, hasResults: boolean): Applied {
  const { taught, background, pick } = template;
  const evidence = {
    terms: context.terms ?? [],
    listed: context.listed,
    tabs: context.tabs,
    place: context.query && context.page ? { search: queryKey(context.query), page: context.page } : undefined,
    background,
    hasResults,
    pick,
  };
  if (!taught) return readByLayouts(template, page, evidence);
  const found = readUnderWrapper(template, taught.wrapper, page, evidence);
  const shown = pageForRules(taught.wrapper, page, found.template.layouts.find(({ json }) => json)?.json);
  const rows = applyWrapper(taught, shown, evidence.terms);
  return showsNoList(rows, found, shown, evidence)
    ? nothingBy(template)
    : withTaughtColumns(template, rows, found, shown);
}

/** What a wrapper made of a web page, checked against the list that discovery finds there, as in a harvest. */
export function checkWrapperRows(template: Template, rows: WrapperRows, page: Page, terms: string[]): Applied {
  const evidence = { terms, background: template.background, hasResults: false };
  const { wrapper } = rows.taught;
  const found = readUnderWrapper(template, wrapper, page, evidence);
  // After a redesign, discovery is no surer than cues that still hold.
  const isHeard = rows.fit === 'misfit' || (found.fit === 'fits' && (rows.fit === 'fits' || isFamiliar(wrapper, page)));
  const checked = withTaughtColumns(template, rows, isHeard ? found : nothingBy(template), page);
  if (checked.fit !== 'fits' || rows.fit === 'fits') return checked;
  return { ...checked, fit: 'repaired', notice: rows.fit === 'repaired' ? rows.notice : BY_COLUMNS };
}

/** The records of a document, in HTML or JSON, and how well it fits. It is safe on any document, such as an error page. */
export function applyTemplate(template: Template, page: Page, context: DocumentContext = {}): Applied {
  return read(template, page, context, false);
}

/**
 * The same for a document that is known to hold results, in which they are looked for harder. `applied` is what
 * `applyTemplate` gave for the same list and template, if that is at hand.
 */
export function learnTemplate(
  template: Template,
  page: Page,
  context: DocumentContext = {},
  applied?: Applied,
): Applied {
  return applied && applied.fit !== 'none' ? applied : read(template, page, context, true);
}

/** The columns of the sightings' `values`, as far as they are known. */
export function columnsOf({ layouts, taught }: Template): string[] {
  const fromLessons = taught && layoutsTaughtBy(taught.wrapper);
  if (taught && !fromLessons) return taught.wrapper.columns;
  return columnsIn({ layouts: layouts.length > 0 ? layouts : (fromLessons ?? []) });
}

/** What the markup calls a column's values, whatever their label: their classes, for the most part. */
export function markupNamesOf({ layouts }: Template, column: string): string[] {
  return layouts.flatMap(({ records, names }) => {
    const [given] = names.find(([, name]) => name === column) ?? [];
    if (given === undefined || records.kind === 'items') return [];
    if (records.kind === 'page') return classesOfColumn(records, given);
    return records.alignment.slots.find((slot) => slot.names.text === given)?.hints.slice(0, OWN_HINTS) ?? [];
  });
}

/** Gives the taught columns, as far as it can, to a record that was not read from a list, such as a search's only match. */
export function withTaughtValues(template: Template, sighting: Sighting): Sighting {
  const wrapper = template.taught?.wrapper;
  return wrapper && !sighting.taught ? withCopies(sighting, wrapper, sourcesOf(template, wrapper)) : sighting;
}

/** What to tell the user where such a record lacks a column that every example had. */
export function noticeOfUntaught(template: Template, sighting: Sighting): string | undefined {
  const wrapper = template.taught?.wrapper;
  const { taught } = withTaughtValues(template, sighting);
  const empty =
    wrapper?.columns.filter((name) => !own(taught, name) && fieldOf(wrapper, name)?.required !== false) ?? [];
  if (empty.length === 0) return undefined;
  return `A search's only match came on its own page, where the wrapper finds no ${namesList(empty)}. Those cells stay empty unless a list shows the record too.`;
}

/** The template, told of a page that holds no results: a bare search form, or the page for no match. */
export function learnBackground(template: Template, page: Page): Template {
  const background = [...new Set([...template.background, ...fingerprintsOf(page)])].slice(0, MOST_BACKGROUND);
  return background.length > template.background.length ? { ...template, background } : template;
}

/** Where the template's JSON documents keep their records, if it has seen any. */
export function jsonListOf({ layouts }: Template): JsonList | null {
  return layouts.find(({ json }) => json)?.json ?? null;
}

/** The template, told where an endpoint's answers keep their records. Their columns replace those of any page. */
export function withJsonList(template: Template, list: JsonList): Template {
  const known = template.layouts.find(({ json }) => json?.kind === list.kind && json.path.join() === list.path.join());
  if (!known) {
    const layouts = template.layouts.filter(({ json }) => json);
    if (layouts.length === 0) return { ...template, layouts: [blankLayout(list)], profiles: [] };
    // An endpoint that has moved its list still has its keys, and a key that has changed is found as in any repair.
    const { records } = blankLayout(list);
    const [{ names, records: earlier }] = layouts as [Layout];
    const moved = { json: list, records: earlier.kind === records.kind ? earlier : records, names };
    return { ...template, layouts: [moved, ...layouts].slice(0, MOST_LAYOUTS) };
  }
  if (JSON.stringify(known.json) === JSON.stringify(list)) return template;
  return { ...template, layouts: template.layouts.map((each) => (each === known ? { ...known, json: list } : each)) };
}

/** The template with its columns under their earlier names. One whose name is thereby taken gets a number. */
export function renameColumns(template: Template, matches: ColumnMatches): Template {
  const renamed = new Map(namesAfter(columnsIn(template), matches));
  const nameOf = (name: string): string => renamed.get(name) ?? name;
  return {
    ...template,
    layouts: template.layouts.map((layout) => ({
      ...layout,
      names: layout.names.map(([own, name]) => [own, nameOf(name)]),
    })),
    profiles: template.profiles.map((profile) => ({ ...profile, name: nameOf(profile.name) })),
  };
}
