import { own } from '../../../core/collections.ts';
import type { Facet, StatedTotal } from '../../../core/source.ts';
import { sumOf } from '../../../core/statistics.ts';
import { applyTemplate, jsonListOf, learnTemplate } from '../../../extract/index.ts';
import { fragmentOf, itemsOf } from '../../../extract/json/list.ts';
import { type Payload, payloadIn } from '../../../extract/json/payload.ts';
import type { EndpointPaging } from '../../../recipe/site.ts';
import { type DataPage, judgeRefusal, readPageCount, readToken, readTotal, saysMore } from '../../../results/data.ts';
import { choicesOf, readFacet } from '../../../results/data-facets.ts';
import { judgePage } from '../../../results/index.ts';
import type { WayOn } from '../../../results/list-end.ts';
import type { FetchedDocument } from '../../../sources/document.ts';
import type { DocumentReading, PageContext, SiteKnowledge } from '../read.ts';

/** Engines cut a facet's values at a multiple of this. */
const ROUND_LENGTH = 10;

export function hasPages({ counters, token }: EndpointPaging): boolean {
  return counters.length > 0 || token !== null;
}

function wayOnFrom(data: DataPage, paging: EndpointPaging, token: string | null): WayOn {
  if (paging.token ? !token : !hasPages(paging)) return 'none';
  return (paging.token && !paging.token.inLastRow) || saysMore(data) ? 'told' : 'counter';
}

/** A field that the query sets is left out: engines differ on whether its counts heed its own filter. */
function facetsIn(
  payload: Payload,
  { site }: SiteKnowledge,
  { query }: PageContext,
  total?: StatedTotal | null,
): Facet[] {
  return (site.endpoint?.facets ?? []).flatMap(({ field, ...place }) => {
    const counts = own(query, field)?.length ? null : readFacet(payload, place);
    if (!counts?.length) return [];
    const label = site.fields.find(({ name }) => name === field)?.label ?? field;
    const isShort = sumOf(counts, ([, count]) => count) < (total?.count ?? 0);
    const hasMore = isShort || (total?.precision !== 'exact' && counts.length % ROUND_LENGTH === 0);
    return { field, label, choices: choicesOf(counts), hasMore };
  });
}

/** The part of `readDocument` that reads an endpoint's answer. */
export function readData(
  { page, response }: FetchedDocument,
  known: SiteKnowledge,
  context: PageContext,
): DocumentReading {
  const [{ template }, { endpoint }] = [known, known.site];
  const [list, payload] = [jsonListOf(template), payloadIn(page)];
  const fragment = list?.kind === 'markup' ? fragmentOf(payload, list) : null;
  const items = list && list.kind !== 'markup' ? itemsOf(payload, list) : null;
  const rows = (items?.length ? learnTemplate : applyTemplate)(template, page, context);
  const data = { response, payload, rows: rows.sightings };
  const total = endpoint?.isWhole
    ? { count: rows.sightings.length, precision: 'exact' as const }
    : endpoint && readTotal(data, endpoint.totals);
  // Many servers leave out a list that is empty.
  const holdsList = fragment || items || (!endpoint?.isWhole && total?.count === 0);
  if (response.status >= 300 || !list || !holdsList) return { rows, ...judgeRefusal(data, page) };

  if (rows.fit === 'misfit' || (items?.length && rows.sightings.length === 0)) {
    const message = rows.notice ?? 'The answer lists its records in another way.';
    return { rows, verdict: { kind: 'other' }, answer: { kind: 'lost', message, misfit: true } };
  }
  const verdict = fragment
    ? judgePage(fragment, { sightings: rows.sightings, terms: context.terms })
    : { kind: rows.sightings.length > 0 ? ('results' as const) : ('empty' as const) };
  if (verdict.kind === 'error') return { rows, verdict, answer: { kind: 'error', message: verdict.message } };
  if (verdict.kind !== 'results') return { rows, verdict, answer: { kind: 'empty' } };
  if (!endpoint) return { rows, verdict, answer: { kind: 'results' } };

  const { paging, totals } = endpoint;
  const pages = readPageCount(data, totals) ?? 0;
  // A trial may have asked for a size that was cut, and its count of pages may be for that size.
  const counts = total ? { total } : pages >= context.page && !context.isStart && hasPages(paging) && { pages };
  const facets = facetsIn(payload, known, context, total);
  const token = paging.token && readToken(data, paging.token, list);
  return {
    rows,
    verdict,
    answer: { kind: 'results', ...counts, ...(facets.length > 0 && { facets }) },
    wayOn: wayOnFrom(data, paging, token),
  };
}
