import type { Scale, Interval } from '../../core/controls.ts';
import type { Query } from '../../core/query.ts';
import { quantile, shareOf } from '../../core/statistics.ts';
import { calendarsOfDates } from '../../core/values/calendar.ts';
import { standingOf } from '../evidence/limits.ts';
import { hasSameFirstPage, type Listing } from '../evidence/listing.ts';
import { firstTextIn, searchableColumnsOf, type Seen } from '../evidence/records.ts';
import { open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';
import {
  type Axis,
  between,
  createAxis,
  fullDomainOf,
  hasBothEnds,
  positionOf,
  positionsOf,
  takesOneValue,
} from './axis.ts';
import { labelLikeness } from './fields.ts';
import type { RangeFields } from './ranges.ts';
import { countsDays, decimalsOf, isTelling, notationsOf, scalesOf, skipsValues } from './scales.ts';

/** A column is read one way if this share of its cells can be. */
const READABLE_SHARE = 0.9;
/** The most pairs of a format and a column that are tried for one range. */
const MOST_TRIES = 14;
const MOST_ROWS = 100;
/** This far into January, a date cannot be read with day and month swapped. */
const TELLING_DAYS = 20;

/** A record that is known to match the example's query, with its place on the axis that is being tried. */
export interface Witness {
  number: number;
  position: number;
}

/** The ways in which a scale could be showing in the rows' columns, the likeliest first. */
export function readingsOf(plan: Plan, range: RangeFields, scale: Scale, records: Seen[]): Axis[] {
  const axes = searchableColumnsOf(records.map((record) => record.values)).flatMap((name) => {
    const texts = records.map((record) => firstTextIn(record.values, name)).filter((text) => text !== '');
    const sampled = plan.ledger.sample.slice(0, MOST_ROWS).map((record) => firstTextIn(record.values, name));
    const fitting = notationsOf([undefined, ...calendarsOfDates(texts)])
      .map((notation): Axis => {
        const isDecimal = scale.kind === 'number' && notation.as === 'number';
        const fitted = isDecimal ? { ...scale, decimals: decimalsOf([...texts, ...sampled], notation.mark) } : scale;
        return { ...createAxis(range, fitted, plan.bounds.get(range.id)), column: { name, notation } };
      })
      .filter((axis) => texts.length > 0 && positionsOf(axis, records).length >= texts.length * READABLE_SHARE);
    const byPositions = new Map(fitting.toReversed().map((axis) => [String(positionsOf(axis, records)), axis]));
    const mostRead = Math.max(...fitting.map((axis) => positionsOf(axis, records).length));
    return [...byPositions.values()].toReversed().filter((axis) => positionsOf(axis, records).length === mostRead);
  });
  const wantsYears = [...range.from, ...range.to].some((field) => field.hint === 'year');
  const likeness = ({ column, scale: { kind } }: Axis): number => {
    const isYearOfDate = column?.notation.as === 'date' && kind !== 'date' && kind !== 'parts';
    return labelLikeness(`${range.id} ${range.label}`, column?.name ?? '') - Number(isYearOfDate && !wantsYears);
  };
  return axes.sort((left, right) => likeness(right) - likeness(left));
}

/** The pairs of a format and a column that a range may have, the likeliest first. */
export function candidateAxesOf(plan: Plan, range: RangeFields, all: Seen[]): Axis[] {
  const records = all.slice(0, MOST_ROWS);
  const rows = records.map(({ values }) => values);
  const shown = searchableColumnsOf(rows).flatMap((name) =>
    calendarsOfDates(rows.flatMap((row) => firstTextIn(row, name) || [])),
  );
  return scalesOf(range, shown).flatMap((scale) => readingsOf(plan, range, scale, records));
}

function witnessOf(axis: Axis, records: Seen[]): Witness | undefined {
  const all = records
    .flatMap((record) => {
      const position = positionOf(axis, record);
      return position === null ? [] : [{ number: record.number, position }];
    })
    .sort((left, right) => left.position - right.position);
  const telling = all.filter(({ position }) => isTelling(axis.scale, position));
  return quantile(telling.length > 0 ? telling : all, 0.5);
}

/** Whether a list's rows lie in a range. Rows without a value say nothing. */
export function keepsWithin(axis: Axis, listing: Listing, low: number, high: number): boolean {
  const positions = positionsOf(axis, listing.values.slice(0, MOST_ROWS));
  const lowest = axis.from.length > 0 ? low - axis.padding[0] : -Infinity;
  const highest = axis.to.length > 0 ? high + axis.padding[1] : Infinity;
  return shareOf(positions, (position) => position < lowest || position > highest) <= 1 - READABLE_SHARE;
}

/** Tries the other ways to read the axis's column, which its first rows may have left open. True if one fits. */
export function rereadColumn(axis: Axis, listing: Listing, range: Interval): boolean {
  const { name = '', notation: current } = axis.column ?? {};
  const readings = notationsOf([current?.as === 'date' ? current.calendar : undefined]).filter(
    (notation) => notation.as === current?.as,
  );
  const column = readings
    .map((notation) => ({ name, notation }))
    .find((each) => {
      const other = { ...axis, column: each };
      return (
        positionsOf(other, listing.values).length >= positionsOf(axis, listing.values).length &&
        keepsWithin(other, listing, ...range)
      );
    });
  axis.column = column ?? axis.column;
  return column !== undefined;
}

function showsPosition(axis: Axis, listing: Listing, witness: Witness): boolean {
  return listing.rows.includes(witness.number) || positionsOf(axis, listing.values).includes(witness.position);
}

/** Finds out which ends the site includes, by asking for just the witness's own value. */
export function* learnPadding(plan: Plan, axis: Axis, context: Query, witness: Witness): Task {
  const { position } = witness;
  for (const padding of [
    [0, 0],
    [0, 1],
  ] as Axis['padding'][]) {
    axis.padding = padding;
    const listing = yield* open(plan, { ...context, ...between(axis, position, position) });
    if (listing.kind === 'too-many' || showsPosition(axis, listing, witness)) return;
  }
  axis.padding = [1, 1];
}

/** Finds out whether each end may be left blank. */
export function* learnOpenEnds(plan: Plan, axis: Axis, context: Query, position: number): Task {
  const [first, last] = axis.domain;
  const [start, end] = fullDomainOf(axis);
  const opened: Axis = { ...axis, opens: [first === start, last === end] };
  function* works(low: number, high: number, edge: number): Task<boolean> {
    let listing = yield* open(plan, { ...context, ...between(opened, Math.max(low, first), Math.min(high, last)) });
    // The range has a known record in it, so "nothing found" may be a refusal. What lies past the scale then decides.
    if (listing.kind === 'empty') listing = yield* open(plan, { ...context, ...between(opened, edge, edge) });
    return listing.kind === 'too-many' || (listing.kind === 'results' && keepsWithin(axis, listing, low, high));
  }
  const [below, above] = [yield* works(-Infinity, position, first), yield* works(position, Infinity, last)];
  axis.opens = [opened.opens[0] && below, opened.opens[1] && above];
}

/** Whether a narrow range around a known record keeps that record's value and drops the others. */
function* constrainsColumn(plan: Plan, axis: Axis, example: Listing, witness: Witness): Task<boolean> {
  const margin = takesOneValue(axis) ? 0 : 1;
  const [low, high] = [witness.position - margin, witness.position + margin];
  const listing = yield* open(plan, { ...example.query, ...between(axis, low, high) });
  if (listing.kind !== 'results' || !keepsWithin(axis, listing, low, high)) return false;
  const isUntold = keepsWithin(axis, example, low, high) || hasSameFirstPage(listing, example);
  if (!isUntold || standingOf(plan.limits, example) === 'whole' || axis.scale.kind === 'listed') return true;
  // The example's own rows would pass the test, so see that a range elsewhere drops them.
  const [first, last] = axis.domain;
  const elsewhere = axis.from.length > 0 ? between(axis, high + 2, last) : between(axis, first, low - 2);
  const other = yield* open(plan, { ...example.query, ...elsewhere });
  return !other.rows.includes(witness.number) && !hasSameFirstPage(other, listing);
}

/** Asks for a range at the very start of the scale, which is empty if the site reads it and the same list if not. */
export function askRemote(plan: Plan, axis: Axis, context: Query): Task<Listing> {
  const [start] = fullDomainOf(axis);
  return open(plan, { ...context, ...between(axis, start, start + (countsDays(axis.scale) ? TELLING_DAYS : 0)) });
}

/** Learns a range from the column that it constrains. */
export function* learnByColumn(
  plan: Plan,
  range: RangeFields,
  example: Listing,
  settings: Query = {},
): Task<Axis | null> {
  const records = example.values.slice(0, MOST_ROWS);
  for (const axis of candidateAxesOf(plan, range, records).slice(0, MOST_TRIES)) {
    axis.settings = settings;
    const witness = witnessOf(axis, records);
    if (!witness || !(yield* constrainsColumn(plan, axis, example, witness))) continue;
    if (
      !isTelling(axis.scale, witness.position) &&
      hasBothEnds(axis) &&
      (yield* askRemote(plan, axis, example.query)).kind !== 'empty'
    )
      continue;
    if (!takesOneValue(axis)) yield* learnPadding(plan, axis, example.query, witness);
    // Between two listed prices lie others, which only the next listed price takes in.
    if (skipsValues(axis.scale)) axis.padding[1] = 1;
    if (hasBothEnds(axis)) yield* learnOpenEnds(plan, axis, example.query, witness.position);
    return axis;
  }
  return null;
}
