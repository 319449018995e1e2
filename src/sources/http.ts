import { setTimeout as sleep } from 'node:timers/promises';
import type { HttpRequest, HttpResponse } from '../core/http.ts';
import { isSafeAddress } from '../forms/index.ts';
import { elementsByTag } from '../html/document.ts';
import { resolveLink } from '../html/links.ts';
import type { Page } from '../html/page.ts';
import { attribute, type Element } from '../html/tree.ts';
import type { Session } from '../net/index.ts';
import { documentIn, type FetchedDocument } from './document.ts';

/** A longer wait is a session's time limit or a news page's reload, and no step on the way to the results. */
const MAX_REFRESH_SECONDS = 15;
/** The HTML standard's "shared declarative refresh steps": only an address that opens with a quote ends at one. */
const REFRESH = /^\s*(?:(\d+)|(?=\.))[\d.]*(?:$|(?=[;,\s])\s*[;,]?\s*(?:url\s*=\s*)?(?:'([^']*)|"([^"]*)|(.*)))/is;

const CONTENT_FRAME = /result|search|list|main|content|body|query|haupt|such|treffer/i;
const FURNITURE_FRAME = /head|top|banner|logo|foot|bottom|\bads?\b|advert|track|count|chat/i;

/** Opens an address or submits a form. */
export async function fetchPage(session: Session, request: HttpRequest): Promise<FetchedDocument> {
  return documentIn(await session.send(request), 'html');
}

/** Sends a request as a page's script would, which may be to another public site. */
export async function callEndpoint(session: Session, request: HttpRequest): Promise<FetchedDocument> {
  return documentIn(await session.send(request, { need: 'data' }), 'data');
}

/** Waits as long as a refresh asks, unless the run is stopped meanwhile. */
export async function waitOut(session: Session, seconds: number): Promise<void> {
  for (let waited = 0; waited < seconds; waited++) {
    await sleep(1000);
    session.throwIfStopped();
  }
}

/** Where a page sends the browser by itself, through a `Refresh` header or `<meta>`, and after how many seconds. */
export function refreshOf(page: Page, response: HttpResponse): { url: string; seconds: number } | null {
  const metas = elementsByTag(page, 'meta').filter((tag) => attribute(tag, 'http-equiv')?.toLowerCase() === 'refresh');
  const orders = [response.headers.refresh, ...metas.map((meta) => attribute(meta, 'content'))];
  const order = orders.map((text) => REFRESH.exec(text ?? '')).find(Boolean);
  if (!order) return null;
  const [, wait = 0, ...spellings] = order;
  const target = spellings.join('').trim();
  const url = target ? resolveLink(page, target) : page.url;
  return url && Number(wait) <= MAX_REFRESH_SECONDS && isSafeAddress(page, url) ? { url, seconds: Number(wait) } : null;
}

function promiseOf(frame: Element): number {
  const words = ['name', 'id', 'title', 'src'].map((name) => attribute(frame, name)).join(' ');
  return Number(CONTENT_FRAME.test(words)) - Number(FURNITURE_FRAME.test(words));
}

/** The addresses of a page's frames, the likeliest to hold its content first. */
export function framesOf(page: Page): string[] {
  return [...elementsByTag(page, 'frame'), ...elementsByTag(page, 'iframe')]
    .toSorted((left, right) => promiseOf(right) - promiseOf(left))
    .flatMap((frame) => {
      const source = attribute(frame, 'src')?.trim();
      const url = source ? resolveLink(page, source) : null;
      return url?.startsWith('http') && url !== page.url && isSafeAddress(page, url) ? [url] : [];
    });
}
