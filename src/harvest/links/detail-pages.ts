import { remember } from '../../core/collections.ts';
import { type Row, textsOf } from '../../core/row.ts';
import type { DetailTab } from '../../extract/index.ts';
import type { Page } from '../../html/page.ts';
import { readPager, readStatement } from '../../results/index.ts';
import type { Scope } from '../../store/connection.ts';
import { readLinked } from '../../store/linked.ts';
import { readRecords, type StoredRecord } from '../../store/records.ts';
import { pageOf } from '../run/reread.ts';
import { isWebPage } from './documents.ts';
import type { Follower, Target } from './follow.ts';
import {
  addsSomething,
  findIdParts,
  type KnownTabs,
  recordIdOf,
  postedTabsOn,
  type TabLink,
  tabLinksOn,
  TRIALS,
  type TabTrial,
  wordsOn,
} from './tabs.ts';

/** Enough pages to tell a template's words from its values. */
const SAMPLE_PAGES = 40;
/** A record's page that goes on for longer than this has a pager that never ends. */
const MOST_PAGES_A_RECORD = 200;
/** More links than this that keep a record's id are a list, and not its tabs. */
const MOST_TABS = 16;
/** Most links that one record alone has never come again, so only the first are kept in mind. */
const MOST_WAITING = 200;

export const linkOfRecord = ({ values }: StoredRecord): string | null =>
  typeof values.url === 'string' ? values.url : null;

/** What a record's own page is stored under: its link, or else the place of the row whose button opened it. */
export const pageKeyOf = (record: StoredRecord): string => linkOfRecord(record) ?? `row:${record.page}:${record.place}`;

/** The records that this run has seen. */
export async function* eachRecord(scope: Scope): AsyncGenerator<StoredRecord> {
  for await (const records of readRecords(scope)) yield* records.filter(({ carried }) => !carried);
}

/** All that is stored of one record. */
export interface RecordPages {
  /** The page that its row leads to, and the further pages of a long list on it. */
  pages: Page[];
  /** The same for each further tab. */
  tabs: { name: string; pages: Page[] }[];
  /** The addresses of all but the first page. */
  further: string[];
  /** None of its tabs is missing. */
  isWhole: boolean;
}

/** The records' own pages, as far as they have been fetched. */
export interface DetailPages {
  /** Fetches a record's page and its tabs, with the further pages of their lists. `open` stands in for a link. */
  fetch(record: StoredRecord, open?: Target['open']): Promise<void>;
  /** Judges the kinds of link that too few records had for a full trial. */
  finish(): Promise<void>;
  /** The tabs that a record has on average, of the kinds that are known to add something. */
  tabsPerRecord(): number;
  /** The captions of links that were tried and added nothing, and of tabs that only a form reaches. */
  passedOver(): { idle: string[]; posted: string[] };
  of(scope: Scope, record: StoredRecord): Promise<RecordPages>;
  /** The pages of some records, from all through the table, since its first rows are often alike. */
  sample(scope: Scope, count: number): Promise<RecordPages[]>;
}

/** One kind of link that keeps a record's id. */
interface TabKind extends Omit<TabLink, 'address'> {
  trials: TabTrial[];
  tried: string[];
  /** The records that have it. */
  count: number;
  /** Unset until it is judged. */
  adds?: boolean;
  /** Outside a row of tabs, a link that one record alone has is none. It is tried once another has it too. */
  waiting?: () => Promise<unknown>;
}

export const firstPagesOf = (tabs: RecordPages['tabs']): DetailTab[] =>
  tabs.flatMap(({ name, pages: [page] }) => (page ? { name, page } : []));

export const allPagesOf = ({ pages, tabs }: RecordPages): Page[] => [...pages, ...tabs.flatMap((tab) => tab.pages)];

/** What tells the links of a run's records apart, with no kind of tab known yet. */
export async function startTabs(scope: Scope): Promise<KnownTabs> {
  const links: string[] = [];
  for await (const record of eachRecord(scope)) links.push(...textsOf(linkOfRecord(record)));
  return { ids: findIdParts(links), captions: [] };
}

