import {
  applyWrapper,
  findRecords,
  type PageRows,
  pageForRules,
  type TaughtColumns,
  type Wrapper,
} from '../../extract/index.ts';
import type { Page } from '../../html/page.ts';
import { judgePage } from '../../results/index.ts';

/** Reads a page, verifies what it read, and repairs if it must. `terms` are the words that were searched for. */
export type WrapperReader = (page: Page, terms?: string[]) => PageRows;

function saysEmpty(page: Page, terms: string[]): boolean {
  return judgePage(page, { sightings: findRecords(page, { terms })?.sightings ?? [], terms }).kind === 'empty';
}

/** A reader for the pages of a wrapper's site. It repairs a redesigned list once, and reads later pages by that repair. */
export function createWrapperReader(wrapper: Wrapper): WrapperReader {
  let taught: TaughtColumns = { wrapper, repairs: [] };
  return (document, terms = []) => {
    const page = pageForRules(wrapper, document);
    const { sightings, fit, notice, isBare, taught: repaired } = applyWrapper(taught, page, terms);
    if (fit === 'none' || (isBare && saysEmpty(page, terms))) return { sightings: [], fit: 'none' };
    taught = repaired;
    return {
      sightings: page === document ? sightings : sightings.map((each) => ({ ...each, start: 0, end: 0 })),
      fit,
      notice,
    };
  };
}
