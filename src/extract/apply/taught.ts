import { isDeepStrictEqual } from 'node:util';
import { own } from '../../core/collections.ts';
import type { Row, Sighting } from '../../core/row.ts';
import { mean } from '../../core/statistics.ts';
import type { Page } from '../../html/page.ts';
import type { Extent } from '../../html/tree.ts';
import { viewOf } from '../../html/view.ts';
import { LIKELY, rankLists } from '../choice/choose.ts';
import { driftOf, meanResemblance, valuesUnder } from '../drift.ts';
import { jsonTableOn } from '../json/table.ts';
import { rowsIn } from '../teach/second-opinion.ts';
import type { Applied, Template } from '../template.ts';
import type { LayoutEvidence } from './layout.ts';
import { sightingsOf } from './sightings.ts';
import { fieldOf, homesOf, type Sources, sourcesOf, withCopies } from './sources.ts';
import type { WrapperRows } from './wrapper.ts';

const PASSED_OVER = 'The wrapper passed over some records of the list. They were taken in: check their values.';
const OUTNUMBERED = 'The page lists many more records than the wrapper finds, and they could not be taken in.';
/** A list that has this many times a wrapper's rows, and parts the page in another way, has outgrown the wrapper. */
const MANY_MORE = 2;
/** Of two readings of a page, one whose values look this much less like the known ones has the wrong columns. */
const LESS_ALIKE = 0.1;

/** The taught values of records that the wrapper passed over: in each, the texts most like those of its neighbours. */
function valuesOfPassedOver(wanted: number[], records: Extent[], { marked, taught }: WrapperRows, page: Page): Row[] {
  const { wrapper } = taught;
  const blank = Object.fromEntries(wrapper.columns.map((column) => [column, null]));
  const fields = wrapper.kind === 'robust' ? wrapper.layouts[0]?.fields : undefined;
  if (!marked || !fields || wanted.length === 0) return wanted.map(() => blank);
  const view = viewOf(page);
  const single = fields.filter(({ many, shared }) => !many && !shared);
  return rowsIn(wanted, records, { view, rows: marked.rows }, single).map(
    (row) => (row.size > 0 && sightingsOf(view, [row], single, wrapper.columns)[0]?.values) || blank,
  );
}

/** A taught row with each empty cell filled from the record as discovery reads it, unless another cell has that value. */
function completed(row: Row, { values }: Sighting, sources: Sources): Row {
  let filled = row;
  for (const [column, source] of sources) {
    const copy = own(row, column) === null ? source.copy(values) : null;
    if (copy !== null && !Object.values(row).some((cell) => isDeepStrictEqual(cell, copy)))
      filled = { ...filled, [column]: copy };
  }
  return filled;
}

/** The discovered records, each with its taught columns, and any that only the wrapper finds. Null if they disagree. */
function join(
  discovered: Sighting[],
  rows: WrapperRows,
  page: Page,
  sources: Sources,
): Pick<Applied, 'sightings' | 'notice'> | null {
  const records = jsonTableOn(page)?.items.map(({ sighting }) => sighting) ?? discovered;
  const homes = records.length === discovered.length ? homesOf(rows, records) : null;
  if (!homes) return null;
  const taught = new Map(homes.map((home, index) => [home, rows.sightings[index]?.values]));
  const passedOver = [...records.keys()].filter((at) => !taught.has(at));
  for (const [index, values] of valuesOfPassedOver(passedOver, records, rows, page).entries())
    taught.set(passedOver[index] ?? -1, values);
  const housed = discovered.map((sighting, at) => ({
    ...sighting,
    taught: completed(taught.get(at) ?? {}, sighting, sources),
  }));
  const homeless = rows.sightings.filter((_sighting, index) => homes[index] === -1);
  const sightings = [...housed, ...homeless.map(alone)].sort((one, other) => one.start - other.start);
  const isTakenIn = passedOver.some((at) => Object.values(housed[at]?.taught ?? {}).some(Boolean));
  return { sightings, notice: isTakenIn || (passedOver.length > 0 && !rows.marked) ? PASSED_OVER : undefined };
}

function alone(sighting: Sighting): Sighting {
  return { ...sighting, taught: sighting.values };
}

function isChanged({ fit }: WrapperRows): boolean {
  return fit === 'misfit' || fit === 'repaired';
}

/** Whether discovered columns no longer hold what they held on the pages taught, as when one was put in front of them. */
function haveShifted(copies: Sighting[], { sightings, taught: { wrapper } }: WrapperRows): boolean {
  const fields = wrapper.columns.flatMap((column) => fieldOf(wrapper, column) ?? []);
  const [copied, cued] = [copies.map(({ taught = {} }) => taught), sightings.map(({ values }) => values)];
  const losses = fields.flatMap(({ name, known }) => {
    const [byCopy, byCues] = [valuesUnder(copied, name), valuesUnder(cued, name)];
    if (byCopy.length === 0 || byCues.length === 0) return [];
    return meanResemblance(byCues, known) - meanResemblance(byCopy, known);
  });
  return driftOf(copied, fields) === 'moved' || (losses.length > 0 && mean(losses) > LESS_ALIKE);
}

/** A harvest meets forms, refusals and error pages too. They have no list, changed or not, and are judged elsewhere. */
export function showsNoList(
  rows: WrapperRows,
  found: Applied,
  page: Page,
  { terms, background }: LayoutEvidence,
): boolean {
  const isBare = rows.taught.wrapper.records === 'list' && rows.sightings.length < 2 && found.sightings.length === 0;
  return isBare && isChanged(rows) && (rankLists(page, terms, new Set(background))[0]?.presence ?? 0) < LIKELY;
}

/**
 * Gives each record that the layouts `found` its taught columns. Which records there are does not change. Where the
 * wrapper parts a page in another way than discovery does, its own rows are the records.
 */
export function withTaughtColumns(known: Template, rows: WrapperRows, found: Applied, page: Page): Applied {
  const { wrapper } = rows.taught;
  const count = found.sightings.length;
  const learned: Sources = count > 0 ? sourcesOf(found.template, wrapper) : new Map();
  const copied = (): Applied => ({
    ...found,
    sightings: found.sightings.map((each) => withCopies(each, wrapper, learned)),
  });
  const sources: Sources = isChanged(rows) && haveShifted(copied().sightings, rows) ? new Map() : learned;
  // Where the cues have lost their hold, as on a page with an empty column, layouts that passed their check are surer.
  const canCopy = sources.size === wrapper.columns.length && count >= (rows.fewest ?? rows.sightings.length);
  const isExact = found.fit === 'fits' && [...sources.values()].every(({ agreement }) => agreement === 1);
  if (canCopy && (isExact ? isChanged(rows) : rows.fit === 'misfit')) return copied();
  const joined = join(found.sightings, rows, page, sources);
  if (!joined && rows.sightings.length > 0 && count >= MANY_MORE * rows.sightings.length + 1)
    return canCopy ? copied() : { sightings: [], fit: 'misfit', notice: OUTNUMBERED, template: known, outdates: false };
  const { template, outdates } = joined ? found : { template: known, outdates: false };
  return {
    sightings: joined?.sightings ?? rows.sightings.map(alone),
    fit: joined?.notice ? 'repaired' : rows.fit,
    notice: [rows.notice, joined?.notice].filter(Boolean).join(' ') || undefined,
    template: rows.taught === known.taught ? template : { ...template, taught: rows.taught },
    outdates,
  };
}
