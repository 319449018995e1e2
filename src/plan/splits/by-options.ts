import { type Field, isSameSetting, type Query, realChoicesOf, type Setting, settingOf } from '../../core/query.ts';
import { areMuchAlike } from '../../coverage/lists.ts';
import { isTickBox, modesOf, otherSettingsOf, tickExtremesOf } from '../controls/fields.ts';
import { standingOf } from '../evidence/limits.ts';
import { exactTotalOf, firstPageOf, isRejected, type Listing } from '../evidence/listing.ts';
import { recordsInSlice, type Slice } from '../evidence/slice.ts';
import { endsAlike, open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';
import { MOST_REJECTIONS, type Splitter, type SplitVisitor } from './splitter.ts';

/** Two settings that give the same records say something about their field only if the records are this many. */
const TELLING_RECORDS = 20;

function openerOf(field: Field): { opener?: Field } {
  return field.leadsOn ? { opener: field } : {};
}

/** Whether two choices each give the very list that leaving the field alone gives. */
function* isIgnored(plan: Plan, field: Field, wider: Listing, mode: Query): Task<boolean> {
  const settings = otherSettingsOf(field, wider.query).slice(0, 2);
  for (const setting of settings) {
    const listing = yield* open(plan, { ...wider.query, ...mode, [field.name]: setting });
    const isSame =
      areMuchAlike(firstPageOf(listing), firstPageOf(wider)) && exactTotalOf(listing) === exactTotalOf(wider);
    if (!isSame) return false;
  }
  return settings.length > 1;
}

/** The further settings with which the site reads a field, or null if it never does. */
function* modeFor(plan: Plan, field: Field, slice: Slice): Task<Query | null> {
  const wider = slice.listing?.kind === 'results' ? slice.listing : plan.example;
  if (!wider || settingOf(wider.query, field).length > 0 || plan.controls.roles.has(field.name) || field.leadsOn)
    return {};
  for (const mode of [{}, ...modesOf(plan)]) if (!(yield* isIgnored(plan, field, wider, mode))) return mode;
  plan.controls.roles.set(field.name, 'inert');
  return null;
}

/** Whether a long list starts with nothing but records that other choices of the same field have shown. */
function repeatsEarlierParts(plan: Plan, visitor: SplitVisitor, listing: Listing): boolean {
  const isLong = listing.next !== null || standingOf(plan.limits, listing) === 'overflow';
  return isLong && listing.rows.length > 0 && visitor.found.hasAll(firstPageOf(listing));
}

function* splitByFilter(plan: Plan, field: Field, visitor: SplitVisitor): Task<boolean> {
  const { slice, split } = visitor;
  const settings = otherSettingsOf(field, slice.query);
  const mode = yield* modeFor(plan, field, slice);
  if (!mode) return false;
  const peek = (setting: Setting): Task<Listing> => open(plan, { ...slice.query, ...mode, [field.name]: setting });

  for (const setting of settings) {
    if (visitor.hasEnough()) break;
    const isSecond = slice.listing !== null && split.parts.length === 1;
    if (isSecond && repeatsEarlierParts(plan, visitor, yield* peek(setting))) {
      // The first choice has shown a page of the second, so the choices only order the records, or overlap too much.
      if (split.parts[0]?.listing && standingOf(plan.limits, split.parts[0].listing) === 'overflow') return false;
    }
    yield* visitor.take({ settings: { ...mode, [field.name]: setting }, ...openerOf(field) });
    const allRejected = split.parts.every((part) => isRejected(part.listing) && part.splits.length === 0);
    if (allRejected && split.parts.length >= Math.min(MOST_REJECTIONS, settings.length)) return false;
  }
  return true;
}

/** Divides a slice by the choices of a field that could also be left alone. */
export function filterSplitter(plan: Plan, field: Field): Splitter {
  return { id: field.name, label: field.label, walk: (visitor) => splitByFilter(plan, field, visitor) };
}

/** The form's own setting first, then the one farthest from it: where choices are nested, those two differ most. */
function partitionSettingsOf(field: Field, slice: Slice): Setting[] {
  const all = isTickBox(field) ? tickExtremesOf(field) : realChoicesOf(field).map((choice) => choice.setting);
  const current = settingOf(slice.query, field);
  const others = all.filter((setting) => !isSameSetting(setting, current));
  const isOffered = isTickBox(field) || field.mayWiden !== undefined || others.length < all.length;
  const isFirst = isSameSetting(all[0] ?? '', current);
  return [...(isOffered ? [current] : []), ...(isFirst ? others.toReversed() : others)];
}

/** The list of a choice, if it is just that of the first choice again. */
function* repeatOf(
  plan: Plan,
  field: Field,
  visitor: SplitVisitor,
  settings: Query,
  isInert: boolean,
): Task<Listing | null> {
  // Where the site has shown that a field's choices differ, one that only starts like another must be read.
  if (!isInert && plan.controls.roles.get(field.name) === 'partition') return null;
  const [first] = visitor.split.parts;
  const total = exactTotalOf(first?.listing ?? null);
  const whole = first?.splits.length === 0 && total === null && !field.leadsOn ? first.listing : null;
  if (!first || field.hint === 'year' || (!isInert && total === null && !whole)) return null;
  const listing = yield* open(plan, { ...visitor.slice.query, ...settings });
  const startsAlike =
    (isInert || total !== null) && repeatsEarlierParts(plan, visitor, listing) && exactTotalOf(listing) === total;
  return startsAlike || (whole && (yield* endsAlike(plan, listing, whole))) ? listing : null;
}

function isWhole({ limits }: Plan, part?: Slice): boolean {
  return part?.listing ? standingOf(limits, part.listing) === 'whole' : false;
}

function* splitByPartition(plan: Plan, field: Field, visitor: SplitVisitor): Task<boolean> {
  const { slice, split } = visitor;
  // Choices that are known to differ may still show one list, where a cap cuts both at the same place.
  const isKnownToDiffer = plan.controls.roles.get(field.name) === 'partition' && !isTickBox(field);
  let isInert = false;
  for (const setting of partitionSettingsOf(field, slice)) {
    if (visitor.hasEnough()) break;
    const settings = { [field.name]: setting };
    const repeat = yield* repeatOf(plan, field, visitor, settings, isInert);
    if (repeat) {
      split.passedOver.push(repeat);
      continue;
    }
    const before = visitor.found.size;
    const part = yield* visitor.take({ settings, ...openerOf(field) });
    if (
      field.hint !== 'year' &&
      !isKnownToDiffer &&
      split.parts.length === 2 &&
      before >= TELLING_RECORDS &&
      visitor.found.size === before
    ) {
      isInert = recordsInSlice(part).size === before;
      if (isInert) plan.controls.roles.set(field.name, 'order');
    } else if (isInert && visitor.found.size > before && isWhole(plan, split.parts[0])) {
      // The first two were one list under two names, as a page and its open tab are.
      isInert = false;
      plan.controls.roles.set(field.name, 'partition');
    }
  }
  split.leavesNothingOut = true;
  return true;
}

/** Divides a slice by a field that always constrains: the form cannot ask for anything outside its choices. */
export function partitionSplitter(plan: Plan, field: Field): Splitter {
  return { id: field.name, label: field.label, walk: (visitor) => splitByPartition(plan, field, visitor) };
}
