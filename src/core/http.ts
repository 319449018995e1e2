import { createAttachments } from './memoize.ts';

/** A request as plain data: what following a link or submitting a form would send. */
export interface HttpRequest {
  method: 'GET' | 'POST';
  url: string;
  body?: Uint8Array;
  /** Further headers by lower-case name, such as `content-type` and `referer`. Cookies are the session's business. */
  headers?: Record<string, string>;
}

/** A whole response, after redirects and decompression. */
export interface HttpResponse {
  /** The address that answered, after redirects. */
  url: string;
  redirected: boolean;
  status: number;
  /** The last request on the way to it, with no cookie or credential. The body's bytes are given as Latin-1. */
  request?: { method: HttpRequest['method']; url: string; headers: Record<string, string>; body?: string };
  /** By lower-case name. Never holds `set-cookie`. */
  headers: Record<string, string>;
  body: Uint8Array;
  /** No server sent it: it is what a browser showed, written out. */
  snapshot?: boolean;
  /** The values of dropped columns are blanked out of it, so it is not as the site sent it. */
  blanked?: boolean;
  /** The rules of its linked style sheets that bear on its rows, so that it reads the same from the store. */
  linkedRules?: string;
}

/** The statuses with which servers answer for a page after the last. */
export const PAST_THE_END = new Set([400, 404, 416]);

/** A request that a page's script made, with its answer. */
export interface Exchange {
  request: HttpRequest;
  response: HttpResponse;
}

/** One request that went out, and what came of it. It holds no secret. */
export interface SentRequest {
  /** When it was sent, in ISO 8601. */
  time: string;
  method: HttpRequest['method'];
  url: string;
  body: Uint8Array | null;
  /** The `Content-Type` of that body. */
  contentType: string | null;
  /** Null where no whole answer came. */
  status: number | null;
  /** Why no whole answer came, such as "the connection was cut". */
  failure: string | null;
  /** The length of the answer's body, decompressed. */
  bytes: number;
  seconds: number;
}

/** The gzip that a body came in, so that storing it needs no second compression. A changed copy has none. */
export const gzipOfBody = createAttachments<Uint8Array, Uint8Array>();
