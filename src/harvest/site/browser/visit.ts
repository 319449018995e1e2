import type { HttpResponse } from '../../../core/http.ts';
import { memoize } from '../../../core/memoize.ts';
import type { Sighting } from '../../../core/row.ts';
import type { Page } from '../../../html/page.ts';
import { findCandidates, type RowReader } from '../../../extract/index.ts';
import { createPageReader, type Look, type PageReader } from '../answer.ts';
import type { SourceOptions } from '../contract.ts';
import type { Hands } from './hands.ts';
import { readPanel } from './panel.ts';
import { createSearcher, type Searcher } from './searcher.ts';
import { openTab } from '../../../sources/browser/tab.ts';

/** Menus and footers score next to nothing, and bare grids about a third. */
const MIN_CONFIDENCE = 0.15;
const MIN_DOUBTFUL_ROWS = 5;

/** A site open in the browser, with the means to work it and to read it. */
export interface Visit extends Hands {
  searcher: Searcher;
  pages: PageReader;
  /** The rows and verdict of a snapshot, from which nothing is learned. */
  lookAt: (page: Page) => Look;
  /** Takes a page that matches nothing as template, so that its lists are no records. */
  learnEmpty: (page: Page) => void;
}

/** A page that was pointed at as a search, and has drawn a long list, shows results even if they look unusual. */
function withDoubtfulList(page: Page, look: Look, reader: RowReader): Look {
  if (look.verdict.kind !== 'other' || reader.columns().length > 0) return look;
  const [list] = findCandidates(page);
  if (!list || list.confidence < MIN_CONFIDENCE || list.sightings.length < MIN_DOUBTFUL_ROWS) return look;
  return { rows: { sightings: list.sightings, fit: 'fits' }, verdict: { kind: 'results' } };
}

export async function startVisit(options: SourceOptions, start?: HttpResponse): Promise<Visit> {
  const tab = await openTab(options.session, start?.url ?? withoutLogin(options.url), { ...options, start });
  const pages = createPageReader(options.reader, options.onNotice);
  let looks = new WeakMap<Page, Look>();
  const lookAt = (page: Page): Look => {
    const look = looks.get(page) ?? withDoubtfulList(page, pages.look(page, { terms: [], page: 1 }), options.reader);
    looks.set(page, look);
    return look;
  };
  const recordsOn = (page: Page): Sighting[] => lookAt(page).rows.sightings;
  const hands: Hands = {
    tab,
    recordsOn,
    hasMessage: (page) => ['empty', 'error'].includes(lookAt(page).verdict.kind),
    panelOn: memoize((page: Page) => readPanel(page, recordsOn(page), options.form)),
  };
  const learnEmpty = (page: Page): void => {
    pages.learnEmpty(page);
    looks = new WeakMap();
  };
  return { ...hands, searcher: createSearcher(hands, options.acceptTerms ?? false), pages, lookAt, learnEmpty };
}

/** The session sends a name and password itself, and a page may not fetch anything from an address that has them. */
function withoutLogin(address: string): string {
  const url = new URL(address);
  url.username = url.password = '';
  return url.href;
}
