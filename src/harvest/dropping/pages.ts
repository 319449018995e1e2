import { hash } from 'node:crypto';
import { remember } from '../../core/collections.ts';
import type { HttpResponse } from '../../core/http.ts';
import { type Row, type Sighting, textsOf } from '../../core/row.ts';
import { applyWrapper, createNamedReader, type Wrapper } from '../../extract/index.ts';
import type { Page } from '../../html/page.ts';
import { extentOf } from '../../html/tree.ts';
import { isDropped } from '../../recipe/columns.ts';
import { documentIn } from '../../sources/document.ts';
import type { NewPage } from '../run/collector.ts';
import { pageOf, readStoredPage, withLastingLink } from '../run/reread.ts';
import type { ResultPage, SiteKnowledge } from '../site/read.ts';
import { blankBody, blankPage, type DroppedText, type PageToBlank, withBlankedBody } from './blank.ts';
import type { KnownValues } from './details.ts';
import { DISTINCTIVE } from './occurrences.ts';
import { asBlanked, isLegible, isMasked, withoutMasks } from './masks.ts';

function cellsOf(row: Row, drop: string[], dropped: boolean): [string, string[]][] {
  return Object.entries(row).flatMap(([column, value]): [string, string[]][] =>
    isDropped(drop, column) === dropped && textsOf(value).length > 0 ? [[column, textsOf(value)]] : [],
  );
}

export function droppedIn(sightings: Sighting[], drop: string[]): DroppedText[] {
  return sightings.flatMap(({ values, taught, start, end }) =>
    [...cellsOf(values, drop, true), ...cellsOf(taught ?? {}, drop, true)].flatMap(([column, texts]) =>
      texts.map((text) => ({ column, text, within: end > start ? { start, end } : undefined })),
    ),
  );
}

/** Some rows as the blanking sees them. A mask in a column that was empty is no change. */
export function shownBy(sightings: Sighting[], drop: string[], besides: unknown = null): PageToBlank {
  const kept = sightings.map(({ values, taught = values, url }) => [url, cellsOf(withoutMasks(taught), drop, false)]);
  return { kept: JSON.stringify([kept, besides]), dropped: droppedIn(sightings, drop) };
}

/** A record's own page without the values that have a dropped name, or that only repeat one under no name. */
export function blankByNames(page: Page, drop: string[], known?: KnownValues): Page | null {
  const isWanted = (name: string): boolean => isDropped(drop, name);
  const read = createNamedReader(page, isWanted);
  const values = read(page);
  const linesOf = (texts: string[] = []): Set<string> => new Set(texts.flatMap((text) => text.split('\n')));
  const [knownDropped, knownKept] = [linesOf(known?.dropped), linesOf(known?.kept)];
  const isKnown = (text: string): boolean =>
    knownDropped.has(text) || (text.length >= DISTINCTIVE && [...knownDropped].some((whole) => whole.includes(text)));
  const named = values.filter(({ names }) => names.some(isWanted));
  const copies = new Set(named.map(({ text }) => text).filter((text) => /\p{L}{2}/u.test(text)));
  const goes = values.map(
    (value) =>
      named.includes(value) ||
      (value.label === null && copies.has(value.text)) ||
      (isKnown(value.text) && !knownKept.has(value.text)),
  );
  return blankPage(page, (copy) => {
    const now = read(copy);
    const kept = now.map(({ text, link, label }, at) => (goes[at] ? [label] : [label, text, link]));
    const dropped = now.flatMap(({ text, link, element }, at) =>
      (goes[at] ? [text, link ?? []].flat() : []).map((each) => ({
        column: String(at),
        text: each,
        within: extentOf(element) ?? undefined,
      })),
    );
    // A link that is also a kept value's, such as one back to the list, is no part of the value.
    const keptLinks = new Set(now.flatMap(({ link }, at) => (goes[at] ? [] : link)));
    return { kept: JSON.stringify(kept), dropped: dropped.filter(({ text }) => !keptLinks.has(text)) };
  });
}

export function readByWrapper(wrapper: Wrapper, page: Page): Sighting[] {
  return applyWrapper({ wrapper, repairs: [] }, page).sightings;
}

export function withBlankedRequest(response: HttpResponse, texts: string[]): HttpResponse {
  const { request } = response;
  return request?.body ? { ...response, request: { ...request, body: blankBody(request.body, texts) } } : response;
}

/** A detail page fit to be stored, or null if its dropped values cannot be blanked. */
export function blankDetailPage(
  response: HttpResponse,
  drop: string[],
  { wrapper, known }: { wrapper?: Wrapper; known?: KnownValues },
): HttpResponse | null {
  // It is read as it will be once it is stored.
  const page = { ...pageOf(response), encoding: 'UTF-8' };
  const taught = wrapper ? blankPage(page, (copy) => shownBy(readByWrapper(wrapper, copy), drop)) : page;
  const blanked = taught && blankByNames(taught, drop, known);
  return blanked && withBlankedBody(response, blanked);
}

