import type { Answer, Statement } from '../../../core/source.ts';
import { decodePage } from '../../../html/page.ts';
import { judgePage } from '../../../results/index.ts';
import { bareAnswer, stopAtBarrier } from '../answer.ts';
import type { Endpoint } from './learn.ts';
import type { Batch } from '../../../extract/json/list.ts';
import { hasPages } from './paging.ts';
import { at, partsOf } from '../../../extract/json/payload.ts';
import { readPageCount, readTotal } from '../../../results/json/totals.ts';

/** Statuses that say a token or session has lapsed. 419 and 440 are frameworks' own. */
const LAPSED = new Set([401, 403, 419, 440]);
/** An error's text is cut to this length. */
const MAX_MESSAGE_LENGTH = 200;

/** Whether the site no longer takes the session or the page's token. */
export function isLapsed({ response, payload }: Batch, { place }: Endpoint): boolean {
  return LAPSED.has(response.status) || (response.redirected && place.kind !== 'markup' && typeof payload === 'string');
}

/** Some servers filter a page after cutting it, so that a short page need not be the last. */
export function saysMore({ payload }: Batch): boolean {
  return partsOf(payload).some(([path, value]) => value === true && /more|has_?next|exceeded/i.test(path.at(-1) ?? ''));
}

export function statementOf({ totals, paging, isWhole, firstPage }: Endpoint, batch: Batch, page: number): Statement {
  const total = isWhole ? { count: batch.rows.length, precision: 'exact' as const } : readTotal(batch, totals);
  const pages = readPageCount(batch, totals);
  // The first page may have been asked for at a size that was cut, and its count of pages may be for that size.
  const isSound = pages !== undefined && pages >= page && batch !== firstPage && hasPages(paging);
  return { ...(total && { total }), ...(isSound && !total && { pages }) };
}

/** An answer with no list in it. Throws `Interruption` where the site wants a person. */
export function refusalOf({ response, payload }: Batch): Answer {
  const { status, body, url, headers } = response;
  const said = [['message'], ['error', 'message'], ['error'], ['detail'], ['errors', '0', 'message']].map((path) =>
    at(payload, path),
  );
  const message = said.find((text) => typeof text === 'string')?.slice(0, MAX_MESSAGE_LENGTH);
  if (typeof payload === 'string') {
    stopAtBarrier(judgePage(decodePage(body, url, headers['content-type']), { status, sightings: [] }));
  }
  if (LAPSED.has(status)) stopAtBarrier({ kind: 'error', reason: status === 403 ? 'blocked' : 'login', message });
  if (status >= 500)
    return bareAnswer(status === 500 ? 'error' : 'lost', message ?? `The site answered with status ${status}.`);
  if (status === 404) return bareAnswer('error', message ?? 'The site answered with status 404.');
  return bareAnswer(status >= 400 ? 'invalid' : 'error', message ?? 'The answer holds no list of records.');
}
