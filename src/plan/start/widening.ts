import { type Choice, type Field, isSameSetting, type Query, realChoicesOf } from '../../core/query.ts';
import { choiceFieldsOf, neutralChoiceOf, roleOf } from '../controls/fields.ts';
import { exactTotalOf, firstPageOf, type Listing } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/records.ts';
import { recordsInSlice } from '../evidence/slice.ts';
import { standingOf } from '../evidence/limits.ts';
import { shortfallOf } from '../proof/prove.ts';
import { open, readToEnd } from '../reading.ts';
import type { Plan, Task } from '../state.ts';
import { findsFullerMode } from './rivals.ts';

// Settings that may show more than the form does as it stands.

/**
 * Once a search seems to be held, tries the choices that may show records outside it, such as the links to other
 * years. True if one does: its field's choices are then all to be read, or it is held as the mode.
 */
export function* findsWiderChoice(plan: Plan): Task<boolean> {
  if (yield* findsFullerMode(plan)) return true;
  const { root } = plan;
  const isHeld = (root.listing && standingOf(plan.limits, root.listing) === 'whole') || shortfallOf(plan, root) === 0;
  if (!isHeld && root.listing) return false;
  const [held, total] = [recordsInSlice(root), exactTotalOf(root.listing)];
  for (const field of root.fields.filter((each) => each.mayWiden && roleOf(plan, each) === 'filter')) {
    for (const setting of field.mayWiden ?? []) {
      const view = yield* open(plan, { ...root.query, [field.name]: setting });
      if (total !== null && (exactTotalOf(view) ?? 0) > total)
        yield* readToEnd(plan, view, () => held.hasAll(view.rows));
      if (held.hasAll(view.rows)) continue;
      plan.controls.roles.set(field.name, 'partition');
      return true;
    }
  }
  return false;
}

/** The choice that reaches furthest, where a select offers amounts such as "5 km" and "25 km", and perhaps "Any". */
function furthestChoiceOf(field: Field): Choice | undefined {
  const amountOf = ({ label }: Choice): number =>
    Number(/^\D*(\d+(?:[.,]\d+)?)\D*$/.exec(label)?.[1]?.replace(',', '.'));
  const amounts = realChoicesOf(field).filter((choice) => amountOf(choice) >= 0);
  const others = (field.choices ?? []).filter((choice) => !amounts.includes(choice));
  if (amounts.length < 2 || others.length > 1 || field.multiple || field.hint === 'year') return undefined;
  if (!amounts.some(({ setting }) => isSameSetting(setting, field.initial))) return undefined;
  return neutralChoiceOf(field) ?? others[0] ?? amounts.toSorted((left, right) => amountOf(right) - amountOf(left))[0];
}

/** Whether one list has all that another starts with, as far as it has been read, and is no shorter. */
function* takesIn(plan: Plan, wide: Listing, narrow: Listing): Task<boolean> {
  const hasAll = (): boolean => new RecordSet(wide.rows).hasAll(firstPageOf(narrow));
  if (wide.kind !== 'results') return false;
  yield* readToEnd(plan, wide, () => !hasAll());
  return hasAll() || standingOf(plan.limits, wide) === 'overflow';
}

/**
 * Lifts a reach that the form presets, such as a radius, for the user's queries. It is tried on this query, and counts
 * as a reach if the furthest choice keeps the records of the preset one.
 */
export function* liftReaches(plan: Plan, query: Query): Task {
  for (const field of choiceFieldsOf(plan.fields)) {
    const furthest = furthestChoiceOf(field);
    const isSettled = [query, plan.base].some((each) => Object.hasOwn(each, field.name));
    if (!furthest || isSettled || roleOf(plan, field) === 'order' || isSameSetting(furthest.setting, field.initial))
      continue;
    const narrow = yield* open(plan, { ...plan.base, ...query });
    const lifted = { ...plan.base, [field.name]: furthest.setting };
    if (narrow.kind !== 'results' && narrow.kind !== 'empty') continue;
    const wide = yield* open(plan, { ...lifted, ...query });
    if (narrow.kind === 'empty' && wide.kind === 'empty') continue;
    plan.base = (yield* takesIn(plan, wide, narrow)) ? lifted : { ...plan.base, [field.name]: field.initial };
  }
}
