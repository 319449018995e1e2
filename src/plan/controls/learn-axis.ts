import type { Query } from '../../core/query.ts';
import { clamp } from '../../core/statistics.ts';
import { hasSameFirstPage } from '../evidence/listing.ts';
import { open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';
import { askRemote, learnByColumn, learnOpenEnds, learnPadding, type Witness } from './axis-by-column.ts';
import { type Axis, between, createAxis, hasBothEnds, positionsOf } from './axis.ts';
import { modesOf } from './fields.ts';
import type { RangeFields } from './ranges.ts';
import { isWrittenAs, notationsOf, positionOfText, scalesOf, settingAt, skipsValues } from './scales.ts';

/** Where a range of numbers is cut when nothing shows its values. */
const BLIND_NUMBER = 100;

/** Whether the site reads a scale: a range at the far end of it must come back empty, where a wide one does not. */
export function* readsScale(plan: Plan, axis: Axis, context: Query): Task<boolean> {
  const [first, last] = axis.domain;
  const remote = yield* askRemote(plan, axis, context);
  if (remote.kind === 'invalid' || remote.kind === 'error') return false;
  const wide = yield* open(plan, { ...context, ...between(axis, first, last) });
  const differs = remote.kind !== wide.kind || String(remote.rows) !== String(wide.rows.slice(0, remote.rows.length));
  const isListed = axis.scale.kind === 'listed' || axis.scale.kind === 'parts';
  return (wide.kind === 'results' || wide.kind === 'too-many') && (isListed ? differs : remote.kind === 'empty');
}

/** Finds where one record lies on an axis that no column shows, by halving the range that it is in. */
function* locate(plan: Plan, axis: Axis, context: Query): Task<Witness | null> {
  let [low, high] = axis.domain;
  const [number] = (yield* open(plan, { ...context, ...between(axis, low, high) })).rows;
  if (number === undefined) return null;
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    const listing = yield* open(plan, { ...context, ...between(axis, axis.domain[0], middle) });
    if (listing.rows.includes(number)) high = middle;
    else low = middle + 1;
  }
  // If the site leaves out the last day of a range, the record lies on the day before.
  const isIncluded = (yield* open(plan, { ...context, ...between(axis, low, low) })).rows.includes(number);
  return { number, position: isIncluded ? low : low - 1 };
}

/** Whether a range at the very start of the scale leaves a list as it was. */
function* isIgnored(plan: Plan, axis: Axis, context: Query): Task<boolean> {
  return hasSameFirstPage(yield* askRemote(plan, axis, context), yield* open(plan, context));
}

/** The position at which a query's range starts. */
function writtenPositionOf({ scale, from: [field] }: Axis, query: Query): number | null {
  const text = String(query[field?.name ?? ''] ?? '');
  const positions = notationsOf([scale.calendar]).flatMap((notation) => positionOfText(scale, notation, text) ?? []);
  return positions.find((position) => field && settingAt(scale, field, position) === text) ?? null;
}

/** Learns a range that no column shows. */
function* learnBlind(plan: Plan, range: RangeFields, context: Query): Task<Axis | null> {
  for (const scale of scalesOf(range)) {
    const axis = createAxis(range, scale, plan.bounds.get(range.id));
    // Where no wide range is answered, the range that gave the example shows the format.
    const isProven = range.from.every((field) => isWrittenAs(scale, String(context[field.name] ?? '')));
    if (isProven ? yield* isIgnored(plan, axis, context) : !(yield* readsScale(plan, axis, context))) continue;
    const witness = scale.kind === 'number' ? null : yield* locate(plan, axis, context);
    axis.landmark = witness?.position ?? (isProven ? writtenPositionOf(axis, context) : null);
    if (witness) yield* learnPadding(plan, axis, context, witness);
    else axis.padding = [1, 1];
    if (skipsValues(scale)) axis.padding[1] = 1;
    yield* learnOpenEnds(plan, axis, context, axis.landmark ?? clamp(BLIND_NUMBER, ...axis.domain));
    return axis;
  }
  return null;
}

function blanksOf({ ledger }: Plan, axis: Axis): number {
  return ledger.sample.length - positionsOf(axis, ledger.sample).length;
}

/** What a range does, found out once by asking the site. Null if the site ignores it, or no format fits. */
export function* axisOf(plan: Plan, range: RangeFields, operators?: Query): Task<Axis | null> {
  const known = plan.controls.axes.get(range.id);
  const { example } = plan;
  if (known !== undefined || !example) return known ?? null;
  let axis: Axis | null = null;
  for (const mode of operators ? [operators] : [{}, ...modesOf(plan)]) {
    // Another field may say which date the range applies to, and the best is the one that fewest records lack.
    if (axis && blanksOf(plan, axis) === 0) break;
    const other = yield* learnByColumn(plan, range, example, mode);
    if (!axis || (other && blanksOf(plan, other) < blanksOf(plan, axis))) axis = other;
  }
  if (!axis && !operators && hasBothEnds(range)) axis = yield* learnBlind(plan, range, example.query);
  plan.controls.axes.set(range.id, axis);
  return axis;
}
