import { counted } from '../../core/describe.ts';
import {
  applyWrapper,
  checkWrapperRows,
  EMPTY_TEMPLATE,
  findRecords,
  type PageRows,
  pageForRules,
  type TaughtColumns,
  withWrapper,
  type Wrapper,
} from '../../extract/index.ts';
import type { Page } from '../../html/page.ts';
import { judgePage } from '../../results/index.ts';

/** Reads a page, verifies what it read, and repairs if it must. `terms` are the words that were searched for. */
export type WrapperReader = (page: Page, terms?: string[]) => PageRows;

function saysEmpty(page: Page, terms: string[]): boolean {
  return judgePage(page, { sightings: findRecords(page, { terms })?.sightings ?? [], terms }).kind === 'empty';
}

/** The records in their taught columns. One that has none of those gives no row, and is told of. */
function inTaughtColumns({ sightings: all, fit, notice }: PageRows): PageRows {
  const sightings = all
    .map(({ taught = {}, ...sighting }) => ({ ...sighting, values: taught }))
    .filter(({ values }) => Object.values(values).some(Boolean));
  const left = all.length - sightings.length;
  const told = left > 0 ? `The list has ${counted(left, 'more record')} with no value in any taught column.` : '';
  return { sightings, fit, notice: [notice, told].filter(Boolean).join(' ') || undefined };
}

/** A reader for the pages of a wrapper's site. It repairs a redesigned list once, and reads later pages by that repair. */
export function createWrapperReader(wrapper: Wrapper): WrapperReader {
  let taught: TaughtColumns = { wrapper, repairs: [] };
  let template = withWrapper(EMPTY_TEMPLATE, wrapper);
  return (document, terms = []) => {
    const page = pageForRules(wrapper, document);
    const rows = applyWrapper(taught, page, terms);
    const { sightings, fit, notice } = rows;
    if (fit === 'none' || (rows.isBare && saysEmpty(page, terms))) return { sightings: [], fit: 'none' };
    ({ taught } = rows);
    if (page !== document) return { sightings: sightings.map((each) => ({ ...each, start: 0, end: 0 })), fit, notice };
    if (wrapper.kind === 'delimiters') return { sightings, fit, notice };
    const checked = checkWrapperRows(template, rows, page, terms);
    ({ template } = checked);
    return inTaughtColumns(checked);
  };
}
