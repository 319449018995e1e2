import { groupBy } from '../../core/collections.ts';
import { contentOf } from './content.ts';
import { type Field, textOf } from './field.ts';
import { matchSlots } from './match.ts';
import { createSlot, observe, type Slot, type Template } from './template.ts';

/** A record's fields by slot. */
export type Aligned = Map<Slot, Field>;

/** A scope gains no more slots than this. Further fields join its last, so that no text is lost. */
const MOST_SLOTS = 120;

function count(slot: Slot, field: Field, crowded: boolean): void {
  slot.seen++;
  if (field.action) slot.actions++;
  if (field.echo) slot.echoes++;
  if (field.link) slot.linked++;
  if (crowded) slot.crowded++;
  const text = textOf(field);
  if (!text) return;
  if (slot.text.seen === 0) slot.content = contentOf(text);
  slot.length += text.length;
  observe(slot.text, text);
}

function alignRecord(template: Template, byScope: Map<string, Slot[]>, record: Field[]): Aligned {
  const matches = new Map<string, (Slot | undefined)[]>();
  for (const [scope, fields] of groupBy(record, (field) => field.scope)) {
    matches.set(scope, matchSlots(fields, byScope.get(scope) ?? [], template.records).toReversed());
  }
  const aligned: Aligned = new Map();
  let previous: Slot | undefined;
  record.forEach((field, index) => {
    let slot = matches.get(field.scope)?.pop() ?? byScope.get(field.scope)?.[MOST_SLOTS - 1];
    if (!slot) {
      slot = createSlot(field);
      template.slots.splice(previous ? template.slots.indexOf(previous) + 1 : 0, 0, slot);
      byScope.set(
        field.scope,
        template.slots.filter(({ scope }) => scope === field.scope),
      );
    }
    const isBeside = (other: Field | undefined): boolean => other?.kind === 'text' && other.line === field.line;
    count(slot, field, field.line >= 0 && (isBeside(record[index - 1]) || isBeside(record[index + 1])));
    const held = aligned.get(slot);
    aligned.set(slot, held ? { ...held, texts: [...held.texts, ...field.texts] } : field);
    previous = slot;
  });
  template.records++;
  return aligned;
}

/**
 * Puts each field in a slot of the template, which gains slots for those that fit none. The fullest records go
 * first, since they show the order of the optional fields.
 */
export function alignRecords(template: Template, records: Field[][]): Aligned[] {
  const byScope = groupBy(template.slots, ({ scope }) => scope);
  const order = [...records.entries()].sort(([, left], [, right]) => right.length - left.length);
  const aligned = records.map((): Aligned => new Map());
  for (const [index, fields] of order) aligned[index] = alignRecord(template, byScope, fields);
  return aligned;
}
