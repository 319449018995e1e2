import { type Field, isSameSetting, type Query } from '../../core/query.ts';
import { settingOfArea, WORLD } from '../../coverage/areas.ts';
import { keepsWithin, readingsOf } from '../controls/axis-by-column.ts';
import { between, createAxis, hasBothEnds } from '../controls/axis.ts';
import { choiceFieldsOf, isTickBox, neutralChoiceOf, roleOf, textBoxesOf } from '../controls/fields.ts';
import { axisOf, readsScale } from '../controls/learn-axis.ts';
import { type RangeFields, rangesOf } from '../controls/ranges.ts';
import { scalesOf } from '../controls/scales.ts';
import { suspectMuteRefusals } from '../evidence/limits.ts';
import { isRejected, type Listing } from '../evidence/listing.ts';
import { open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';

/** A constraint that the form starts with, and the settings that would lift it. */
interface Preset {
  id: string;
  lifted: Query;
  isSelect: boolean;
}

function presetOfRange(range: RangeFields): Preset[] {
  const fields = [...range.from, ...range.to];
  const [scale] = scalesOf(range);
  if (!scale) return [];
  const axis = createAxis(range, scale);
  const lifted = between({ ...axis, opens: [true, true] }, ...axis.domain);
  const isPreset = fields.some((field) => !isSameSetting(field.initial, lifted[field.name] ?? ''));
  return isPreset ? [{ id: range.id, lifted, isSelect: false }] : [];
}

function presetsOf(plan: Plan): Preset[] {
  const selects = choiceFieldsOf(plan.fields).flatMap((field): Preset[] => {
    const neutral = roleOf(plan, field) === 'filter' && !isTickBox(field) ? neutralChoiceOf(field) : undefined;
    const isPreset = neutral && !isSameSetting(neutral.setting, field.initial);
    return isPreset ? [{ id: field.name, lifted: { [field.name]: neutral.setting }, isSelect: true }] : [];
  });
  const boxes = textBoxesOf(plan.fields)
    // A preset such as `name=*` leaves nothing out, and a blank in its place may be no search at all.
    .filter((field: Field) => field.initial !== '' && !/(?:^|[=:])[*%]\)?$/.test(String(field.initial)))
    .map((field) => ({ id: field.name, lifted: { [field.name]: '' }, isSelect: false }));
  const maps = plan.fields
    .filter((field) => field.boundingBox && field.initial !== '')
    .map((field) => ({ id: field.name, lifted: { [field.name]: settingOfArea(field, WORLD) }, isSelect: false }));
  const ranges = rangesOf(plan.fields).filter((range) => !plan.bounds.has(range.id));
  return [...selects, ...boxes, ...maps, ...ranges.flatMap(presetOfRange)];
}

/** Keeps a list as the one to try controls against, if it has more rows than the last. */
export function offerExample(plan: Plan, listing: Listing): void {
  if (listing.values.length >= Math.max(1, plan.example?.values.length ?? 0)) plan.example = listing;
}

/** Whether the site took the user's bounds in this format. */
function* takesBounds(
  plan: Plan,
  range: RangeFields,
  listing: Listing,
  axis: ReturnType<typeof createAxis>,
): Task<boolean> {
  if (isRejected(listing)) return false;
  const readings = readingsOf(plan, range, axis.scale, listing.values);
  if (readings.some((reading) => keepsWithin(reading, listing, ...reading.domain))) return true;
  return hasBothEnds(range) ? yield* readsScale(plan, axis, plan.base) : readings.length === 0;
}

function* applyBound(plan: Plan, range: RangeFields): Task {
  const bound = plan.bounds.get(range.id);
  const axes = scalesOf(range).map((scale) => createAxis(range, scale, bound));
  const known = plan.controls.axes.get(range.id);
  let unverified: Query | undefined;
  for (const axis of known ? [known] : axes) {
    // One box for a date cannot hold a range, but its first day shows the format.
    const last = range.from[0] === range.to[0] ? axis.domain[0] : axis.domain[1];
    const opens: [boolean, boolean] = [bound?.min === null, bound?.max === null];
    const listing = yield* open(plan, { ...plan.base, ...between({ ...axis, opens }, axis.domain[0], last) });
    if (!isRejected(listing)) unverified ??= listing.query;
    if (!(yield* takesBounds(plan, range, listing, axis))) continue;
    offerExample(plan, listing);
    const learned = yield* axisOf(plan, range);
    if (range.from[0] === range.to[0]) plan.needed.push(range.id);
    else plan.base = learned ? { ...plan.base, ...between(learned, ...learned.domain) } : listing.query;
    return;
  }
  // The site may want another field set too, or narrower ranges. The search for a first list goes on within the bounds.
  const [first] = axes;
  plan.base = unverified ?? { ...plan.base, ...(first && between(first, ...first.domain)) };
}

/** Puts the user's bounds into the widest query, in a format that the site takes. */
export function* applyBounds(plan: Plan): Task {
  for (const range of rangesOf(plan.fields).filter(({ id }) => plan.bounds.has(id))) yield* applyBound(plan, range);
}

/**
 * Finds the widest query. A form may start with constraints in it, such as a status of "Open" or last month's dates,
 * and then its total is not the database's. Each is lifted where the site allows, and marked as needed where not.
 */
export function* widenForm(plan: Plan): Task<Listing> {
  let widest = yield* open(plan, plan.base);
  offerExample(plan, widest);
  let blanks: Query = {};
  for (const { id, lifted, isSelect } of presetsOf(plan)) {
    const listing = yield* open(plan, { ...plan.base, ...lifted });
    const isWorse =
      widest.kind === 'results'
        ? listing.kind !== 'results' && listing.kind !== 'too-many'
        : isRejected(listing) && !isRejected(widest);
    if (isWorse) {
      suspectMuteRefusals(plan.limits, listing);
      if (isSelect && isRejected(listing)) plan.controls.roles.set(id, 'partition');
      else {
        plan.needed.push(id);
        blanks = { ...blanks, ...lifted };
      }
      continue;
    }
    plan.base = listing.query;
    widest = listing;
    offerExample(plan, listing);
  }
  plan.base = { ...plan.base, ...blanks };
  return widest;
}
