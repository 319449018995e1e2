import type { HttpRequest, HttpResponse } from '../core/http.ts';

export interface SessionOptions {
  /** The address that the user named. The session stays on its site. */
  url: string;
  /** Seconds between requests. Left out, it is one, or the site's `Crawl-delay` if that is longer. */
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
  signal?: AbortSignal;
  /** Told of waits and retries, in a sentence. */
  onNotice?: (message: string) => void;
}

/** One site's cookies, politeness and limits. */
export interface Session {
  /**
   * Sends a request, follows its redirects, and retries what may pass. Any final status comes back as a response.
   * Throws `LostError`, `ForbiddenError` or `LimitError` for this request, or `Interruption` for the whole run.
   */
  send(request: HttpRequest): Promise<HttpResponse>;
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
