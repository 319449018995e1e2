import type { HttpRequest, HttpResponse } from '../../core/http.ts';
import { BLANK, MIN_SECRET_LENGTH } from '../../core/secrets/addresses.ts';
import type { Session } from '../../net/contract.ts';
import type { Scope } from '../../store/connection.ts';
import { readLinked } from '../../store/linked.ts';
import { readResponse, readResponseHeads } from '../../store/pages.ts';
import { isWebPage, readSaved } from '../links/documents.ts';
import type { HarvestOptions } from '../options.ts';
import type { RunState } from '../state.ts';

// A refresh asks whether what the run before stored is still good (RFC 9110, section 13), and takes that if the site says so.

/** One page in this many is fetched whole all the same, to see that the site's validators tell the truth. */
const SPOT_CHECK_EVERY = 40;
/** The headers of a 304 that replace the stored ones. */
const FRESHENED = ['date', 'etag', 'last-modified', 'expires', 'cache-control'];

/** The headers that ask whether a response has changed. */
function conditionsOf({ status, snapshot, headers }: Omit<HttpResponse, 'body'>): Record<string, string> | null {
  const { etag, date = '', 'last-modified': modified } = headers;
  if (status !== 200 || snapshot) return null;
  if (etag) return { 'if-none-match': etag };
  // A page that was changed in the second that it was sent may have changed again within that second.
  return modified && Date.parse(date) - Date.parse(modified) >= 1000 ? { 'if-modified-since': modified } : null;
}

/** The result pages that have validators, by address. Null for an address that served several, by the session's last search. */
async function pagesByAddress(earlier: Scope): Promise<Map<string, number | null>> {
  const [pages, bodies] = [new Map<string, number | null>(), new Map<string, string>()];
  for await (const { id, head, hash } of readResponseHeads(earlier)) {
    if (head.request?.method !== 'GET' || !conditionsOf(head)) continue;
    pages.set(head.url, (bodies.get(head.url) ?? hash) === hash ? id : null);
    if (!bodies.has(head.url)) bodies.set(head.url, hash);
  }
  return pages;
}

/** A session whose requests are conditional until it is told to stop. */
export interface RevalidatingSession extends Session {
  stopRevalidating(): void;
}

/** Makes a session's first request for each address conditional on what the `earlier` run stored, if there is one. */
export function revalidating(
  session: Session,
  earlier: Scope | null,
  state: RunState,
  { files, onNotice }: HarvestOptions,
): RevalidatingSession {
  let pages: Promise<Map<string, number | null>> | undefined;
  /** Whoever asks for an address again wants a second opinion. */
  const asked = new Set<string>();
  let isOn = true;
  // Each run checks other pages.
  let turn = earlier?.run ?? 0;

  async function storedAt(scope: Scope, url: string): Promise<HttpResponse | null> {
    const page = (await (pages ??= pagesByAddress(scope))).get(url);
    if (page) {
      const response = await readResponse(scope, page);
      // The way to the next page may need a token that was blanked out of this one.
      return response && !response.blanked && !Buffer.from(response.body).includes(BLANK.repeat(MIN_SECRET_LENGTH))
        ? response
        : null;
    }
    const linked = await readLinked(scope, url);
    if (!linked || isWebPage(linked.response)) return linked?.response ?? null;
    const body = files && (await readSaved(files, linked));
    return body ? { ...linked.response, body } : null;
  }

  function spotCheck(request: HttpRequest, stored: HttpResponse, fresh: HttpResponse): HttpResponse {
    const isVouchedFor = JSON.stringify(conditionsOf(fresh)) === JSON.stringify(conditionsOf(stored));
    if (!isVouchedFor || stored.blanked || Buffer.compare(session.redactBytes(fresh.body), stored.body) === 0)
      return fresh;
    state.distrustsValidators = true;
    onNotice?.(
      `${session.redact(request.url)} has changed though the site marks it as unchanged. From now on every page is ` +
        'fetched whole. Refresh once more for those that this run has already taken on trust.',
    );
    return fresh;
  }

  const send: Session['send'] = async (request, options) => {
    const isFirst = request.method === 'GET' && !options?.manualRedirects && !asked.has(request.url);
    const stored = earlier && isOn && isFirst && !state.distrustsValidators && (await storedAt(earlier, request.url));
    const conditions = stored && conditionsOf(stored);
    if (!stored || !conditions) return session.send(request, options);
    asked.add(request.url);
    if (turn++ % SPOT_CHECK_EVERY === SPOT_CHECK_EVERY / 4)
      return spotCheck(request, stored, await session.send(request, options));
    const answer = await session.send({ ...request, headers: { ...request.headers, ...conditions } }, options);
    if (answer.status !== 304) return answer;
    // It has been redirected to another page, of which the validator says nothing.
    if (session.redact(answer.url) !== stored.url) return session.send(request, options);
    const fresh = Object.entries(answer.headers).filter(([name]) => FRESHENED.includes(name));
    return { ...stored, url: answer.url, headers: { ...stored.headers, ...Object.fromEntries(fresh) } };
  };

  return {
    ...session,
    send,
    get requests() {
      return session.requests;
    },
    get pace() {
      return session.pace;
    },
    stopRevalidating() {
      isOn = false;
    },
  };
}
