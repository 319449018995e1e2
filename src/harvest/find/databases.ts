import { best, groupBy } from '../../core/collections.ts';
import type { StatedTotal } from '../../core/source.ts';
import {
  type Form,
  fieldsOf,
  formRoute,
  formSignature,
  isFilter,
  labelOfControl,
  rankSearchForms,
} from '../../forms/index.ts';
import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { titleOf } from '../../results/standing.ts';
import type { FrontierLink } from './frontier.ts';
import type { Download } from './links.ts';
import { addressWords, namesNews, namesRegister, type Relevance } from './subject.ts';
import { exportLinksOf, isFurniture, type MainList, scriptedListOf, shownListOf } from './survey.ts';

/** `script` is a list that a script draws, and `link` leads to another site, which was not looked at. */
export type DatabaseKind = 'search' | 'list' | 'script' | 'download' | 'link' | 'news' | 'site-search';

/** Something on a site that holds records. */
export interface FoundDatabase {
  /** The address to give to `harvest`, or the file's own for a download. */
  url: string;
  kind: DatabaseKind;
  title: string;
  /** The labels of what it can be searched by. */
  fields: string[];
  /** The columns of its list, where one was seen. */
  columns: string[];
  /** The total that it states, or the rows seen, which are `over` where there is a next page. */
  size: StatedTotal | null;
  /** The number that `harvest` takes as `form`. */
  form: number | null;
  /** Where its script gets the rows, if the page says. */
  endpoint: string | null;
  /** The files that it offers itself as. */
  exports: Download[];
}

/** A database as one page showed it. */
export interface DatabaseSighting {
  database: FoundDatabase;
  /** The same for the findings that are one database. */
  key: string;
  /** Where its form is sent, if that is a single box for words, as the site's search is. */
  route?: string;
  merit: number;
  /** Some of its rows' text, to match a subject against. */
  sample: string;
}

/** What each sign adds to a database's merit. */
const MERIT = {
  kind: { search: 2, list: 2, script: 2, download: 1, link: -1, news: 0, 'site-search': 0 },
  /** For each power of ten of its size. */
  size: 1.5,
  /** For each doubling of its fields, and of its columns, up to `MAX_DOUBLINGS`. */
  fields: 0.6,
  columns: 1,
  references: 1.5,
  namedRegister: 2.5,
  /** A match in the title outweighs all else. One in the fields or rows counts half. */
  subject: 20,
};
const MAX_DOUBLINGS = 3;
/** A page of open data may offer hundreds of files, and its first few show what it is. */
const MAX_DOWNLOADS = 10;
/** A list of bare links is a database only if it is longer than menus are. */
const MIN_BARE_LINKS = 100;
/** Two lists of up to this many rows may be of one size by chance. */
const MAX_CHANCE_SIZE = 100;
const SAMPLE_ROWS = 10;

const BLANK = { fields: [], columns: [], size: null, form: null, endpoint: null, exports: [] };

function findingOf(database: FoundDatabase, key: string, list: MainList | null = null): DatabaseSighting {
  const { kind, title, url, size, fields, columns } = database;
  const doublings = (names: string[]): number => Math.min(MAX_DOUBLINGS, Math.log2(1 + names.length));
  const merit =
    MERIT.kind[kind] +
    MERIT.size * (Math.log10(1 + (size?.count ?? 0)) + (size?.precision === 'over' ? 0.5 : 0)) +
    MERIT.fields * doublings(fields) +
    MERIT.columns * doublings(columns) +
    MERIT.references * Number(list?.hasReferences ?? false) +
    MERIT.namedRegister * Number(namesRegister.test(`${title} ${addressWords(url)}`));
  return {
    database,
    key,
    merit,
    sample:
      list?.sightings
        .slice(0, SAMPLE_ROWS)
        .map(({ text }) => text)
        .join(' ') ?? '',
  };
}

/** A file, or a link to another site. */
export function linkFinding(kind: 'download' | 'link', url: string, title: string): DatabaseSighting {
  return findingOf({ url, kind, title, ...BLANK }, url);
}

/** What a page calls itself, leaving aside the heading that the whole site shares. */
function headingOf(page: Page, start: Page, { caption }: FrontierLink): string {
  const headingsOf = (of: Page): string[] => [
    ...['h1', 'h2'].flatMap((tag) =>
      elementsByTag(of, tag)
        .filter((heading) => !isFurniture(heading))
        .slice(0, 2)
        .map(visibleText),
    ),
    titleOf(of),
  ];
  const shared = new Set(page === start ? [] : headingsOf(start));
  return headingsOf(page).find((text) => text && !shared.has(text)) ?? (caption || titleOf(page));
}

function sizeOf(list: MainList | null): StatedTotal | null {
  return list && (list.total ?? { count: list.sightings.length, precision: list.hasNext ? 'over' : 'exact' });
}

const labelsOf = (form: Form): string[] =>
  fieldsOf(form)
    .filter(isFilter)
    .map(({ label }) => label);

/** What is needed to look at one page. */
export interface Inquiry {
  start: Page;
  /** Sends a search form as it stands, and gives the answer. Null if it is not to be sent, or gave none. */
  trySearch: (form: Form) => Promise<Page | null>;
}

