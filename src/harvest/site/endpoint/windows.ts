import type { Field, Query } from '../../../core/query.ts';
import type { JsonList } from '../../../extract/json/list.ts';
import type { Binding } from '../../../recipe/site.ts';
import { findTotals, readTotal } from '../../../results/data.ts';
import { combineChanges } from '../../../sources/endpoint/combine.ts';
import { type Changes, slotsOf, withChanges } from '../../../sources/endpoint/slots.ts';
import type { TryRequest } from './calibrate.ts';
import type { Batch } from './exchanges.ts';

/** What a page's request holds that keeps records out, such as dates or a map's view, and how it is lifted. */
export interface Windows {
  /** One whose `initial` is blank has been lifted. */
  fields: Field[];
  bindings: Binding[];
  /** What the page's own request has them set to. */
  presets: Query;
  /** Changes that lift a window which no field stands for. */
  fixed: Changes;
  /** The labels of those that could be neither lifted nor made a field. */
  inForce: string[];
  /** The fields of the page that these take the place of. */
  replaced: Field[];
  /** All that lifts them, and what the endpoint then answers. */
  lift: Changes;
  widest: Batch;
}

/** The answer to the page's request with some changes, and the number of records that it shows or states. */
export interface Experiment {
  changes: Changes;
  batch: Batch;
  size: number;
}

/** Tries changes on top of what has been lifted so far. Null where the endpoint refuses them. */
export type Vary = (...sets: Changes[]) => Promise<Experiment | null>;

export function noWindows(first: Batch): Windows {
  const [fixed, lift]: [Changes, Changes] = [new Map(), new Map()];
  return { fields: [], bindings: [], presets: {}, fixed, inForce: [], replaced: [], lift, widest: first };
}

export function batchSizeOf(batch: Batch, place: JsonList): number {
  return readTotal(batch, findTotals(batch, place, undefined))?.count ?? batch.rows.length;
}

export function varying(windows: Windows, first: Batch, place: JsonList, attempt: TryRequest): Vary {
  return async (...sets) => {
    const changes = combineChanges(slotsOf(first.request), [windows.lift, ...sets]);
    const batch = changes && (await attempt(withChanges(first.request, changes)));
    if (!changes || !batch || batch.response.status >= 300) return null;
    return { changes, batch: { ...batch, request: first.request }, size: batchSizeOf(batch, place) };
  };
}

/** Takes an experiment as the widest search so far. */
export function widen(windows: Windows, { changes, batch }: Experiment): void {
  [windows.lift, windows.widest] = [changes, batch];
}
