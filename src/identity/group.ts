import { own } from '../core/collections.ts';
import { fnvHash } from '../core/hash.ts';
import { type Field, type Query, queryKey } from '../core/query.ts';
import { type Row, type Sighting, textsOf } from '../core/row.ts';
import { createAnchorIndex, filingOf } from './anchor-index.ts';
import { featuredPlaces } from './featured.ts';
import { mergeCandidates } from './merge.ts';
import { chosenIn, countsTellApart, isOption } from './options.ts';
import { createPins, unnumberedPlaces } from './pinned.ts';
import {
  anchorsOf,
  areMarkedApart,
  type Identifiable,
  identifyingLink,
  type IdentityRule,
  isSameRecord,
  wholeText,
} from './rule.ts';
import { enterPage, type ListedPage, type Searches } from './searches.ts';
import { createPositions } from './twins.ts';

/** A record, merged from its sightings. */
export interface MergedRecord extends Identifiable {
  /** Counted from 0, in order of first sighting. */
  number: number;
  /** The page that first showed it, and its place there, from 0. */
  page: number;
  place: number;
}

/** What one page's sightings did to the records. */
export interface Grouping {
  /** The record that each sighting is. */
  numbers: number[];
  added: MergedRecord[];
  changed: MergedRecord[];
  /** Earlier pages with a record that shares an anchor with a sighting here, yet differs: evidence about the rule. */
  nearMisses: number[];
  /** Earlier pages on which other rows are now known to be pinned. */
  repinned: number[];
}

export interface PageOfRows extends Omit<ListedPage, 'numbers'> {
  rows: Row[];
  taught?: (Row | undefined)[];
  hidden?: Sighting['hidden'][];
  detail: boolean;
}

export type RecordLoader = (numbers: number[]) => Promise<MergedRecord[]>;

/** Sorts sightings into records under one rule. It keeps only an index, and loads the records that it must compare. */
export interface Grouper {
  readonly count: number;
  /** Takes note of a record that is stored already. */
  remember(record: MergedRecord): void;
  /** Takes note of a page that is stored already, with the places of the rows that were found to be pinned to it. */
  rememberPage(page: ListedPage, pinnedAt?: number[]): void;
  group(page: PageOfRows, load: RecordLoader): Promise<Grouping>;
  /** The places of a page's rows that are pinned to it, and are no part of its list. */
  pinnedAt(pageId: number): number[];
  /** The fields that the rule should take to be exclusive and does not, by the counts around one search or around all. */
  findExclusive(query?: Query): string[];
}

/** A page with this many rows, and nothing in a column, does not show that column at all. */
const ROWS_TO_SHOW_A_COLUMN = 3;

export function candidatesOf({ rows, detail }: Pick<PageOfRows, 'rows' | 'detail'>): Identifiable[] {
  const [first] = rows;
  const unshown =
    first && rows.length >= ROWS_TO_SHOW_A_COLUMN
      ? Object.keys(first).filter((column) => rows.every((row) => row[column] === null))
      : [];
  const shown = (row: Row): Row => Object.fromEntries(Object.entries(row).filter(([name]) => !unshown.includes(name)));
  return rows.map((row) => ({ values: unshown.length > 0 ? shown(row) : row, detail }));
}

/** The name of the mark that is a hidden id. The others are named after fields, and no field's name is empty. */
const HIDDEN_ID = '';

function marksOf(rule: IdentityRule, fields: Field[], page: PageOfRows, place: number): Identifiable['marks'] {
  const id = rule.hiddenId === null ? undefined : own(page.hidden?.[place], rule.hiddenId);
  const marks = fields.flatMap((field) => {
    const choice = chosenIn(page.query, field);
    return choice === null ? [] : [[field.name, choice] as const];
  });
  if (id !== undefined) marks.push([HIDDEN_ID, id]);
  return marks.length > 0 ? Object.fromEntries(marks) : undefined;
}

/** The columns and hidden values in which a page may number its rows, each by row. */
function countersOn(rule: IdentityRule, { rows, hidden = [] }: PageOfRows): string[][] {
  const names = new Set(hidden.flatMap((values) => Object.keys(values ?? {})));
  return [
    ...rule.volatile.map((column) => rows.map((row) => textsOf(own(row, column)).join(' '))),
    ...[...names].map((name) => hidden.map((values) => own(values, name) ?? '')),
  ];
}

function withSighting(known: MergedRecord, seen: Identifiable): MergedRecord {
  const record = { ...known, ...mergeCandidates(known, seen) };
  if (seen.marks) record.marks = { ...known.marks, ...seen.marks };
  if (seen.taught)
    record.taught = mergeCandidates({ ...known, values: known.taught ?? {} }, { ...seen, values: seen.taught }).values;
  return record;
}

