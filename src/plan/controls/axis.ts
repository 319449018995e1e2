import type { RangeControl, Scale, Interval } from '../../core/controls.ts';
import type { Field, Query } from '../../core/query.ts';
import { clamp } from '../../core/statistics.ts';
import { firstTextIn, type Seen } from '../evidence/records.ts';
import { type Bound, positionsOfBound } from './bounds.ts';
import type { RangeFields } from './ranges.ts';
import { domainOf, positionOfText, settingAt } from './scales.ts';

/** A range control that has been seen to work, with its fields. */
export interface Axis extends RangeFields, Omit<RangeControl, 'from' | 'to'> {
  /** The first and last position to ask for. */
  domain: Interval;
}

/** The first and last position that the form allows, whatever the user's bounds. */
export function fullDomainOf({ scale, from, to }: RangeFields & { scale: Scale }): [number, number] {
  return domainOf(scale, [...from, ...to]);
}

export function createAxis(range: RangeFields, scale: Scale, bound?: Bound): Axis {
  const [first, last] = fullDomainOf({ ...range, scale });
  const [min, max] = positionsOfBound(scale, bound);
  const domain: Axis['domain'] = [Math.max(first, min ?? first), Math.min(last, max ?? last)];
  return {
    ...range,
    scale,
    column: null,
    landmark: null,
    domain,
    padding: [0, 0],
    opens: [false, false],
    settings: {},
  };
}

/** Whether the axis is one box that takes a single value. */
export function takesOneValue(axis: RangeFields): boolean {
  return axis.from[0]?.name === axis.to[0]?.name;
}

export function hasBothEnds(axis: RangeFields): boolean {
  return axis.from.length > 0 && axis.to.length > 0 && !takesOneValue(axis);
}

function blank(field: Field): Query[string] | undefined {
  return field.choices ? field.choices.find((choice) => choice.neutral)?.setting : '';
}

function writeEnd(axis: Axis, fields: Field[], position: number, isOpen: boolean): Query {
  const allowed = clamp(position, ...fullDomainOf(axis));
  const canBeBlank = isOpen && fields.every((field) => blank(field) !== undefined);
  const settingOf = (field: Field): Query[string] =>
    canBeBlank ? (blank(field) ?? '') : settingAt(axis.scale, field, allowed);
  return Object.fromEntries(fields.map((field) => [field.name, settingOf(field)]));
}

/** The settings that ask for every record from one position to another, both included. */
export function between(axis: Axis, low: number, high: number): Query {
  return {
    ...axis.settings,
    ...writeEnd(axis, axis.from, low - axis.padding[0], axis.opens[0] && low <= axis.domain[0]),
    ...writeEnd(axis, axis.to, high + axis.padding[1], axis.opens[1] && high >= axis.domain[1]),
  };
}

export function positionOf({ scale, column }: Axis, record: Seen): number | null {
  return column && positionOfText(scale, column.notation, firstTextIn(record.values, column.name));
}

/** The positions of those records that have one, in the records' order. */
export function positionsOf(axis: Axis, records: readonly Seen[]): number[] {
  return records.flatMap((record) => positionOf(axis, record) ?? []);
}

/** Positions at which there are known to be records, rising. */
export function knownPositionsOf(axis: Axis, records: readonly Seen[]): number[] {
  if (axis.landmark !== null) return [axis.landmark];
  return positionsOf(axis, records).sort((left, right) => left - right);
}

/** 1 where the records rise along the axis, -1 where they fall, and 0 otherwise. */
export function trendOf(axis: Axis, records: readonly Seen[]): -1 | 0 | 1 {
  const positions = positionsOf(axis, records);
  const steps = new Set(positions.slice(1).map((position, index) => Math.sign(position - (positions[index] ?? 0))));
  if (steps.has(1) === steps.has(-1)) return 0;
  return steps.has(1) ? 1 : -1;
}
