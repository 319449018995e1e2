import type { Json } from '../../../core/row.ts';
import type { Page } from '../../../html/page.ts';
import { findRecords, type PageRows } from '../../index.ts';
import type { Wrapper } from '../model.ts';
import { createWrapperReader } from '../../apply/reader.ts';
import type { SiteReader, SiteReaderOptions } from './contract.ts';
import { createDiscoveringReader } from './discovering.ts';

const MAX_BACKGROUND = 3;

function createTaughtReader(wrapper: Wrapper, saved: Json): SiteReader {
  const apply = createWrapperReader(wrapper);
  const background: Page[] = [];
  let last: { page: Page; rows: PageRows } | undefined;

  function read(page: Page, terms: string[]): PageRows {
    if (last?.page === page) return last.rows;
    let rows = apply(page, terms);
    // A harvest meets forms, refusals and error pages too. They have no list, changed or not, and are judged elsewhere.
    const isChanged = rows.fit === 'misfit' || rows.fit === 'repaired';
    const isList = wrapper.records === 'list';
    if (isChanged && isList && rows.sightings.length < 2 && !findRecords(page, { terms, background }))
      rows = { sightings: [], fit: 'none' };
    last = { page, rows };
    return rows;
  }

  return {
    read,
    learn: (page, terms) => read(page, terms).sightings,
    learnBackground(page) {
      if (background.length < MAX_BACKGROUND) background.push(page);
    },
    revision: 0,
    columns: () => wrapper.columns,
    wrapper: () => wrapper,
    save: () => saved,
  };
}

/** The reader for one site's result pages: by the user's wrapper if there is one, and else by discovery. */
export function createSiteReader(options: SiteReaderOptions = {}): SiteReader {
  return options.wrapper
    ? createTaughtReader(options.wrapper, options.saved ?? null)
    : createDiscoveringReader(options);
}
