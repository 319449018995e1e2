import type { Field, Query } from '../../core/query.ts';
import { sumOf } from '../../core/statistics.ts';
import type { ProofNode } from '../../coverage/proof.ts';
import type { Listing } from './listing.ts';
import { RecordSet } from './records.ts';

/** One way in which a slice was divided. */
export interface Split {
  /** The control that divides it, as the plan and as the user know it. */
  id: string;
  label: string;
  parts: Slice[];
  /** The answer that lists its choices, where the form does not. */
  offeredOn: number | null;
  /** Every part has been asked for. */
  finished: boolean;
  /** By its nature it leaves nothing out. Any other split may miss records that have no value in its field. */
  leavesNothingOut: boolean;
  /** The site ignored or refused the control, so the parts prove nothing. */
  abandoned: boolean;
  /** Sorted lists that were cut off. Each stands for the parts that it showed in full. */
  windows: Listing[];
  /** Would-be parts that the site rejects, or answers with the records of other parts. */
  passedOver: Listing[];
  /** In a walk of prefixes: the stems that were extended, the characters seen by then, and its window's last value. */
  prefixes: { stems: string[]; seen: string; last: string | null } | null;
  /** The list is sorted by this control's column, so its first rows are no fair sample of the parts. */
  followsOrder: boolean;
  /** The site answers for the circle round each area, so a slice shows records that belong to its neighbours. */
  overreaches?: boolean;
  /** Why it may have stopped short, as a sentence. */
  doubt: string | null;
}

/** What the plan concludes of a slice: nothing yet, one of the proof's four kinds of node, or that it has no proof. */
export type Conclusion = 'open' | ProofNode['kind'] | 'doubt' | 'gap';

/** How a slice stands, in the plan's own view. Only the checker makes a verdict of that. */
export type SliceStatus =
  | 'open' // not yet judged
  | 'done' // all of its records are held
  | 'split' // its parts account for all of it, but some of them are not done
  | 'doubt' // nothing is known to be missing, but there is no proof
  | 'gap';

/** A query, with all that was asked in order to get every one of its records. */
export interface Slice {
  query: Query;
  parent: Slice | null;
  /** The fields that are open here. */
  fields: Field[];
  /** The controls that may not divide it: those above it have used them, or ask for records that they would miss. */
  spent: readonly string[];
  /** The text so far, for each control that walks prefixes above it. */
  stems: ReadonlyMap<string, string>;
  /** The range that it lies in, for each control that cuts ranges above it. */
  spans: ReadonlyMap<string, [low: number, high: number]>;
  /** It belongs to a second split, which looks for records that the first one missed. */
  isCheck: boolean;
  /** The records that the site counted for its choice in the slice above. */
  count: number | null;
  /** Null until it is asked, and where the site would refuse it. */
  listing: Listing | null;
  /** Lists that show records of this slice without dividing it: other sort orders, and spot checks. */
  views: Listing[];
  splits: Split[];
  /** The controls that have been tried on it, with or without success. */
  tried: string[];
  /** The split that the finding rests on. */
  chosen: Split | null;
  /** Its own pages have been read as far as the site allows, in every order. */
  drained: boolean;
  /** It came back empty from a site that may say so of too wide a query, and nothing has settled which it is. */
  isUnsure: boolean;
  /** Its list may hide any number of records, and nothing could test that. */
  isBottomless: boolean;
  /** Its first pass is over. */
  gathered: boolean;
  conclusion: Conclusion;
  /** The lists in opposite orders that met. */
  ends: [Listing, Listing] | null;
  /** The reason for a doubt or a gap, as a sentence. */
  reason: string | null;
}

export function createSlice(query: Query, fields: Field[], parent: Slice | null = null): Slice {
  return {
    query,
    parent,
    fields,
    spent: parent?.spent ?? [],
    stems: parent?.stems ?? new Map(),
    spans: parent?.spans ?? new Map(),
    isCheck: parent?.isCheck ?? false,
    count: null,
    listing: null,
    views: [],
    splits: [],
    tried: [],
    chosen: null,
    drained: false,
    isUnsure: false,
    isBottomless: false,
    gathered: false,
    conclusion: 'open',
    ends: null,
    reason: null,
  };
}

export function createSplit(id: string, label: string): Split {
  const flags = { finished: false, leavesNothingOut: false, abandoned: false, followsOrder: false };
  return { id, label, parts: [], offeredOn: null, windows: [], passedOver: [], prefixes: null, doubt: null, ...flags };
}

export function conclude(slice: Slice, conclusion: Conclusion, reason: string | null = null): void {
  slice.conclusion = conclusion;
  slice.reason = reason;
}

export function findingOf({ conclusion, chosen }: Slice): SliceStatus {
  if (conclusion === 'open' || conclusion === 'doubt' || conclusion === 'gap') return conclusion;
  return conclusion === 'parts' && chosen?.parts.some((part) => findingOf(part) !== 'done') ? 'split' : 'done';
}

/** Takes back a finding that rested on a false total. Splits that stopped at that total may be made again. */
export function reopen(slice: Slice): void {
  for (const split of slice.splits.filter(({ finished }) => !finished)) split.abandoned = true;
  slice.tried = slice.splits.filter(({ finished }) => finished).map(({ id }) => id);
  slice.chosen = null;
  conclude(slice, 'open');
}

export function addListing(records: RecordSet, listing: Listing | null): RecordSet {
  if (listing) records.addAll(listing.rows);
  if (listing) records.addAll(listing.strays);
  return records;
}

/** The records that a slice has shown without being divided. */
export function ownRecordsOf(slice: Slice, records = new RecordSet()): RecordSet {
  for (const listing of [slice.listing, ...slice.views]) addListing(records, listing).addAll(listing?.lastPage ?? []);
  return records;
}

/** The rows of a slice that repeat a record on its own page. A stated total counts them. */
export function twinsOf(slice: Slice): number {
  return Math.max(slice.listing?.twins ?? 0, sumOf(mainSplitOf(slice)?.parts ?? [], twinsOf));
}

/** Every record that is known to be in a slice. */
export function recordsInSlice(slice: Slice, records = new RecordSet()): RecordSet {
  for (const split of slice.splits) recordsOfSplit(split, records);
  return ownRecordsOf(slice, records);
}

/** The records that one split of a slice has found. */
export function recordsOfSplit(split: Split, records = new RecordSet()): RecordSet {
  for (const window of split.windows) addListing(records, window);
  for (const part of split.parts) recordsInSlice(part, records);
  return records;
}

/** The split that a slice's account follows: the one that proved it, or else the first that got anywhere. */
export function mainSplitOf(slice: Slice): Split | null {
  return slice.chosen ?? slice.splits.find((split) => !split.abandoned) ?? null;
}

/** A slice and all below it along the main splits, parents first. Nothing below a slice that is done matters. */
export function* unfinishedSlices(slice: Slice): Generator<Slice> {
  if (findingOf(slice) === 'done') return;
  yield slice;
  for (const part of mainSplitOf(slice)?.parts ?? []) yield* unfinishedSlices(part);
}
