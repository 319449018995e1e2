import type { HttpResponse } from '../../core/http.ts';
import type { Page } from '../../html/page.ts';
import { createPageReader, type Look, type PageReader } from '../answer.ts';
import type { SourceOptions } from '../contract.ts';
import { createOperator, type Operator } from './operator.ts';
import { openTab, type Tab } from './tab.ts';

/** A site open in the browser, with the means to work it and to read it. */
export interface Visit {
  tab: Tab;
  operator: Operator;
  pages: PageReader;
  /** The rows and verdict of a snapshot, from which nothing is learned. */
  lookAt: (page: Page) => Look;
  /** Takes a page that matches nothing as template, so that its lists are no records. */
  learnEmpty: (page: Page) => void;
}

export async function startVisit(options: SourceOptions, start?: HttpResponse): Promise<Visit> {
  const tab = await openTab(options.session, start?.url ?? withoutLogin(options.url), start);
  const pages = createPageReader(options.reader, options.onNotice);
  let looks = new WeakMap<Page, Look>();
  const lookAt = (page: Page): Look => {
    const look = looks.get(page) ?? pages.look(page, { terms: [], page: 1 });
    looks.set(page, look);
    return look;
  };
  const operator = createOperator({
    tab,
    formIndex: options.form,
    recordsOn: (page) => lookAt(page).rows.sightings,
    hasMessage: (page) => ['empty', 'error'].includes(lookAt(page).verdict.kind),
  });
  const learnEmpty = (page: Page): void => {
    pages.learnEmpty(page);
    looks = new WeakMap();
  };
  return { tab, operator, pages, lookAt, learnEmpty };
}

/** The session sends a name and password itself, and a page may not fetch anything from an address that has them. */
function withoutLogin(address: string): string {
  const url = new URL(address);
  url.username = url.password = '';
  return url.href;
}