/** Numbers the rows that are alike but for their dropped values. It keeps only hashes, and those only in memory. */
export type VariantCounter = (kept: unknown, dropped: unknown) => number;

export function createVariantCounter(): VariantCounter {
  const variants = new Map<string, Map<string, number>>();
  const firsts = new Map<string, string>();
  const digestOf = (value: unknown): string => hash('md5', JSON.stringify(value), 'base64');
  return (kept, dropped) => {
    const [row, variant] = [digestOf(kept), digestOf(dropped)];
    if (remember(firsts, row, () => variant) === variant) return 0;
    const others = remember(variants, row, () => new Map<string, number>());
    return remember(others, variant, () => others.size + 1);
  };
}

/** What blanking a page of results takes. */
export interface ResultsBlanking {
  drop: string[];
  known: SiteKnowledge;
  /** The columns that have no say in which rows are alike. */
  volatile: string[];
  variantOf: VariantCounter;
}

const rowsOf = ({ answer, rows }: ResultPage): Sighting[] => (answer.detail ? answer.sightings : rows.sightings);

/** Null where the page's rows are not known, so that nothing says where its dropped values are. */
function blankResponse(
  page: NewPage,
  response: HttpResponse,
  { drop, known }: ResultsBlanking,
): { response: HttpResponse; after: ResultPage } | null {
  const head = { ...page, id: 0, numbers: [], answer: { ...page.answer, blanked: undefined } };
  const original = documentIn(response, page.answer.context?.kind ?? 'html').page;
  const readings = new WeakMap<Page, ResultPage>();
  const reading = (copy: Page): ResultPage =>
    remember(readings, copy, () =>
      readStoredPage(head, copy === original ? response : withBlankedBody(response, copy), known),
    );
  const before = reading(original);
  if (page.answer.misfit || before.rows.fit === 'misfit' || before.answer.sightings.length < page.sightings.length)
    return null;
  const named = page.answer.detail ? blankByNames(original, drop) : original;
  const blanked =
    named &&
    blankPage(named, (copy) => {
      const result = reading(copy);
      const { kind, total, range, pages, cap, next } = result.answer;
      return shownBy(rowsOf(result), drop, [kind, total, range, pages, cap, next]);
    });
  return blanked && { response: withBlankedBody(response, blanked), after: reading(blanked) };
}

/** A page of results fit to be stored. One whose dropped values cannot be blanked keeps its rows, and loses its response. */
export function blankResults(
  page: NewPage,
  response: HttpResponse | null,
  blanking: ResultsBlanking,
): { page: NewPage; response: HttpResponse | null } {
  const { drop, volatile, variantOf } = blanking;
  const blanked = response && blankResponse(page, response, blanking);
  const after = blanked?.after.answer.sightings.map(withLastingLink) ?? [];
  const texts = droppedIn(page.sightings, drop).map(({ text }) => text);
  const sightings = page.sightings.map((sighting, place): Sighting => {
    const { hidden: _hidden, ...row } = sighting;
    const again = after.length === page.sightings.length ? after[place] : undefined;
    // Besides a wrapper's columns, and on a record's own page, a dropped value may stand under any name.
    const mayRepeat = sighting.taught !== undefined || page.answer.detail === true;
    if (again) return { ...row, text: again.text, hidden: again.hidden, values: mayRepeat ? again.values : row.values };
    const own = droppedIn([sighting], drop).filter(({ text }) => isLegible(text));
    const holdsNone = ([column, value]: [string, Row[string]]): boolean =>
      isDropped(drop, column) || column === 'url' || !own.some(({ text }) => textsOf(value).join().includes(text));
    const values = mayRepeat ? Object.fromEntries(Object.entries(row.values).filter(holdsNone)) : row.values;
    return {
      ...row,
      values,
      text: cellsOf(row.taught ?? values, drop, false)
        .flatMap(([, cell]) => cell)
        .join(' '),
    };
  });
  // The first of these gets the rows' marks, so it must be the same with a wrapper and without.
  const names = page.sightings.flatMap(({ values, taught }) => [...Object.keys(values), ...Object.keys(taught ?? {})]);
  const columns = [...new Set(names)].filter((column) => isDropped(drop, column));
  const variants = (page.answer.detail || columns.length === 0 ? [] : page.sightings).map(({ values, taught }, place) =>
    variantOf(
      cellsOf(withoutMasks(sightings[place]?.values ?? {}), [...drop, ...volatile], false),
      cellsOf({ ...values, ...taught }, drop, true).filter(([, cell]) => !isMasked(cell)),
    ),
  );
  const answer = { ...page.answer, blanked: { columns, variants } };
  return {
    page: { ...page, answer, sightings: asBlanked(sightings, answer.blanked) },
    response: blanked && withBlankedRequest(blanked.response, texts),
  };
}
