import { groupBy } from '../../core/collections.ts';
import { type RecordField, textOfField } from './field.ts';
import type { Slot } from './slots.ts';

// A class may tell a value's state or colour, and then differs within a column. It may also say which field it is.

/** A class is that of a field if this share of the records has it. */
const USUAL_SHARE = 0.8;

const variesIn = (fields: RecordField[]): boolean => new Set(fields.map(textOfField)).size > 1;

/**
 * Marks the fields that their classes name: those in tags where two sets of classes come in most records. A class that
 * has only one text may still be that text's colour.
 */
export function markNamed(records: RecordField[][]): void {
  const classed = records.flatMap((fields) => fields.filter(({ hints, replaces }) => hints.length > 0 && !replaces));
  for (const alike of groupBy(classed, ({ path }) => path).values()) {
    const sets = [...groupBy(alike, ({ hints }) => hints.join()).values()].filter(variesIn);
    if (sets.filter(({ length }) => length >= USUAL_SHARE * records.length).length < 2) continue;
    for (const field of sets.flat()) field.named = true;
  }
}

/** Whether a field's classes say that it is not what a slot holds. `price-low` and `price-high` may be one thing. */
export function isNamedOtherwise({ named, hints, style }: RecordField, slot: Slot): boolean {
  if (!named) return false;
  const own = hints.find((hint) => !slot.hints.includes(hint));
  const other = slot.hints.find((hint) => !hints.includes(hint));
  if (own === undefined || other === undefined) return false;
  if (style === slot.style) return true;
  const areOwn = own === hints[0] && other === slot.hints[0] && hints.slice(1).join() === slot.hints.slice(1).join();
  return areOwn && !own.split(/[-_]+/).some((word) => other.split(/[-_]+/).includes(word));
}
