import { type Field, realChoicesOf } from '../../core/query.ts';
import { numberOfChoice } from '../../coverage/queries.ts';

const DATE_PARTS = new Set(['era', 'year', 'month', 'day']);

/** Fields that look like the two ends of one range. An end is one field, or the several that spell a date. */
export interface RangeFields {
  /** The name of its first field. */
  id: string;
  label: string;
  from: Field[];
  to: Field[];
}

export function holdsDates(field: Field): boolean {
  return field.hint === 'date' || field.accepts?.type === 'date' || field.accepts?.type === 'datetime-local';
}

function holdsNumbers(field: Field): boolean {
  return field.hint === 'number' || field.hint === 'year' || field.accepts?.type === 'number';
}

/** "From" and "To" also name airports, so a select is an end only if its choices are numbers or months. */
function canBeEnd(field: Field): boolean {
  // Its operator decides which end it is.
  if (field.comparedBy) return false;
  if (field.choices === null) return field.bound !== null || holdsDates(field) || holdsNumbers(field);
  const choices = realChoicesOf(field);
  const isOrdered = field.hint === 'month' || choices.every((choice) => numberOfChoice(choice) !== null);
  return choices.length > 1 && isOrdered && (field.bound !== null || DATE_PARTS.has(field.hint ?? ''));
}

function isDatePart(field: Field): boolean {
  return DATE_PARTS.has(field.hint ?? '');
}

/** Groups the year, month and day of one date. Often only the first of them has a label that says "from". */
function endsOf(fields: Field[]): Field[][] {
  const ends: Field[][] = [];
  for (const field of fields.filter((each) => canBeEnd(each) || (isDatePart(each) && !each.choices))) {
    const last = ends.at(-1);
    const continues = (other: Field): boolean =>
      isDatePart(other) && other.hint !== field.hint && (!field.bound || !other.bound || field.bound === other.bound);
    if (last && isDatePart(field) && last.every(continues)) last.push(field);
    else ends.push([field]);
  }
  return ends.filter((end) => end.length === 1 || end.some((field) => field.hint === 'year'));
}

function boundOf(end: Field[]): Field['bound'] {
  return end.find((field) => field.bound)?.bound ?? null;
}

function arePair(first: Field[], second: Field[]): boolean {
  if (first.length !== second.length || boundOf(first) === 'to' || boundOf(second) === 'from') return false;
  if (boundOf(first) === 'from' && boundOf(second) === 'to') return true;
  return first.every((field) => second.some((other) => other.hint === field.hint));
}

function rangeOf(from: Field[], to: Field[]): RangeFields {
  const [first] = [...from, ...to] as [Field];
  const labels = new Set([from[0]?.label, to[0]?.label].filter(Boolean));
  return { id: first.name, label: [...labels].join(' / ') || first.name, from, to };
}

/**
 * The ranges that a form seems to have: pairs of ends, ends that stand alone, and single boxes for a date, which
 * are given as both ends at once.
 */
export function rangesOf(fields: Field[]): RangeFields[] {
  const ends = endsOf(fields);
  const ranges: RangeFields[] = [];
  for (let end = ends.shift(); end; end = ends.shift()) {
    const [next] = ends;
    const [field] = end as [Field];
    if (next && arePair(end, next)) ranges.push(rangeOf(end, ends.shift() ?? []));
    else if (field.choices) continue;
    else if (boundOf(end) === 'from') ranges.push(rangeOf(end, []));
    else if (boundOf(end) === 'to') ranges.push(rangeOf([], end));
    else if (holdsDates(field)) ranges.push(rangeOf(end, end));
  }
  return ranges;
}

/** Whether a field is an end of one of a form's ranges. */
export function isRangeEnd(ranges: RangeFields[], field: Field): boolean {
  return ranges.some((range) => [...range.from, ...range.to].some((end) => end.name === field.name));
}