/** `fields` are those of the search page. */
export function createGrouper(rule: IdentityRule, fields: Field[] = []): Grouper {
  const index = createAnchorIndex();
  const searches: Searches = new Map();
  const [pins, positions] = [
    createPins(searches, rule.byLink || rule.numbersRows || rule.hiddenId !== null),
    createPositions(searches),
  ];
  const exclusive = fields.filter(({ name }) => rule.exclusive.includes(name));
  const undecided = fields.filter((field) => isOption(field) && !exclusive.includes(field));
  /** Row numbers are all that can tell look-alikes apart. */
  const goesByNumbers = rule.numbersRows && !rule.byLink;
  let count = 0;

  function remember(record: MergedRecord, anchors = filingOf(index, rule, record).filed): void {
    for (const anchor of anchors) index.add(anchor, record.number);
    count = Math.max(count, record.number + 1);
  }

  function notePage(page: ListedPage): number[] {
    return pins.note(enterPage(searches, page), page);
  }

  /** Which of some look-alikes with no link a row is: one that no other page of its list shows, if there is any. */
  function chooseAmong(alike: MergedRecord[], page: PageOfRows): MergedRecord | undefined {
    const mayBeTwin = rule.numbersRows && positions.areSteady(page, []);
    if (alike.length < 2 && !mayBeTwin) return alike[0];
    const elsewhere = alike.map(({ number }) => positions.elsewhere(page, number));
    const free = alike.find((_, at) => elsewhere[at]?.length === 0);
    if (free) return free;
    return mayBeTwin && !alike.some(({ number }) => pins.has(number)) && positions.areSteady(page, elsewhere.flat())
      ? undefined
      : alike[0];
  }

  async function group(page: PageOfRows, load: RecordLoader): Promise<Grouping> {
    const sightings = candidatesOf(page).map((candidate, place) => {
      const [taught, marks] = [page.taught?.[place], marksOf(rule, exclusive, page, place)];
      const seen: Identifiable = { ...candidate, ...(taught && { taught }), ...(marks && { marks }) };
      return { seen, filing: filingOf(index, rule, seen) };
    });
    if (goesByNumbers && sightings.length > 0)
      positions.note(page, fnvHash(sightings.map(({ seen }) => wholeText(rule, seen.values)).join('\n')));
    const wanted = [...new Set(sightings.flatMap(({ filing }) => index.find(filing.sought)))];
    const records = new Map((wanted.length > 0 ? await load(wanted) : []).map((record) => [record.number, record]));
    const firstNew = count;
    const onPage = new Set<number>();
    const touched = new Map<number, MergedRecord>();
    const nearMisses = new Set<number>();

    const numbers = sightings.map(({ seen, filing: { sought, filed } }, place) => {
      // With no link to say otherwise, rows that one page shows apart are different records.
      const linked = identifyingLink(rule, seen.values) !== '';
      const candidates = index
        .find(sought)
        .filter((number) => linked || !onPage.has(number))
        .flatMap((number) => records.get(number) ?? []);
      const alike = candidates.filter(
        (record) => (pins.has(record.number) || !areMarkedApart(seen, record)) && isSameRecord(rule, record, seen),
      );
      const known = linked || seen.marks?.[HIDDEN_ID] !== undefined ? alike[0] : chooseAmong(alike, page);
      // The index also finds records that share only a hash.
      const near = !known && candidates.find((record) => anchorsOf(rule, record).some((one) => sought.includes(one)));
      if (near) nearMisses.add(near.page);

      const record = known ? withSighting(known, seen) : { ...seen, number: count, page: page.id, place };
      if (!known || JSON.stringify(known) !== JSON.stringify(record)) {
        records.set(record.number, record);
        touched.set(record.number, record);
        remember(record, filed);
      }
      onPage.add(record.number);
      return record.number;
    });

    const all = [...touched.values()];
    const { id, query, pageNumber, total, isLast } = page;
    const pinnable = goesByNumbers ? unnumberedPlaces(countersOn(rule, page)) : undefined;
    const featured = rule.featured === null ? undefined : featuredPlaces(rule.featured, page.rows);
    return {
      numbers,
      added: all.filter((record) => record.number >= firstNew),
      changed: all.filter((record) => record.number < firstNew),
      nearMisses: [...nearMisses],
      repinned: notePage({ id, query, pageNumber, total, isLast, numbers, pinnable, featured }),
    };
  }

  return {
    get count() {
      return count;
    },
    remember,
    rememberPage(page, pinnedAt = []) {
      notePage({ ...page, ...(goesByNumbers && { pinnable: pinnedAt }), ...(rule.featured && { featured: pinnedAt }) });
    },
    group,
    pinnedAt: (pageId) => pins.placesOn(pageId),
    findExclusive(query) {
      const around = query ? [searches.get(queryKey(query)) ?? []].flat() : [...searches.values()];
      const isExclusive = (field: Field): boolean =>
        around.some(
          (search) => (query || !chosenIn(search.query, field)) && countsTellApart(searches, search, field, pins),
        );
      return undecided.filter(isExclusive).map(({ name }) => name);
    },
  };
}
