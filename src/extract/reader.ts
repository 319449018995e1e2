import type { Json } from '../core/row.ts';
import type { Page } from '../html/page.ts';
import { fingerprintsOf, isMessage } from './choice/background.ts';
import { LIKELY, type Ranked, rankLists, SURE } from './choice/choose.ts';
import { absorb, columnsOf, tabulate } from './columns/tabulate.ts';
import { createAlignment, type Alignment } from './columns/slots.ts';
import type { PageRows, RowReader } from './contract.ts';
import { applyListRule, type ListRule, learnListRule } from './discover/list-rule.ts';
import { describePlace } from './discover/path.ts';
import { outlineOf } from './outline/outline.ts';
import type { Run } from './outline/part.ts';

/** What a reader knows of a site's result pages. */
interface Knowledge {
  /** Some sites show their results in more than one way, such as a table for few and a list for many. */
  layouts: ListRule[];
  /** The most records on any page that the first layout was learned from. */
  witnessed: number;
  template: Alignment;
  revision: number;
}

/** A reading of a page, and what the reader would know after learning from it. */
interface Trial extends PageRows {
  page: Page;
  terms: string[];
  knowledge: Knowledge;
}

/** A layout learned from fewer records than this is a guess, which any page with more may overturn. */
const CONVINCING = 4;
/** Where the caller knows that a page has results, its best list is taken at this likelihood. */
const POSSIBLY_RESULTS = 0.03;
const MOST_LAYOUTS = 4;
/** Bounds the saved state. The first pages give the site's menus; later ones add only their echoed queries. */
const MOST_BACKGROUND = 1500;

/** Whether rows read before, with the first template, would come out differently with the second. */
function changesRows(before: Alignment, after: Alignment): boolean {
  if (before.records === 0) return false;
  const [oldColumns, newColumns] = [columnsOf(before), columnsOf(after)];
  const mainOf = ({ slots, main }: Alignment): string => `${slots[main]?.scope} ${slots[main]?.style}`;
  const hasNewRules = after.labels.length > before.labels.length || after.repeats.length > before.repeats.length;
  return hasNewRules || oldColumns.join() !== newColumns.join() || mainOf(before) !== mainOf(after);
}

function readWith(known: Knowledge, page: Page, terms: string[], records: Run[]): Trial {
  const template = structuredClone(known.template);
  const { sightings } = tabulate(template, absorb(template, page, records, terms));
  const revision = known.revision + Number(changesRows(known.template, template));
  return { page, terms, sightings, fit: 'fits', knowledge: { ...known, template, revision } };
}

/** Reads a page by a newly discovered list, as the site's only layout or as one more. */
function readDiscovered(known: Knowledge, page: Page, terms: string[], list: Ranked): Trial {
  const outline = outlineOf(page);
  const layout = learnListRule(outline, list);
  const found = applyListRule(outline, layout);
  const records = found.length > 0 ? found : list.records;
  if (known.witnessed >= CONVINCING) {
    const layouts = [...known.layouts.slice(0, MOST_LAYOUTS - 1), layout];
    return readWith({ ...known, layouts, revision: known.revision + 1 }, page, terms, records);
  }
  // The columns of a guess are given up with it. Where it was right, the same names come again.
  const revision = known.revision + Number(known.layouts.length > 0);
  const layouts = [layout, ...known.layouts].slice(0, MOST_LAYOUTS);
  return readWith({ layouts, witnessed: records.length, template: createAlignment(), revision }, page, terms, records);
}

function tryPage(known: Knowledge, background: Set<number>, page: Page, terms: string[], hasResults: boolean): Trial {
  const nothing: Trial = { page, terms, sightings: [], fit: 'none', knowledge: known };
  let records: Run[] = [];
  for (const layout of known.layouts) if (records.length === 0) records = applyListRule(outlineOf(page), layout);
  if (!hasResults && isMessage(page, records, background)) return nothing;
  const isSettled = known.witnessed >= CONVINCING;
  if (records.length > 0 && isSettled) return readWith(known, page, terms, records);
  const [list] = rankLists(page, terms, background);
  const isBetter = list && list.presence >= LIKELY && list.records.length > known.witnessed;
  if (records.length > 0 && !isBetter) return readWith(known, page, terms, records);
  if (!list || list.presence < (isSettled ? SURE : LIKELY)) {
    return list && hasResults && !isSettled && list.presence >= POSSIBLY_RESULTS
      ? readDiscovered(known, page, terms, list)
      : nothing;
  }
  if (!isSettled || hasResults) return readDiscovered(known, page, terms, list);
  const place = describePlace(list.records[0]?.[0] ?? outlineOf(page).root);
  return {
    ...nothing,
    fit: 'misfit',
    notice: `The list of results is not where it was, and there is another at ${place}.`,
  };
}

/** A reader that finds a site's layout on its first result pages. `saved` is what an earlier one's `save` gave. */
export function createLayoutReader(saved?: Json): RowReader {
  const fresh = { layouts: [], witnessed: 0, template: createAlignment(), revision: 0, background: [] };
  const { background: fingerprints, ...restored } = structuredClone(saved ?? fresh) as unknown as Knowledge & {
    background: number[];
  };
  const background = new Set(fingerprints);
  let known: Knowledge = restored;
  // A harvest reads each page and then learns from it, so the work of the reading is kept.
  let last: Trial | null = null;
  return {
    get revision() {
      return known.revision;
    },
    read(page, terms) {
      last = tryPage(known, background, page, terms, false);
      const { sightings, fit, notice } = last;
      return notice ? { sightings, fit, notice } : { sightings, fit };
    },
    learn(page, terms) {
      const kept = last?.page === page && last.fit === 'fits' && last.terms.join() === terms.join() ? last : null;
      const trial = kept ?? tryPage(known, background, page, terms, true);
      known = trial.knowledge;
      last = null;
      return trial.sightings;
    },
    learnBackground(page) {
      for (const fingerprint of fingerprintsOf(page))
        if (background.size < MOST_BACKGROUND) background.add(fingerprint);
      last = null;
    },
    columns: () => columnsOf(known.template),
    save: () => ({ ...known, background: [...background] }) as unknown as Json,
  };
}
