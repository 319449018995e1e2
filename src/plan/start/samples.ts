import { interleaved } from '../../core/collections.ts';
import type { Query } from '../../core/query.ts';
import { shuffled } from '../../core/random.ts';
import { clamp, quantile } from '../../core/statistics.ts';
import { isCommonCap } from '../../coverage/lists.ts';
import { type Axis, between, knownPositionsOf } from '../controls/axis.ts';
import { fieldsWithRole, otherSettingsOf, wordBoxesOf } from '../controls/fields.ts';
import { sizeOf } from '../evidence/limits.ts';
import { exactTotalOf, type Listing } from '../evidence/listing.ts';
import { drawWord } from '../proof/spot-checks.ts';
import { open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';

/** The requests for each direction of a range. */
const ALLOWANCE = 12;
/** Each stretch is this much longer than the last, and more so after one that was empty. */
const GROWTH = { usual: 2, afterEmpty: 5 };
/** A list of unknown length is guessed to be this many times the longest one seen. */
const UNKNOWN_LENGTH = 2;

/** The size of a list where its first page shows it. A round total may be a cap, and so shows nothing. */
export function plainSizeOf(plan: Plan, listing: Listing): number | null {
  const { pageCount } = listing;
  const isCounted = !listing.total && listing.next && pageCount !== null;
  if (isCounted && pageCount < (plan.root.listing?.pageCount ?? 0)) return (pageCount - 0.5) * plan.limits.pageSize;
  const size = sizeOf(plan.limits, listing);
  const isBelowAnother = size !== null && size < (exactTotalOf(plan.root.listing) ?? 0);
  const mayBeCapped =
    size !== null &&
    listing.next !== null &&
    listing.total?.precision === 'exact' &&
    isCommonCap(size) &&
    !isBelowAnother;
  return mayBeCapped ? null : size;
}

/** The size of a list, or a guess where its first page does not show it. */
export function roughSizeOf(plan: Plan, listing: Listing): number {
  return plainSizeOf(plan, listing) ?? UNKNOWN_LENGTH * Math.max(listing.total?.count ?? 0, plan.limits.longest);
}

/** Adds up the records in one direction, from a narrow window in the middle of each of ever longer stretches. */
function* sizeAlong(
  plan: Plan,
  axis: Axis,
  context: Query,
  start: { position: number; width: number },
  direction: 1 | -1,
): Task<number> {
  const limit = plan.pages + ALLOWANCE;
  const end = axis.domain[direction > 0 ? 1 : 0];
  const ask = (near: number, far: number): Task<Listing> =>
    open(plan, { ...context, ...between(axis, Math.min(near, far), Math.max(near, far)) });
  let { position, width } = start;
  let size = 0;
  for (let stretch = width, triesRest = true; plan.pages < limit && (end - position) * direction >= 0; ) {
    const rest = triesRest ? plainSizeOf(plan, yield* ask(position, end)) : null;
    if (rest !== null && (rest > 0 || plan.limits.refusesMutely === 'no')) return size + rest;

    const length = Math.min(stretch, Math.abs(end - position) + 1);
    const span = Math.min(width, length);
    const near = position + direction * Math.floor((length - span) / 2);
    const window = yield* ask(near, near + direction * (span - 1));
    const count = roughSizeOf(plan, window);
    const isPlain = plainSizeOf(plan, window) !== null;
    // A total counts a window of any width. Without one, only a single page can be counted.
    const wanted = window.total ? Math.max(20, plan.limits.longest) : Math.max(10, plan.limits.pageSize) / 2;
    width = Math.max(1, Math.round(span * (isPlain ? clamp(wanted / Math.max(count, 0.5), 0.5, 6) : 0.2)));
    triesRest = count === 0 && !triesRest;
    if (!isPlain && span > 1) continue;
    size += (count * length) / (span + axis.padding[0]);
    position += direction * length;
    stretch *= count === 0 ? GROWTH.afterEmpty : GROWTH.usual;
  }
  return size;
}

/** Estimates the number of a query's records from their density along a range. */
export function* sizeByDensity(plan: Plan, axis: Axis, context: Query): Task<number> {
  const seen = knownPositionsOf(axis, plan.ledger.sample);
  const position = quantile(seen, 0.5) ?? 0;
  const spread = (quantile(seen, 0.8) ?? 0) - (quantile(seen, 0.2) ?? 0);
  const width = Math.max(4, Math.round(spread / 10));
  const above = yield* sizeAlong(plan, axis, context, { position, width }, 1);
  return above + (yield* sizeAlong(plan, axis, context, { position: position - 1, width }, -1));
}

/** After a quiet sample, the chance that one more setting brings new data is under this, with this confidence. */
const CHANCE = 0.05;
const CONFIDENCE = 0.95;

/** The settings that must bring nothing new: if each had that chance, all would miss in only 1 case of 20. It is 59. */
export const QUIET_SAMPLES = Math.ceil(Math.log(1 - CONFIDENCE) / Math.log(1 - CHANCE));

/** Random settings that use each choice once before any twice. A combination shows nothing that its choices do not. */
function settingsOf(plan: Plan): Query[] {
  const selects = fieldsWithRole(plan, plan.fields, 'filter');
  const choices = selects.map((field) =>
    shuffled(plan.random, otherSettingsOf(field, plan.base)).map((setting): Query => ({ [field.name]: setting })),
  );
  const [box] = wordBoxesOf(plan.fields);
  const words = new Set(Array.from({ length: box ? QUIET_SAMPLES : 0 }, () => drawWord(plan)));
  const texts = [...words].flatMap((word): Query[] => (box && word ? [{ [box.name]: word }] : []));
  return interleaved([...choices, texts]);
}

/** Asks for random settings, one page each, until enough of them have brought nothing new or one has brought something. */
export function* sampleUntilQuiet(plan: Plan): Task {
  const held = plan.ledger.held;
  let quiet = 0;
  for (const settings of settingsOf(plan).slice(0, 2 * QUIET_SAMPLES)) {
    const listing = yield* open(plan, { ...plan.base, ...settings });
    if (plan.ledger.held > held) {
      plan.root.views.push(listing);
      return;
    }
    // Errors and empty answers say nothing of how much is left.
    if (listing.kind === 'results' && ++quiet >= QUIET_SAMPLES) return;
  }
}
