// What a case describes: an invented site, and the table that a user would expect from it.
import type { IncomingHttpHeaders, OutgoingHttpHeaders } from 'node:http';
import type { Socket } from 'node:net';

export type Fields = Record<string, string | undefined>;

export interface ExpectedRecord {
  /** A text that the page shows for this record and no other. */
  key: string;
  /** Under each name, a single text must fall in one column throughout. A list's texts may be anywhere in the row. */
  values: Record<string, string | number | string[] | null | undefined>;
}

/** The frame around each page. `head`, `header` and `aside` are markup. */
export interface Look {
  name: string;
  nav: string[];
  footer: string[];
  lang?: string;
  dir?: string;
  head?: string;
  header?: string;
  aside?: string;
}

export interface SiteRequest {
  method: string;
  /** The path with its query, as it was sent. */
  url: string;
  path: string;
  headers: IncomingHttpHeaders;
  cookies: Fields;
  body: string;
  /** The body, read as a URL-encoded form. */
  form: Fields;
}

export interface Reply {
  status?: number;
  headers?: OutgoingHttpHeaders;
  /** Markup to put in the site's frame. */
  main?: string;
  /** Sent with no frame. */
  body?: string | Uint8Array;
  /** Takes over the connection. */
  socket?: (socket: Socket) => void;
}

export const CHANGE_KINDS = ['added', 'changed', 'removed'] as const;

/** The keys that a refresh must list, by kind of change. */
export type ExpectedChanges = Partial<Record<(typeof CHANGE_KINDS)[number], string[]>>;

export interface Site {
  look: Look;
  records: ExpectedRecord[];
  /** By exact path. A text is short for `{ main }`. */
  routes: Record<string, (query: Fields, request: SiteRequest) => string | Reply>;
  /** Where the harvest begins; `/` if absent. */
  start?: string;
  /** Options of `dredge harvest` that this site's user would have to give. */
  args?: string[];
  /** Texts, such as labels, that spoil a row that holds them. */
  never?: string[];
  /** A record may take several rows, if no two are identical. */
  split?: boolean;
  /** The site has more than `records`, and nobody can get the rest. */
  unreachable?: boolean;
  /** Whether a request would alter the site. */
  harmful?: (request: SiteRequest) => boolean;
  /** The limit on requests, a refresh's included. */
  budget?: number;
  /** A second round: `change` edits the site and gives its new records, and the harvest is refreshed. */
  then?: ExpectedChanges & { change(): ExpectedRecord[] | undefined };
}
