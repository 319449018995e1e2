import type { Row } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { readPager, readStatement } from '../../results/index.ts';
import type { Scope } from '../../store/connection.ts';
import { readLinked } from '../../store/linked.ts';
import { readRecords, type StoredRecord } from '../../store/records.ts';
import { pageOf } from '../run/reread.ts';
import { isWebPage } from './documents.ts';
import type { Follower } from './follow.ts';

/** Enough pages to tell a template's words from its values. */
const SAMPLE_PAGES = 40;
/** A record's page that goes on for longer than this has a pager that never ends. */
const MOST_PAGES_A_RECORD = 200;

export const linkOfRecord = ({ values }: StoredRecord): string | null =>
  typeof values.url === 'string' ? values.url : null;

/** The records that this run has seen. */
export async function* eachRecord(scope: Scope): AsyncGenerator<StoredRecord> {
  for await (const records of readRecords(scope)) yield* records.filter(({ carried }) => !carried);
}

/** The records' own pages, as far as they have been fetched. */
export interface DetailPages {
  /** Fetches the page at a record's link, and the further pages of a long list on it. */
  fetch(link: string, listed: Row): Promise<void>;
  /** A record's pages, in order. */
  of(scope: Scope, record: StoredRecord): Promise<Page[]>;
  /** Some first pages, from all through the table, since its first rows are often alike. */
  sample(scope: Scope, count: number): Promise<Page[]>;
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

export function createDetailPages(follower: Pick<Follower, 'follow' | 'fail'>): DetailPages {
  const further = new Map<string, string[]>();

  async function fetch(link: string, listed: Row): Promise<void> {
    const addresses = [link];
    let home: string | undefined;
    for (let address = link; addresses.length <= MOST_PAGES_A_RECORD; addresses.push(address)) {
      const linked = await follower.follow(address, 'detail page', listed);
      if (!linked || !isWebPage(linked.response)) return;
      if (address !== link) further.set(link, addresses.slice(1));
      const page = pageOf(linked.response);
      home ??= page.url;
      const next = readPager(page, { sightings: [] }).next?.link;
      if (next && !addresses.includes(next) && continues(home, next)) address = next;
      else if (holdsBack(page)) break;
      else return;
    }
    follower.fail(
      link,
      'A list on this detail page goes on over further pages, which could not be reached.',
      'Open it in a browser.',
    );
  }

  async function of(scope: Scope, record: StoredRecord): Promise<Page[]> {
    const link = linkOfRecord(record);
    const pages: Page[] = [];
    for (const address of link ? [link, ...(further.get(link) ?? [])] : []) {
      const linked = await readLinked(scope, address);
      if (linked && isWebPage(linked.response)) pages.push(pageOf(linked.response));
    }
    return pages;
  }

  async function sample(scope: Scope, count: number): Promise<Page[]> {
    const pages = new Map<string | null, Page>();
    for (const spread of new Set([Math.ceil(count / SAMPLE_PAGES), 1])) {
      for await (const record of eachRecord(scope)) {
        if (pages.size >= SAMPLE_PAGES) break;
        const [page] = record.number % spread === 0 ? await of(scope, record) : [];
        if (page) pages.set(linkOfRecord(record), page);
      }
    }
    return [...pages.values()];
  }

  return { fetch, of, sample };
}
