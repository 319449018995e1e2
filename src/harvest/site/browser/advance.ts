import type { Page } from '../../../html/page.ts';
import { addedTo, isPlaceholder } from './elements.ts';
import { click, type Hands, Patience, saysItIsWorking } from './hands.ts';
import type { Scroll } from '../../../sources/browser/in-page/act.ts';
import { findNextControl } from '../../../results/index.ts';

/** A page that has more rows than before, or a new message, and how it came by them. */
export interface Advance {
  page: Page;
  by: 'page' | 'more' | 'scroll';
}

/**
 * Goes on to more rows, by whatever means the page has. Null if none came. `number` is the pager's present page.
 * Without `mayBeEndless`, the time to try scrolling to the end is saved.
 */
export async function advance(hands: Hands, start: Page, number: number, mayBeEndless = true): Promise<Advance | null> {
  const { tab, recordsOn, hasMessage } = hands;
  const records = recordsOn(start);
  if (records.length === 0) return null;
  let page = start;
  const scroll = (how: Scroll): Promise<boolean> =>
    tab.act({ do: 'scroll', how, records: recordsOn(page).map((record) => record.start) });
  const test = (shown: Page): boolean =>
    addedTo(records, recordsOn(shown)).length > 0 || (hasMessage(shown) && !hasMessage(start));
  const isPending = (shown: Page): boolean => {
    const added = addedTo(records, recordsOn(shown));
    // An endless list may keep its "Loading…" below the rows that have come.
    return (added.length === 0 || added.some(isPlaceholder)) && saysItIsWorking(hands, start, shown);
  };
  const hasMovedOn = async (patienceMs: number): Promise<boolean> => {
    page = await tab.look({ test, isPending, patienceMs });
    return test(page);
  };

  // A grid may draw only the rows that are in view, so those come before the next page.
  if ((await scroll('step')) && (await hasMovedOn(0))) return { page, by: 'scroll' };
  const next = findNextControl(page, { sightings: recordsOn(page), page: number });
  if (next === 'last') return null;
  if (next) {
    if (next.kind === 'page') await scroll('start');
    await click(hands, next.element);
    if (await hasMovedOn(Patience.long)) return { page, by: next.kind };
  }
  if (!mayBeEndless) return null;
  await scroll('end');
  return (await hasMovedOn(Patience.short)) ? { page, by: 'scroll' } : null;
}
