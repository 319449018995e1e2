import type { Field, Setting } from '../../core/query.ts';
import { isSameSetting, isTickBox, otherSettingsOf, settingOf, tickExtremesOf } from '../controls/fields.ts';
import { realChoicesOf } from '../controls/ranges.ts';
import { standingOf } from '../evidence/limits.ts';
import { exactTotalOf, firstPageOf, type Listing } from '../evidence/listing.ts';
import { RecordSet } from '../evidence/record-set.ts';
import { recordsOf, type Slice } from '../evidence/slice.ts';
import { endsAlike, open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';
import { type Carver, isRejected, MOST_REJECTIONS, type Splitter } from './carver.ts';

/** Two settings that give the same records say something about their field only if the records are this many. */
const TELLING_RECORDS = 20;
const SAME_PAGE_SHARE = 0.8;

function openerOf(field: Field): { opener?: Field } {
  return field.leadsOn ? { opener: field } : {};
}

/** Whether two choices each give the very list that leaving the field alone gives. */
function* isIgnored(plan: Plan, field: Field, slice: Slice): Task<boolean> {
  const wider = slice.listing?.kind === 'results' ? slice.listing : plan.example;
  if (!wider || settingOf(wider.query, field).length > 0 || plan.lessons.roles.has(field.name)) return false;
  const settings = otherSettingsOf(field, wider.query).slice(0, 2);
  for (const setting of settings) {
    const listing = yield* open(plan, { ...wider.query, [field.name]: setting });
    const shared = new RecordSet(firstPageOf(wider)).countOf(firstPageOf(listing));
    // Ties may fall otherwise each time, so the first pages need not be quite alike.
    const isSame =
      shared >= firstPageOf(wider).length * SAME_PAGE_SHARE && exactTotalOf(listing) === exactTotalOf(wider);
    if (!isSame) return false;
  }
  if (settings.length > 1 && !field.leadsOn) plan.lessons.roles.set(field.name, 'inert');
  return settings.length > 1 && !field.leadsOn;
}

/** Whether a long list starts with nothing but records that other choices of the same field have shown. */
function repeatsEarlierParts(plan: Plan, carver: Carver, listing: Listing): boolean {
  const isLong = listing.next !== null || standingOf(plan.limits, listing) === 'overflow';
  return isLong && listing.rows.length > 0 && carver.found.hasAll(firstPageOf(listing));
}

function* carveByFilter(plan: Plan, field: Field, carver: Carver): Task<boolean> {
  const { slice, split } = carver;
  const settings = otherSettingsOf(field, slice.query);
  const peek = (setting: Setting): Task<Listing> => open(plan, { ...slice.query, [field.name]: setting });
  if (yield* isIgnored(plan, field, slice)) return false;

  for (const setting of settings) {
    if (carver.hasEnough()) break;
    const isSecond = slice.listing !== null && split.parts.length === 1;
    if (isSecond && repeatsEarlierParts(plan, carver, yield* peek(setting))) {
      // The first choice has shown a page of the second, so the choices only order the records, or overlap too much.
      if (split.parts[0]?.listing && standingOf(plan.limits, split.parts[0].listing) === 'overflow') return false;
    }
    yield* carver.take({ settings: { [field.name]: setting }, ...openerOf(field) });
    const allRejected = split.parts.every((part) => isRejected(part.listing) && part.splits.length === 0);
    if (allRejected && split.parts.length >= Math.min(MOST_REJECTIONS, settings.length)) return false;
  }
  return true;
}

/** Divides a slice by the choices of a field that could also be left alone. */
export function filterSplitter(plan: Plan, field: Field): Splitter {
  return { id: field.name, label: field.label, carve: (carver) => carveByFilter(plan, field, carver) };
}

/** The form's own setting first, then the one farthest from it: where choices are nested, those two differ most. */
export function partitionSettingsOf(field: Field, slice: Slice): Setting[] {
  const all = isTickBox(field) ? tickExtremesOf(field) : realChoicesOf(field).map((choice) => choice.setting);
  const current = settingOf(slice.query, field);
  const others = all.filter((setting) => !isSameSetting(setting, current));
  const isOffered = isTickBox(field) || others.length < all.length;
  const isFirst = isSameSetting(all[0] ?? '', current);
  return [...(isOffered ? [current] : []), ...(isFirst ? others.toReversed() : others)];
}

function* carveByPartition(plan: Plan, field: Field, carver: Carver): Task<boolean> {
  const { slice, split } = carver;
  let isInert = false;
  for (const setting of partitionSettingsOf(field, slice)) {
    if (carver.hasEnough()) break;
    const settings = { [field.name]: setting };
    const [first] = split.parts;
    const firstTotal = exactTotalOf(first?.listing ?? null);
    if (first && (isInert || firstTotal !== null)) {
      const listing = yield* open(plan, { ...slice.query, ...settings });
      const isRepeat = repeatsEarlierParts(plan, carver, listing) && exactTotalOf(listing) === firstTotal;
      if (isRepeat) continue;
    }
    if (first?.listing && first.splits.length === 0 && firstTotal === null && !field.leadsOn) {
      const listing = yield* open(plan, { ...slice.query, ...settings });
      if (yield* endsAlike(plan, listing, first.listing)) continue;
    }
    const before = carver.found.size;
    const part = yield* carver.take({ settings, ...openerOf(field) });
    if (split.parts.length === 2 && before >= TELLING_RECORDS && carver.found.size === before) {
      isInert = recordsOf(part).size === before;
      if (isInert) plan.lessons.roles.set(field.name, 'order');
    }
  }
  split.leavesNothingOut = true;
  return true;
}

/** Divides a slice by a field that always constrains: the form cannot ask for anything outside its choices. */
export function partitionSplitter(plan: Plan, field: Field): Splitter {
  return { id: field.name, label: field.label, carve: (carver) => carveByPartition(plan, field, carver) };
}
