import { groupBy } from '../../core/collections.ts';
import { type RecordField, textOfField } from './field.ts';
import { type Slot, varies } from './slots.ts';

// A style has only each element's first class, since the others often tell a state. They may also name the field.

/** A class is that of a field if this share of the records has it. */
const USUAL_SHARE = 0.8;

const variesIn = (fields: RecordField[]): boolean => new Set(fields.map(textOfField)).size > 1;
const lacksSome = (hints: string[], other: string[]): boolean => other.some((hint) => !hints.includes(hint));

/**
 * The further classes in a style name its fields where two sets of them come in most records. A class that has only one
 * text may still be that text's colour.
 */
export function markNamed(records: RecordField[][]): void {
  const classed = records.flatMap((fields) => fields.filter(({ hints }) => hints.length > 1));
  for (const alike of groupBy(classed, ({ style }) => style).values()) {
    const sets = [...groupBy(alike, ({ hints }) => hints.join()).values()];
    if (sets.filter((own) => own.length >= USUAL_SHARE * records.length && variesIn(own)).length < 2) continue;
    for (const own of sets) {
      const named = variesIn(own) ? 'sure' : 'likely';
      for (const field of own) field.named = named;
    }
  }
}

/** Whether a field's classes say that it is not what a slot holds. */
export function isNamedOtherwise({ named, hints }: RecordField, slot: Slot): boolean {
  const isNamed = named === 'sure' || (named === 'likely' && varies(slot.text));
  return isNamed && lacksSome(hints, slot.hints) && lacksSome(slot.hints, hints);
}