/** Whether an address only adds to a record's own, as its second page's does and the next record's does not. */
function continues(first: string, next: string): boolean {
  const [from, to] = [new URL(first), new URL(next)];
  const isBelow = to.pathname === from.pathname || to.pathname.startsWith(from.pathname.replace(/\/?$/, '/'));
  return isBelow && [...from.searchParams].every(([name, value]) => to.searchParams.getAll(name).includes(value));
}

/** Whether a page says that it shows part of a list, as in "1–20 of 45". "Record 3 of 45" says no such thing. */
function holdsBack(page: Page): boolean {
  const { range, total } = readStatement(page, []);
  return range !== undefined && range.first < range.last && range.last < (total?.count ?? 0);
}

/** It adds the tabs that it learns to `known`. Without that, it looks for none. */
export function createDetailPages(
  follower: Pick<Follower, 'follow' | 'fail' | 'forget'>,
  known: KnownTabs | null,
): DetailPages {
  const further = new Map<string, string[]>();
  const tabsOf = new Map<string, { kind: TabKind; address: string }[]>();
  const [kinds, posted, documents] = [new Map<string, TabKind>(), new Set<string>(), new Set<string>()];

  /** Gives the first of the pages. */
  async function fetchPages(target: Target): Promise<Page | undefined> {
    const addresses = [target.url];
    let first: Page | undefined;
    for (let url = target.url; addresses.length <= MOST_PAGES_A_RECORD; addresses.push(url)) {
      const linked = await follower.follow(first ? { ...target, url, open: undefined } : target);
      if (linked && !isWebPage(linked.response)) documents.add(url);
      if (!linked || documents.has(url)) return first;
      if (first) further.set(target.url, addresses.slice(1));
      const page = pageOf(linked.response);
      first ??= page;
      const next = readPager(page, { sightings: [] }).next?.link;
      if (next && !addresses.includes(next) && continues(first.url, next)) url = next;
      else if (holdsBack(page)) break;
      else return first;
    }
    follower.fail(
      target.url,
      'A list on this detail page goes on over further pages, which could not be reached.',
      'Open it in a browser.',
    );
    return first;
  }

  async function judge(kind: TabKind): Promise<void> {
    kind.adds = addsSomething(kind.trials.splice(0), kind) && !kind.tried.some((address) => documents.has(address));
    if (kind.adds) known?.captions.push(kind.caption);
    else for (const address of kind.tried) await follower.forget(address);
  }

  async function fetchTabs(key: string, page: Page, links: TabLink[], listed: Row): Promise<void> {
    const tabs = links.map(({ address, caption, isInBar }) => ({
      kind: remember(
        kinds,
        caption,
        (): TabKind => ({
          caption,
          isInBar,
          trials: [],
          tried: [],
          count: 0,
          adds: known?.captions.includes(caption) || undefined,
        }),
      ),
      address,
    }));
    tabsOf.set(key, tabs);
    const first = tabs.some(({ kind }) => kind.adds === undefined) ? wordsOn(page) : new Set<string>();
    const seen = new Set(first);
    for (const { kind, address } of tabs) {
      const visit = async (): Promise<void> => {
        const tab = await fetchPages({ url: address, what: 'tab', listed });
        if (!tab || first.size === 0) return;
        const words = wordsOn(tab);
        if (kind.adds === undefined)
          kind.trials.push({ first, words, news: [...words].filter((word) => !seen.has(word)) });
        for (const word of words) seen.add(word);
      };
      const isAlone = kind.count++ === 0 && !kind.isInBar && !kind.adds;
      if (kind.adds === undefined) kind.tried.push(address);
      await kind.waiting?.();
      kind.waiting = isAlone && kinds.size <= MOST_WAITING ? visit : undefined;
      if (!isAlone && kind.adds !== false) await visit();
      if (kind.adds === undefined && kind.tried.length === TRIALS) await judge(kind);
    }
  }

  async function fetch(record: StoredRecord, open?: Target['open']): Promise<void> {
    const [url, listed] = [pageKeyOf(record), record.values];
    const page = await fetchPages({ url, what: 'detail page', listed, open });
    if (!page || !known || tabsOf.has(url)) return;
    if (tabsOf.size < TRIALS) for (const caption of postedTabsOn(page)) posted.add(caption);
    const id = recordIdOf(linkOfRecord(record), listed, known.ids);
    const links = tabLinksOn(page, id).filter(({ address }) => !further.get(url)?.includes(address));
    const inBar = links.filter(({ isInBar }) => isInBar);
    if (inBar.length > MOST_TABS)
      follower.fail(url, `Only ${MOST_TABS} of this page's tabs are read.`, 'Open it in a browser.');
    await fetchTabs(url, page, links.slice(0, MOST_TABS), listed);
  }

  async function pagesAt(scope: Scope, key: string): Promise<Page[]> {
    const pages: Page[] = [];
    for (const address of [key, ...(further.get(key) ?? [])]) {
      const linked = await readLinked(scope, address);
      if (linked && isWebPage(linked.response)) pages.push(pageOf(linked.response));
    }
    return pages;
  }

  async function of(scope: Scope, record: StoredRecord): Promise<RecordPages> {
    const [key, tabs]: [string, RecordPages['tabs']] = [pageKeyOf(record), []];
    for (const { kind, address } of tabsOf.get(key) ?? [])
      if (kind.adds) tabs.push({ name: kind.caption, pages: await pagesAt(scope, address) });
    const areJudged = tabsOf.get(key)?.every(({ kind }) => kind.adds !== undefined) ?? !known;
    const starts = [
      key,
      ...(tabsOf.get(key) ?? []).flatMap(({ kind, address }) =>
        kind.adds || kind.tried.includes(address) ? address : [],
      ),
    ];
    return {
      further: starts.flatMap((start) => [start, ...(further.get(start) ?? [])]).slice(1),
      pages: await pagesAt(scope, key),
      tabs,
      isWhole: areJudged && tabs.every(({ pages }) => pages.length > 0),
    };
  }

  async function sample(scope: Scope, count: number): Promise<RecordPages[]> {
    const [taken, names] = [new Map<string, RecordPages>(), new Map<TabKind, number>()];
    for (const spread of new Set([Math.ceil(count / SAMPLE_PAGES), 1])) {
      for await (const record of eachRecord(scope)) {
        const key = pageKeyOf(record);
        const tabs = (tabsOf.get(key) ?? []).filter(({ kind }) => kind.adds);
        // A tab that few records have needs its sample too.
        const hasRareTab = spread === 1 && tabs.some(({ kind }) => (names.get(kind) ?? 0) < TRIALS);
        if (taken.has(key) || !(hasRareTab || (taken.size < SAMPLE_PAGES && record.number % spread === 0))) continue;
        const read = await of(scope, record);
        if (read.pages.length > 0) taken.set(key, read);
        for (const { kind } of tabs) names.set(kind, (names.get(kind) ?? 0) + 1);
      }
    }
    return [...taken.values()];
  }

  return {
    fetch,
    of,
    sample,
    async finish() {
      for (const kind of kinds.values()) {
        // One record has none to be compared with.
        if (tabsOf.size === 1) await Object.assign(kind, { isInBar: true }).waiting?.();
        if (kind.adds === undefined) await judge(kind);
      }
    },
    tabsPerRecord: () =>
      [...kinds.values()].reduce((sum, { adds, count }) => sum + (adds ? count / tabsOf.size : 0), 0),
    passedOver: () => ({
      idle: [
        ...new Set([...kinds.values()].flatMap(({ adds, count, caption }) => (!adds && count > 1 ? caption : []))),
      ],
      posted: [...posted],
    }),
  };
}
