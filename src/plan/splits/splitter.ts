import type { Interval } from '../../core/controls.ts';
import type { Field, Query } from '../../core/query.ts';
import type { Listing } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/records.ts';
import type { Slice, Split } from '../evidence/slice.ts';
import type { Task } from '../state.ts';

/** A site that rejects this many parts of a split before it answers one rejects the control. */
export const MOST_REJECTIONS = 3;

/** One part of a slice. */
export interface SlicePart {
  /** What it adds to the slice's query. */
  settings: Query;
  /** The prefix that it stands for. The same control may then divide it again. */
  stem?: string;
  /** The range that it stands for. The same control may divide it again, unless it is a single value. */
  span?: Interval;
  /** The records that the site counts for its choice. */
  count?: number;
  /** The field whose choice may open other fields. */
  opener?: Field;
  /** If it comes back empty, that has been checked already. */
  isSurelyEmpty?: boolean;
}

/**
 * What a splitter hands its parts to. The splitter decides where to cut; the visitor decides what becomes of each part,
 * so that one splitter serves both to harvest a slice and to test it for a cap.
 */
export interface SplitVisitor {
  readonly slice: Slice;
  readonly split: Split;
  /** The records that the parts have shown so far. */
  readonly found: RecordSet;
  /** The list of a would-be part, read far enough to tell whether it fits. */
  look(settings: Query): Task<Listing>;
  take(part: SlicePart): Task<Slice>;
  /** Whether the remaining parts can be left out. */
  hasEnough(): boolean;
}

/** A control that can divide a slice. */
export interface Splitter {
  id: string;
  label: string;
  /** Gives the visitor every part. False if the site turns out to ignore or reject the control. */
  walk(visitor: SplitVisitor): Task<boolean>;
}
