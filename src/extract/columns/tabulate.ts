import { remember } from '../../core/collections.ts';
import type { Row, Sighting, Value } from '../../core/row.ts';
import { shareOf } from '../../core/statistics.ts';
import { resolveLink } from '../../html/links.ts';
import type { Page } from '../../html/page.ts';
import { headerOf, looseCells, stackedHeader } from '../lists/grid.ts';
import { extentOfRecord } from '../outline/extent.ts';
import { outlineOf } from '../outline/outline.ts';
import { linesOf, type Siblings, rangeOf, textIn } from '../outline/part.ts';
import { indentOf } from '../outline/repeats.ts';
import { annotationsOf } from '../values/annotations.ts';
import { type Aligned, alignRecords } from './align.ts';
import { withAsides } from './asides.ts';
import { setBadgesAside } from './badges.ts';
import { withBadgesAsValues } from './captions.ts';
import { createCarrier } from './carried.ts';
import { createCellFinder, fieldsOfRows, fieldsOfSheet, fieldsOfStack, scopesOf } from './cells.ts';
import { createEchoTest } from './echo.ts';
import type { RecordField } from './field.ts';
import { type Cutter, fieldsOfParts } from './fields.ts';
import { withHeadings } from './groups.ts';
import { applyLabels, findLabels } from './labels.ts';
import { findLeads } from './leads.ts';
import { chooseMainSlot, imageOf, linkOf, mainLinkOf, observePage } from './links.ts';
import { type PlannedColumn, MAIN_LINK, namersOf, planColumns } from './plan.ts';
import { withPublishedData } from './published.ts';
import { asSpelledBefore, findRenames } from './renames.ts';
import { applyRepeats, findRepeats, withoutFurtherItems } from './repeats.ts';
import { type Alignment, varies } from './slots.ts';
import { applySplits, FEWEST_TO_SPLIT, findSplits } from './splits.ts';
import { withUnplaced } from './unplaced.ts';
import { withFurtherFiles, withWordlessLinks } from './wordless.ts';

/** An alignment remembers this many labels. A site with more uses values as labels. */
const MOST_LABELS = 300;
/** Rows with no header are a table when this share of them has one line to a cell. */
const PLAIN_ROW_SHARE = 0.8;

/** The records of one list on one page. Every sighting has every column, with null where it has no value. */
export interface RecordList {
  columns: string[];
  sightings: Sighting[];
  /** Names text that belongs to the records and is in no column. */
  notice?: string;
}

/** One page's records with their fields in the slots of an alignment. */
export interface Absorbed {
  page: Page;
  runs: Siblings[];
  records: Aligned[];
}

/** Whether rows without a header are a table of values, and not a layout with a picture beside a block of text. */
function isPlainTable(runs: Siblings[]): boolean {
  const width = runs[0]?.[0].children.length ?? 0;
  const isRowOfValues = ([row, ...further]: Siblings): boolean =>
    row.tag === 'tr' && further.length === 0 && row.children.length === width && linesOf(row).length <= width;
  return width > 2 && shareOf(runs, isRowOfValues) >= PLAIN_ROW_SHARE;
}

function fieldsOfTable(
  alignment: Alignment,
  cutter: Cutter,
  runs: Siblings[],
  titles: string[] | null,
): RecordField[][] {
  const [only] = runs;
  const sheet = only && runs.length === 1 && !titles ? fieldsOfSheet(cutter, only, alignment.scopes) : null;
  if (sheet) return [sheet];
  alignment.badges = setBadgesAside(cutter, runs, alignment.badges);
  const cellsOf = createCellFinder();
  const stacked = runs[0] ? stackedHeader(cutter.outline, runs[0]) : null;
  const header = stacked ?? titles;
  const asKnown = (scope: string): string => alignment.renamed.find(([from]) => from === scope)?.[1] ?? scope;
  const known = new Set(alignment.slots.map(({ scope }) => scope));
  const scopesUnder = (own: string[]): string[] => {
    const spelled = asSpelledBefore(scopesOf(own).map(asKnown), known);
    for (const scope of spelled) known.add(scope);
    return spelled;
  };
  const cut = (scopes: string[]): RecordField[][] => {
    // Each further table may have other columns than the first.
    const sections = new Map([[runs[0]?.[0].parent, scopes]]);
    const scopesAt = ([row]: Siblings): string[] =>
      remember(sections, row.parent, () => {
        const own = titles && headerOf(cutter.outline, row);
        return own ? scopesUnder(own) : scopes;
      });
    return runs.map((run) =>
      stacked ? fieldsOfStack(cutter, run, scopes) : fieldsOfRows(cutter, run, scopesAt(run), cellsOf),
    );
  };
  const scopes = header ? scopesUnder(header) : alignment.scopes;
  const records = cut(scopes);
  const renames = findRenames(alignment, scopes, records);
  alignment.renamed.push(...renames);
  alignment.scopes = scopes.map(asKnown);
  return renames.length > 0 ? cut(alignment.scopes) : records;
}

function fieldsOf(alignment: Alignment, cutter: Cutter, runs: Siblings[]): RecordField[][] {
  const header = runs[0] && alignment.tabular !== false ? headerOf(cutter.outline, runs[0][0]) : null;
  alignment.tabular ??= header !== null || isPlainTable(runs);
  // A short page may not show that the line above a grid of boxes is its header.
  const isRow = ([row]: Siblings): boolean =>
    /^(?:tr|tbody)$/.test(row.tag) ||
    (alignment.scopes.length > 1 && looseCells(row).length === alignment.scopes.length);
  const isTable = alignment.tabular && (header !== null || runs.slice(0, 1).some(isRow));
  return isTable ? fieldsOfTable(alignment, cutter, runs, header) : runs.map((run) => fieldsOfParts(cutter, run, run));
}

