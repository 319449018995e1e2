import type { HttpResponse } from '../core/http.ts';
import { decodeData, decodePage, type Page, pageFromText } from '../html/page.ts';

/** A web page as the site sent it, an endpoint's `data` (JSON or a piece of markup), or a `snapshot` of a browser's DOM. */
export type DocumentKind = 'html' | 'data' | 'snapshot';

/** What a move on a site brings back. Nothing in it has been read or judged. */
export interface FetchedDocument {
  kind: DocumentKind;
  response: HttpResponse;
  /** The body as text. */
  page: Page;
}

export function holdsJson({ headers }: HttpResponse): boolean {
  return /json/.test(headers['content-type'] ?? '');
}

/** The document that a response holds, whether it has just come or was stored. */
export function documentIn(response: HttpResponse, kind: DocumentKind): FetchedDocument {
  const { body, url, headers, linkedRules } = response;
  const type = headers['content-type'];
  const page = kind === 'data' ? pageFromText(decodeData(body, type), url) : decodePage(body, url, type);
  return { kind, response, page: linkedRules ? { ...page, linkedRules } : page };
}

/** What a browser shows, in the form in which it is stored. `status` is that of the page that it last went to. */
export function snapshotOf(page: Page, status: number): FetchedDocument {
  const headers = { 'content-type': 'text/html; charset=utf-8' };
  const response = {
    url: page.url,
    redirected: false,
    status,
    headers,
    body: Buffer.from(page.source),
    snapshot: true,
  };
  return { kind: 'snapshot', response, page };
}
