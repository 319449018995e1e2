import type { Gap } from '../../core/coverage.ts';
import { counted } from '../../core/describe.ts';
import { ForbiddenError, LimitError, LostError } from '../../core/errors.ts';
import type { HttpResponse } from '../../core/http.ts';
import { type Row, textsOf } from '../../core/row.ts';
import { isSafeAddress } from '../../forms/index.ts';
import { documentOf } from '../../html/document.ts';
import { pageFromText } from '../../html/page.ts';
import { visibleText } from '../../html/text.ts';
import { judgeRecordPage } from '../site/record-page.ts';
import { stopAtBarrier } from '../site/read.ts';
import { inTransaction } from '../../store/connection.ts';
import { deleteLinked, type Linked, putLinked, readLinked } from '../../store/linked.ts';
import type { Workings } from '../run/loop.ts';
import { redactedResponse } from '../run/redaction.ts';
import { pageOf } from '../run/reread.ts';
import { readSaved, isWebPage, saveDocument } from './documents.ts';

/** A page with more text than this is a record's, even if it has a login box or speaks of errors. */
const LONGEST_REFUSAL = 1500;
/** Enough detail pages to tell their columns, and few enough to fetch again after a crash. */
const PREVIEWED_PAGES = 12;
const MOST_GAPS_LISTED = 200;
const TRY_AGAIN = 'The same command, without --refresh, tries it again.';
const BY_HAND = 'Open it in a browser.';

/** Something to fetch for the row `listed`. */
export interface Target {
  /** Its address, or else what it is stored under. */
  url: string;
  what: 'detail page' | 'tab' | 'document';
  listed?: Row;
  /** How it is fetched, where it has no address. */
  open?: () => Promise<HttpResponse>;
}

/** Fetches what records link to, once each. */
export interface Follower {
  /** What a link leads to, from the store or else the site. Null, with a gap noted, if it cannot be had. */
  follow(target: Target): Promise<Linked | null>;
  /** Gives up a link that was only tried. It is no gap. */
  forget(url: string): Promise<void>;
  /**
   * Fetches the first detail pages that are not yet stored, and lets the dropper see them together before any is stored.
   * It does nothing where no column is dropped.
   */
  preview(links: AsyncIterable<Target>): Promise<void>;
  /** Notes a gap at a link that was fetched, but did not give all that it should. */
  fail(url: string, reason: string, advice?: string): void;
  gaps(): Gap[];
}

/** Throws if a response is a refusal or an error, and not the thing that was asked for. */
function checkAnswer(response: HttpResponse, what: string, listed: Row): void {
  if (isWebPage(response)) {
    const page = pageOf(response);
    const verdict = judgeRecordPage(page, response.status, listed);
    if (response.status >= 400 || visibleText(documentOf(page)).length <= LONGEST_REFUSAL) {
      // One tab may be for members, or be a form with a CAPTCHA. A real block stops the run at the next record.
      if (what === 'tab' && (verdict.reason === 'login' || verdict.reason === 'blocked'))
        throw new ForbiddenError('The site asks for a login or a CAPTCHA there.');
      stopAtBarrier(verdict);
      const isFault = verdict.kind === 'error' && verdict.reason !== 'invalid';
      if (isFault && response.status < 400)
        throw new LostError(`The site answers with an error: "${verdict.message}".`);
      if (verdict.reason === 'scripts') throw new LostError('The page is drawn by script.');
    }
  }
  if (response.status >= 400) throw new LostError(`The site answers with status ${response.status}.`);
  if (what === 'document' && isWebPage(response)) throw new LostError('The link leads to a web page.');
}

