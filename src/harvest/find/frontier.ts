import { best, remember } from '../../core/collections.ts';
import { SEARCH } from '../../core/words/actions.ts';
import { containing } from '../../core/words/match.ts';
import { addressWords, namesNews, namesRegister, type Relevance } from './subject.ts';

const searches = containing(SEARCH);

/** No more addresses are kept waiting, which bounds the memory and the time of a choice. */
const MAX_WAITING = 20_000;

/** What more pages link to is in a menu. */
const MOST_CITATIONS = 4;

/** What each sign adds to an address's promise. One click further from the start costs 1. */
const PROMISE = {
  subject: 6,
  register: 3,
  search: 1.5,
  news: -3,
  /** A link that few pages have, on a page that was promising, is likelier to lead on than the menu is. */
  inherited: 0.5,
  /** For each folder and parameter of the address. A list's plain address is shorter than those of its views. */
  part: -0.3,
  /** For each doubling of the pages seen whose addresses end alike, as `/north/chart` and `/south/chart?year=3` do. */
  sameEnding: -1.5,
  /** For each doubling of the pages seen that the same page led to. It gives every section its turn. */
  sameSource: -0.4,
  /** For each doubling of the pages of the same shape that led nowhere new. */
  deadEnds: -0.5,
  /** An address that is built like no other. A register mostly runs on other software than the pages around it. */
  oddity: 3,
  /** For each doubling of the pages whose own text links to it, up to `MOST_CITATIONS`. */
  cited: 1.2,
};

/** An address to look at, and how it was come by. */
export interface FrontierLink {
  url: string;
  caption: string;
  /** The clicks from the start page. */
  depth: number;
  /** The lead whose page gave it. */
  source: FrontierLink | null;
  /** What its place on that page adds to its promise. */
  bonus: number;
}

/** The addresses that are still to be looked at. */
export interface Frontier {
  /** False if the address is known already. */
  add(lead: FrontierLink): boolean;
  /** Marks an address as seen. False if it had been. */
  claim(url: string): boolean;
  /** Takes the most promising. */
  next(): FrontierLink | undefined;
  /** Notes that a page gave no new address and held no database. */
  markDeadEnd(lead: FrontierLink): void;
  readonly size: number;
}

/** An address without what differs from visit to visit, or from link to link to one page. */
function keyOf(address: string): string {
  const url = new URL(address);
  const pairs = [...url.searchParams].filter(([name]) => !/^(?:utm_.*|.*sess(?:ion)?_?id|sid)$/i.test(name));
  const path = url.pathname.replace(/;jsessionid=.*|(?<=\/)(?:index|default)\.\w+$/i, '');
  return `${url.host}${path}?${pairs
    .map((pair) => pair.join('='))
    .sort()
    .join('&')}`;
}

/** What the addresses of one kind of page have in common: their folder without numbers, and their parameters' names. */
function shapeOf(address: string): string {
  const { host, pathname, search, searchParams } = new URL(address);
  const path = search ? pathname : pathname.replace(/[^/]+\/?$/, '');
  return `${host}${path.replace(/\d+/g, '#')}?${[...searchParams.keys()].sort().join('&')}`;
}

/** The last part of a path, without numbers. Where one script serves all pages it says nothing, and the parameters' names do. */
function endingOf(address: string): string {
  const { pathname, searchParams } = new URL(address);
  const last = pathname.replace(/\d+/g, '').split('/').findLast(Boolean) ?? '';
  return /^$|^(?:index|default)\./i.test(last) ? `?${[...searchParams.keys()].sort().join('&')}` : last;
}

/** What the addresses of one program have in common: their host, top folder, extension and parameters' names. */
function styleOf(address: string): string {
  const { host, pathname, searchParams } = new URL(address);
  const [, top = ''] = /^\/([^/]+)\/./.exec(pathname) ?? [];
  return [host, top.replace(/\d+/g, '#'), /\.\w+$/.exec(pathname), ...[...searchParams.keys()].sort()].join(' ');
}

function partsOf(address: string): number {
  const { pathname, searchParams } = new URL(address);
  return pathname.split('/').filter(Boolean).length + searchParams.size;
}

export function createFrontier(relevance: Relevance): Frontier {
  const waiting = new Map<
    string,
    { lead: FrontierLink; promise: number; shape: string; ending: string; style: string }
  >();
  const styles = new Map<string, number>();
  const citations = new Map<string, Set<FrontierLink | null>>();
  const seen = new Set<string>();
  const visits = new Map<string | FrontierLink | null, number>();
  const deadEnds = new Map<string, number>();
  const count = <Key>(counts: Map<Key, number>, key: Key): void => void counts.set(key, (counts.get(key) ?? 0) + 1);
  const doublings = <Key>(counts: Map<Key, number>, key: Key): number => Math.log2(1 + (counts.get(key) ?? 0));

  function wordingPromise({ url, caption }: FrontierLink): number {
    const words = `${caption} ${addressWords(url)}`;
    if (namesNews.test(words)) return PROMISE.news;
    return (
      PROMISE.subject * relevance(words) +
      (namesRegister.test(words) ? PROMISE.register : searches.test(words) ? PROMISE.search : 0)
    );
  }

  return {
    add(lead) {
      const key = keyOf(lead.url);
      const known = waiting.get(key);
      if (seen.has(key) || (!known && waiting.size >= MAX_WAITING)) return false;
      const inherited = lead.source?.source ? PROMISE.inherited * wordingPromise(lead.source) : 0;
      const promise = wordingPromise(lead) + inherited + lead.bonus + PROMISE.part * partsOf(lead.url) - lead.depth;
      // The menu of a promising page is the same menu still.
      const isBetter = !known || promise - inherited > known.promise;
      if (isBetter)
        waiting.set(key, {
          lead,
          promise,
          shape: shapeOf(lead.url),
          ending: endingOf(lead.url),
          style: styleOf(lead.url),
        });
      if (!known) count(styles, styleOf(lead.url));
      const citing = remember(citations, key, () => new Set());
      if (lead.bonus > 0 && lead.source && citing.size < MOST_CITATIONS) citing.add(lead.source);
      return !known;
    },
    claim(url) {
      const key = keyOf(url);
      waiting.delete(key);
      return !seen.has(key) && Boolean(seen.add(key));
    },
    next() {
      const [, chosen] =
        best(
          waiting,
          ([key, { lead, promise, shape, ending, style }]) =>
            promise +
            Math.max(0, PROMISE.oddity + 1 - doublings(styles, style)) +
            PROMISE.cited * Math.log2(citations.get(key)?.size || 1) +
            PROMISE.sameEnding * doublings(visits, ending) +
            PROMISE.sameSource * doublings(visits, lead.source) +
            PROMISE.deadEnds * doublings(deadEnds, shape),
        ) ?? [];
      if (!chosen) return undefined;
      this.claim(chosen.lead.url);
      count(visits, chosen.ending);
      count(visits, chosen.lead.source);
      return chosen.lead;
    },
    markDeadEnd: ({ url }) => count(deadEnds, shapeOf(url)),
    get size() {
      return waiting.size;
    },
  };
}
