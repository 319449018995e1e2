import type { Sighting } from '../../../core/row.ts';
import { anyOf } from '../../../core/words/match.ts';
import { WORKING } from '../../../core/words/scripted.ts';
import { documentOf } from '../../../html/document.ts';
import type { Page } from '../../../html/page.ts';
import { visibleLines } from '../../../html/text.ts';
import type { Element } from '../../../html/tree.ts';
import { isPlaceholder, offsetOf } from './elements.ts';
import type { Panel } from './panel.ts';
import type { Tab } from '../../../sources/browser/tab.ts';

const WORKING_NOTICE = new RegExp(String.raw`^${anyOf(WORKING)}(?:.*(?:…|\.\.\.))?$`, 'iu');
const MAX_NOTICE_LENGTH = 80;

/** How long something may take to appear on a page that shows no sign of working on it, in milliseconds. */
export const Patience = {
  /** Where it may well not come: after scrolling, or after typing in a box that may want Enter. */
  short: 150,
  search: 450,
  /** A next page that is missed would pass for the end of the list. */
  long: 900,
} as const;

/** What it takes to work a page: its tab, and the means to read its snapshots. */
export interface Hands {
  tab: Tab;
  recordsOn: (page: Page) => Sighting[];
  /** Whether a page says that nothing matches, or refuses. */
  hasMessage: (page: Page) => boolean;
  panelOn: (page: Page) => Panel;
}

/** Clicks an element of the latest snapshot. False if it has gone since. */
export function click({ tab }: Hands, element: Element): Promise<boolean> {
  return tab.act({ do: 'click', at: offsetOf(element) });
}

/** Whether a page has put up a "Loading…" that it did not show before, or blank rows that stand in for records. */
export function saysItIsWorking({ recordsOn }: Hands, before: Page | null, page: Page): boolean {
  if (recordsOn(page).some(isPlaceholder) && !(before && recordsOn(before).some(isPlaceholder))) return true;
  const noticesOn = (shown: Page): string[] =>
    visibleLines(documentOf(shown)).filter((line) => line.length <= MAX_NOTICE_LENGTH && WORKING_NOTICE.test(line));
  const isInRecord = (line: string): boolean =>
    recordsOn(page).some(({ text }) => text !== line && text.includes(line));
  return noticesOn(page).some((line) => !isInRecord(line) && !(before && noticesOn(before).includes(line)));
}
