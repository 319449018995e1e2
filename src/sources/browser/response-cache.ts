import type { HttpRequest, HttpResponse } from '../../core/http.ts';
import type { RequestRole } from './request-rules.ts';

/** Room for a large application and its search index. Past it, the answers that were used longest ago go. */
const MAX_BYTES = 64 * 1024 * 1024;

/** An address that names a file, and not a program. */
const FILE = /^[^?]*\/[^/?]*\.(?!(?:php\d?|as[hmp]x?|jspx?|do|action|cgi|pl|cfm|svc)$)[\w-]+$/i;

/** Spares the site the same scripts and files each time that the page is loaded again. */
export interface ResponseCache {
  get(request: HttpRequest): HttpResponse | undefined;
  keep(request: HttpRequest, response: HttpResponse, role: RequestRole): void;
  /** Until this is called, pages and data are kept too. From then on, a query that is asked again reaches the site. */
  keepOnlyFiles(): void;
}

export function createResponseCache(): ResponseCache {
  const entries = new Map<string, { response: HttpResponse; isFile: boolean }>();
  let keepsAll = true;
  let bytes = 0;
  // A time stamp that is there only to get past caches makes no other request.
  const keyOf = ({ method, url, body, headers }: HttpRequest): string =>
    JSON.stringify([method, url.replace(/[?&]_=\d+$/, ''), headers?.range, new TextDecoder().decode(body)]);
  const drop = (key: string): void => {
    bytes -= entries.get(key)?.response.body.length ?? 0;
    entries.delete(key);
  };

  return {
    get(request) {
      const key = keyOf(request);
      const entry = entries.get(key);
      if (entry && entries.delete(key)) entries.set(key, entry);
      return entry?.response;
    },
    keep(request, response, role) {
      const isFile = role === 'asset' || (role === 'data' && request.method === 'GET' && FILE.test(request.url));
      // A redirect may be answered otherwise once its cookie is set.
      const isSettled = response.status < 300 || response.status === 404;
      if (!isSettled || !(isFile || keepsAll)) return;
      drop(keyOf(request));
      entries.set(keyOf(request), { response, isFile });
      bytes += response.body.length;
      for (const key of entries.keys()) {
        if (bytes <= MAX_BYTES) break;
        drop(key);
      }
    },
    keepOnlyFiles() {
      keepsAll = false;
      for (const [key, { isFile }] of entries) if (!isFile) drop(key);
    },
  };
}
