import type { Query } from '../../core/query.ts';
import { modesOf } from '../controls/fields.ts';
import { isRejected, isSameList, type Listing } from '../evidence/listing.ts';
import { firstTextIn } from '../evidence/records.ts';
import type { Slice } from '../evidence/slice.ts';
import { open, readToEnd } from '../reading.ts';
import type { Plan, Task } from '../state.ts';

// Settings that apply a box or range to another value. A sample may miss the few records that only they reach.

/** The finest parts into which a range or prefixes have cut a slice. */
function cutsOf(slice: Slice): Slice[] {
  const parts = slice.splits.find(({ abandoned }) => !abandoned)?.parts;
  return parts ? parts.flatMap(cutsOf) : slice.spans.size + slice.stems.size > 0 ? [slice] : [];
}

/** Asks for each part again with other settings, until a list has a record that lacks the value which the parts were cut by. */
function* findBlank(plan: Plan, cuts: Slice[], settings: Query): Task<Listing | undefined> {
  const { axes, prefixes } = plan.controls;
  const fullestFirst = cuts.toSorted((left, right) => (right.listing?.distinct ?? 0) - (left.listing?.distinct ?? 0));
  for (const cut of fullestFirst) {
    const listing = yield* open(plan, { ...cut.query, ...settings });
    const changesNothing = isRejected(listing) || (cut.listing !== null && isSameList(listing, cut.listing));
    if (cut === fullestFirst[0] && changesNothing) return undefined;
    yield* readToEnd(plan, listing);
    const columns = [...cut.spans.keys(), ...cut.stems.keys()].flatMap(
      (id) => axes.get(id)?.column?.name ?? prefixes.get(id)?.column ?? [],
    );
    if (listing.values.some(({ values }) => columns.some((column) => firstTextIn(values, column) === '')))
      return listing;
  }
  return undefined;
}

/** Whether another mode reaches records that the one in use cannot. The search is then to be made anew with it. */
export function* findsFullerMode(plan: Plan): Task<boolean> {
  const cuts = cutsOf(plan.root);
  const isByRange = cuts.some(({ spans }) => spans.size > 0);
  for (const settings of [...plan.rivalModes, ...(isByRange ? modesOf(plan) : [])]) {
    const { held } = plan.ledger;
    const listing = yield* findBlank(plan, cuts, settings);
    // Records that were held already have had their say in the choice of mode.
    if (!listing || plan.ledger.held === held) continue;
    plan.controls.axes.clear();
    plan.controls.prefixes.clear();
    if (!plan.rivalModes.includes(settings)) return true;
    plan.rivalModes = plan.rivalModes.filter((each) => each !== settings);
    plan.base = { ...plan.base, ...settings };
    plan.example = listing;
    return true;
  }
  return false;
}