/** Texts are split as the first full page suggests, so that their columns stay put. The few records before start anew. */
function learnSplits(alignment: Alignment, records: RecordField[][]): void {
  const splits = findSplits(records);
  if (splits.length > 0) Object.assign(alignment, { splits, slots: [], records: 0, main: -1 });
}

/** Cuts a page's records into fields and puts them in the slots of the alignment, which learns from them. */
export function absorb(alignment: Alignment, page: Page, runs: Siblings[], terms: string[]): Absorbed {
  const isEcho = createEchoTest(page, terms);
  const annotations = annotationsOf(page, runs, alignment.exactDates);
  const usual = alignment.slots.filter(({ seen, text }) => seen * 2 > alignment.records && varies(text));
  const valueStyles = new Set(usual.map(({ style }) => style));
  const leads = findLeads(outlineOf(page), alignment.tabular ? [] : runs, alignment.labels, isEcho);
  const cutter = { outline: outlineOf(page), isEcho, valueStyles, leads, markups: new Map(), annotations };
  const whole = fieldsOf(alignment, cutter, runs);
  if (alignment.records < FEWEST_TO_SPLIT) learnSplits(alignment, whole);
  const splits = new Map(alignment.splits);
  const incumbent = alignment.slots[alignment.main];
  const cut = withBadgesAsValues(
    alignment,
    whole.map((fields) => applySplits(fields, splits)),
  );
  const labels = new Set([...alignment.labels, ...findLabels(cut, isEcho)].slice(0, MOST_LABELS));
  // The few records that did not show their labels to be such have left slots that nothing will fill again.
  if (leads.size > 0 && alignment.records < FEWEST_TO_SPLIT && labels.size > alignment.labels.length)
    Object.assign(alignment, { slots: [], records: 0, main: -1 });
  const labelled = applyLabels(cut, labels);
  const repeats = new Set([...alignment.repeats, ...findRepeats(labelled)]);
  const gathered = withAsides(
    alignment,
    annotations,
    runs,
    labelled.map((fields) => applyRepeats(fields, repeats)),
  );
  if (repeats.size > alignment.repeats.length)
    alignment.slots = withoutFurtherItems(alignment.slots, repeats, alignment.repeats);
  const linked = withWordlessLinks(incumbent, runs, gathered);
  const published = withPublishedData(page, runs, withFurtherFiles(page, runs, linked));
  const namers = namersOf(alignment);
  const records = alignRecords(alignment, withHeadings(alignment, page, runs, published));
  // A word that has varied, or that its value does without, is no label, and no name for that value.
  for (const [label, named] of namers) if (varies(label.text) || named.seen > label.seen) named.names = {};
  observePage(records);
  const main = chooseMainSlot(alignment, incumbent);
  for (const record of records) {
    const href = mainLinkOf(record, main);
    record.forEach((field, slot) => {
      if ((linkOf(field) ?? href) !== href) slot.otherLinks++;
    });
  }
  alignment.labels = [...labels];
  alignment.repeats = [...repeats];
  alignment.indents = [...new Set([...alignment.indents, ...runs.map(([row]) => indentOf(row))])].filter(Boolean);
  alignment.unplaced = withUnplaced(alignment.unplaced, page, runs, records);
  alignment.exactDates = annotations.exactDates;
  alignment.main = main ? alignment.slots.indexOf(main) : -1;
  return { page, runs, records };
}

function valueOf(page: Page, { slot, facet }: PlannedColumn, record: Aligned): Value {
  const field = record.get(slot);
  if (!field) return null;
  if (facet === 'text') return field.texts.length > 1 ? field.texts : (field.texts[0] ?? null);
  const address = facet === 'link' ? linkOf(field) : imageOf(field.image);
  return address === null ? null : resolveLink(page, address);
}

function namesOf(columns: PlannedColumn[], { main }: Alignment): string[] {
  const names = columns.map(({ name }) => name);
  return main >= 0 ? [...names, MAIN_LINK] : names;
}

/** The names of the alignment's columns, with the main link last. */
export function alignedColumnsOf(alignment: Alignment): string[] {
  return namesOf(planColumns(alignment), alignment);
}

/** The rows of a page that the alignment has absorbed, in its columns as they now are. */
export function tabulate(alignment: Alignment, { page, runs, records }: Absorbed): RecordList {
  const outline = outlineOf(page);
  const columns = planColumns(alignment);
  const main = alignment.slots[alignment.main];
  const carry = createCarrier(alignment, columns);
  const sightings = runs.map((run, index): Sighting => {
    const record = records[index] ?? new Map();
    const href = mainLinkOf(record, main);
    const url = href === null ? null : resolveLink(page, href);
    const { start, end } = extentOfRecord(page.source, run);
    const values: Row = {};
    for (const column of columns) values[column.name] = valueOf(page, column, record);
    if (main) values[MAIN_LINK] = url;
    const unheaded = carry(values);
    return { values, url, text: textIn(outline, rangeOf(run)), start, end, ...(unheaded.length > 0 && { unheaded }) };
  });
  return { columns: namesOf(columns, alignment), sightings, ...(alignment.unplaced && { notice: alignment.unplaced }) };
}
