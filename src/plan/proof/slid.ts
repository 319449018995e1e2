import { isCommonCap } from '../../coverage/lists.ts';
import type { Listing } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/records.ts';
import { addListing, type Slice } from '../evidence/slice.ts';
import { lookAgain } from '../moves.ts';
import type { Plan, Task } from '../state.ts';
import { keywordBoxesOf } from './spot-checks.ts';

/** More records than this outside a list are the mark of a cap, and not of a deletion. */
const MOST_SLID = 3;

/**
 * Reads a list again that seemed whole until a few other records turned up. One deletion does that as a cap would, and
 * costs far less to mend. True if the list now holds all `held` records of its slice, and so is believed again.
 */
export function* recoverSlid(plan: Plan, slice: Slice, held: number): Task<boolean> {
  const { listing, views } = slice;
  const { limits } = plan;
  if (!listing?.refuted || listing.isReadTwice || listing.pages.length < 2 || listing.total?.precision === 'exact')
    return false;
  const seen = addListing(new RecordSet(), listing);
  // What a cap hides comes last in any list.
  const isInTheMiddle = ({ rows }: Listing): boolean =>
    rows.some((row, place) => !seen.has(row) && seen.has(rows[place + 1] ?? -1));
  const isFew = held > listing.distinct && held - listing.distinct <= MOST_SLID;
  // A round length is most likely a cap, but a second reading costs little beside a search by keywords.
  const isWorthIt = !isCommonCap(listing.rows.length) || views.some(isInTheMiddle) || keywordBoxesOf(slice).length > 0;
  if (!isFew || !isWorthIt) return false;
  listing.isReadTwice = true;
  for (let index = 0; index < listing.pages.length - 1; index++) yield* lookAgain(plan, listing, index, seen);
  if (listing.distinct < held || !views.every(({ rows }) => seen.hasAll(rows))) return false;
  listing.refuted = false;
  if (limits.capIsInferred && limits.cap === listing.rows.length) [limits.cap, limits.capIsInferred] = [null, false];
  return true;
}