export function createFollower({ options, scope, session, log, dropper }: Workings, onFetched: () => void): Follower {
  const failures = new Map<string, Gap>();
  /** What to call the pages that have no address. */
  const names = new Map<string, string>();
  const fail: Follower['fail'] = (url, reason, advice = TRY_AGAIN) => {
    const name = names.get(url);
    failures.set(url, {
      query: name ? {} : { url },
      name: name ?? url,
      reason: session.redact(reason),
      size: null,
      advice,
    });
  };
  const noteName = ({ url, listed = {}, open }: Target): void => {
    if (open) names.set(url, `the row "${Object.values(listed).flatMap(textsOf).slice(0, 2).join(', ')}"`);
  };

  /** Null, with a gap noted, if the work fails for this link alone. */
  async function attempt<Result>(url: string, what: string, work: () => Promise<Result>): Promise<Result | null> {
    try {
      return await work();
    } catch (error) {
      if (!(error instanceof LostError || error instanceof LimitError || error instanceof ForbiddenError)) throw error;
      fail(url, `This ${what} is missing. ${error.message}`, error instanceof LostError ? TRY_AGAIN : BY_HAND);
      return null;
    } finally {
      onFetched();
    }
  }

  async function fetchLinked({ url, what, listed = {}, open }: Target): Promise<HttpResponse> {
    if (!open && !isSafeAddress(pageFromText('', options.url), url))
      throw new ForbiddenError('The link looks as if it would change something.');
    const response = await (open ? open() : session.send({ method: 'GET', url }));
    checkAnswer(response, what, listed);
    return response;
  }

  async function keep(url: string, response: HttpResponse, listed: Row): Promise<Linked> {
    const isPage = isWebPage(response);
    const file = !isPage && options.files ? await saveDocument(options.files, response) : undefined;
    // What a button sent may hold the whole list in its state, dropped columns and all.
    const request = response.request && dropper ? { ...response.request, body: undefined } : response.request;
    const kept = redactedResponse(session, { ...response, request, body: isPage ? response.body : new Uint8Array() });
    const linked = {
      response: isPage && dropper ? dropper.detailPage(kept, listed) : kept,
      fetchedAt: new Date().toISOString(),
      file,
    };
    await inTransaction(scope, async (transaction) => {
      await putLinked(transaction, url, linked);
      await log.flush(transaction);
    });
    return linked;
  }

  return {
    async follow(target) {
      const { url, what, listed = {} } = target;
      noteName(target);
      if (failures.has(url)) return null;
      const stored = await readLinked(scope, url);
      if (stored && (isWebPage(stored.response) || !options.files || (await readSaved(options.files, stored))))
        return stored;
      return attempt(url, what, async () => keep(url, await fetchLinked(target), listed));
    },
    async forget(url) {
      failures.delete(url);
      // A view for printing may show a dropped value without its label.
      if (dropper) await deleteLinked(scope, url);
    },
    async preview(links) {
      if (!dropper) return;
      const held = new Map<string, { response: HttpResponse; listed: Row }>();
      try {
        for await (const target of links) {
          const { url, listed = {} } = target;
          noteName(target);
          if (held.size === PREVIEWED_PAGES) break;
          if (held.has(url) || failures.has(url) || (await readLinked(scope, url))) continue;
          const response = await attempt(url, 'detail page', () => fetchLinked(target));
          if (response && isWebPage(response)) held.set(url, { response, listed });
          else if (response) await attempt(url, 'detail page', () => keep(url, response, listed));
        }
      } finally {
        // A run that is stopped keeps what it has fetched, so that a small budget still makes progress.
        dropper.previewDetails(
          Array.from(held.values(), ({ response, listed }) => ({ page: pageOf(response), listed })),
        );
        for (const [url, { response, listed }] of held)
          await attempt(url, 'detail page', () => keep(url, response, listed));
      }
    },
    fail,
    gaps() {
      const gaps = [...failures.values()];
      const more = gaps.splice(MOST_GAPS_LISTED).length;
      const rest = {
        query: {},
        name: counted(more, 'more link'),
        reason: 'These failed too.',
        size: null,
        advice: TRY_AGAIN,
      };
      return more > 0 ? [...gaps, rest] : gaps;
    },
  };
}
