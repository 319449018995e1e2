import type { HttpRequest, HttpResponse, SentRequest } from '../core/http.ts';

/** Lets sessions that run side by side take turns at a host. */
export interface HostGate {
  /** Resolves when a request may go to this address, and throws if it must not. */
  enter(url: URL): Promise<void>;
  /** That request has ended, and its host is to be left alone for this many seconds. */
  leave(url: URL, restSeconds: number): void;
}

export interface SessionOptions {
  /** The address that the user named. The session stays on its site. */
  url: string;
  /** Seconds between requests. One if left out. A longer `Crawl-delay` always wins. */
  delay?: number;
  /** Counts every request: robots.txt, redirects and retries too. */
  maxRequests?: number;
  /** Each is `NAME=VALUE`, or several parted by `;`. */
  cookies?: string[];
  /** A file in the cookies.txt format. */
  cookieFile?: string;
  /** Each is `Name: value`. */
  headers?: string[];
  /** An address for the site's owner to write to, put in the User-Agent. */
  contact?: string;
  /** The local hours to keep to, such as `22-6`. */
  hours?: string;
  /** Asked before each request to the site, retries and redirects included. */
  gate?: HostGate;
  signal?: AbortSignal;
  /** Told of waits and retries, in a sentence. */
  onNotice?: (message: string) => void;
  /** Told of each request that `requests` counts, as it ends: redirects, retries, robots.txt and a browser's too. */
  onRequest?: (request: SentRequest) => void;
}

export interface SendOptions {
  /**
   * Set when a page's script makes the request, which may then go to another public site, without cookies or
   * credentials. An `asset` (a script or style sheet) does not wait for the delay.
   */
  need?: 'data' | 'asset';
  /** Gives a redirect back, once its target has passed the safety rules, and does not follow it. */
  manualRedirects?: boolean;
}

/** A cookie as browsers and cookies.txt files describe it. */
export interface CookieRecord {
  name: string;
  value: string;
  /** With a leading dot where subdomains get it too. */
  domain: string;
  path: string;
  /** Seconds since 1970, or -1 for the length of the session. */
  expires: number;
  secure: boolean;
  httpOnly: boolean;
}

/** How a session asks its site. */
export interface Manners {
  userAgent: string;
  contact: string | null;
  /** The least seconds between requests. */
  delay: number;
  /** What the robots.txt of each origin said, in a sentence. */
  robots: string[];
}

/** One site's cookies, politeness and limits. */
export interface Session {
  /**
   * Sends a request, follows its redirects, and retries what may pass. Any final status comes back as a response.
   * Throws `LostError`, `ForbiddenError` or `LimitError` for this request, or `Interruption` for the whole run.
   * A site that has never answered is a plain `DredgeError`.
   */
  send(request: HttpRequest, options?: SendOptions): Promise<HttpResponse>;
  /** Whether an address is on the site that the user named. */
  isOnSite(url: string): boolean;
  /** The sitemaps that robots.txt names for an address's origin. None before the first request there. */
  sitemaps(url: string): string[];
  /** The cookies held now, for a browser to start from. */
  cookies(): CookieRecord[];
  /** Takes over cookies that a page's script has set. */
  adoptCookies(cookies: CookieRecord[]): void;
  /** Throws the `Interruption` of a stopped run, for work that goes on for long without a request. */
  throwIfStopped(): void;
  manners(): Manners;
  /** The user gave a cookie, header or key, so that a request may act in their name. */
  readonly isLoggedIn: boolean;
  /** Requests sent so far. */
  readonly requests: number;
  /** The seconds that a request takes at present, waiting included. */
  readonly pace: number;
  /** Text with the values of the session's cookies and credentials blanked out, at the same length. */
  redact(text: string): string;
  /** The same for bytes. */
  redactBytes(bytes: Uint8Array): Uint8Array;
  close(): Promise<void>;
}