/** The databases on one page. */
export async function findingsOn(
  page: Page,
  lead: FrontierLink,
  { start, trySearch }: Inquiry,
): Promise<DatabaseSighting[]> {
  const shown = shownListOf(page);
  const isMenu = shown?.holds === 'menu' && !shown.hasNext && !shown.total && shown.sightings.length < MIN_BARE_LINKS;
  let list = isMenu ? null : shown;
  const forms = rankSearchForms(page, { columns: list?.columns, otherPages: [start] });
  const own = forms.find(({ siteWide }) => !siteWide)?.form;
  const title = headingOf(page, start, lead);
  const exports = exportLinksOf(page);
  const base = { url: page.url, kind: 'list' as const, title, ...BLANK };
  const findings = forms
    .filter(({ siteWide }) => siteWide)
    .map(({ form }) =>
      findingOf(
        { ...base, kind: 'site-search', title: 'Search of the whole site', fields: labelsOf(form), form: form.index },
        formRoute(form),
      ),
    );

  if (own && list?.holds !== 'records') {
    const answer = await trySearch(own);
    list = (answer && shownListOf(answer)) ?? list;
  }
  const scripted = list?.holds === 'records' ? null : scriptedListOf(page);
  if (scripted && !own) {
    const { endpoint, columns, controls } = scripted;
    const fields = controls.map((control) => labelOfControl(page, control)).filter(Boolean);
    const finding = findingOf(
      { ...base, kind: 'script', fields, columns, endpoint, exports },
      `${endpoint} ${[...fields, ...columns].join() || page.url}`,
    );
    return [...findings, finding];
  }
  if (!own && !list) {
    const files = exports.filter(({ format }) => format !== null).slice(0, MAX_DOWNLOADS);
    return [...findings, ...files.map(({ url, caption }) => linkFinding('download', url, `${title}: ${caption}`))];
  }
  const wording = `${title} ${addressWords(page.url)}`;
  const isNews = namesNews.test(wording)
    ? !list?.hasReferences
    : list?.holds === 'articles' && !namesRegister.test(wording);
  const columns = list?.columns ?? scripted?.columns ?? [];
  const database: FoundDatabase = {
    ...base,
    kind: isNews ? 'news' : own ? 'search' : 'list',
    fields: own ? labelsOf(own) : [],
    columns,
    size: sizeOf(list),
    form: own?.index ?? null,
    endpoint: scripted?.endpoint ?? null,
    exports,
  };
  // The pages of one list differ in their parameters or their number, and a box of teasers is the same wherever it stands.
  const listKey = isNews ? `${list?.sightings[0]?.text}` : `${title.replace(/\d+/g, '')} ${columns.join()}`;
  const isOneBox = own && fieldsOf(own).filter(({ choices }) => !choices).length === 1 && list?.holds !== 'records';
  const finding = findingOf(database, own ? formSignature(own) : listKey, list);
  return [...findings, isOneBox ? { ...finding, route: formRoute(own) } : finding];
}

/** What the views of one database at one path share: their columns and stated total, or else their title and fields. */
function appearanceOf({ database: { url, kind, title, fields, columns, size } }: DatabaseSighting): string {
  const isLarge = size?.precision === 'exact' && size.count > MAX_CHANCE_SIZE;
  const place = kind === 'download' || kind === 'link' ? url : url.replace(/\?.*/s, '');
  return JSON.stringify([place, columns, isLarge ? size.count : [title, fields]]);
}

/** Each database once, best first. The news, and then the site's own search, come last whatever the subject. */
export function rank(findings: DatabaseSighting[], relevance: Relevance): FoundDatabase[] {
  const scoreOf = ({ database: { title, url, fields, columns }, merit, sample }: DatabaseSighting): number => {
    const heading = `${title} ${addressWords(url)}`;
    return (
      merit + (MERIT.subject * (relevance(heading) + relevance([heading, ...fields, ...columns, sample].join(' ')))) / 2
    );
  };
  // The site's box has a page of its own, where it looks like that page's search. One row stands for all such boxes.
  const boxes = findings.filter(({ database }) => database.kind === 'site-search');
  const routes = new Set(boxes.map(({ key }) => key));
  const others = findings.filter(({ database, route = '' }) => database.kind !== 'site-search' && !routes.has(route));
  const bestOfEach = (some: DatabaseSighting[], keyOf: (finding: DatabaseSighting) => string): DatabaseSighting[] =>
    [...groupBy(some, keyOf).values()].flatMap(
      (same) => best(same, (finding) => scoreOf(finding) - finding.database.url.length / 1000) ?? [],
    );
  const merged = [
    ...bestOfEach(
      bestOfEach(others, ({ key }) => key),
      appearanceOf,
    ),
    ...boxes.slice(0, 1),
  ];
  const offered = new Set(merged.flatMap(({ database }) => database.exports.map(({ url }) => url)));
  const tierOf = ({ database }: DatabaseSighting): number => ['news', 'site-search'].indexOf(database.kind);
  return merged
    .filter(({ database }) => !offered.has(database.url))
    .sort((left, right) => tierOf(left) - tierOf(right) || scoreOf(right) - scoreOf(left))
    .map(({ database }) => database);
}
