import { groupBy } from '../../core/collections.ts';
import { median } from '../../core/statistics.ts';
import { contentOf } from './content.ts';
import { type Field, OVERFLOW, overflowOf, textOf, titleOfScope } from './field.ts';
import { matchSlots, soleSlotOf } from './match.ts';
import { createSlot, observe, type Slot, type Alignment } from './slots.ts';

/** A record's fields by slot. */
export type Aligned = Map<Slot, Field>;

/** A scope gains no more slots than this. Further fields join its last, so that no text is lost. */
const MOST_SLOTS = 120;
/** A record is overgrown when it has this many times the usual number of fields, and so many more at least. */
const OVERGROWTH = 2;
const LEAST_EXCESS = 6;
/** A slot is usual when this share of the records has it. */
const USUAL_SHARE = 0.25;

function isBeside(field: Field, other: Field | undefined): boolean {
  return other?.kind === 'text' && other.line === field.line;
}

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

/** The slot of each of a record's fields; undefined where it needs a new one. */
function slotsOf(alignment: Alignment, byScope: Map<string, Slot[]>, record: Field[]): (Slot | undefined)[] {
  // The cells of a table mostly have a scope each, and each of those has one slot.
  const own = record.map((field) => soleSlotOf(field, byScope.get(field.scope)));
  if (own.every((slot, index) => slot && own.indexOf(slot) === index)) return own;
  const matches = new Map<string, (Slot | undefined)[]>();
  for (const [scope, fields] of groupBy(record, (field) => field.scope)) {
    matches.set(scope, matchSlots(fields, byScope.get(scope) ?? [], alignment.records));
  }
  return record.map(({ scope }) => matches.get(scope)?.shift());
}

function alignRecord(alignment: Alignment, byScope: Map<string, Slot[]>, record: Field[]): Aligned {
  const matched = slotsOf(alignment, byScope, record);
  const aligned: Aligned = new Map();
  let previous: Slot | undefined;
  record.forEach((field, index) => {
    let slot = matched[index] ?? byScope.get(field.scope)?.[MOST_SLOTS - 1];
    if (!slot) {
      slot = createSlot(field);
      alignment.slots.splice(previous ? alignment.slots.indexOf(previous) + 1 : 0, 0, slot);
      byScope.set(
        field.scope,
        alignment.slots.filter(({ scope }) => scope === field.scope),
      );
    }
    count(slot, field, field.line >= 0 && (isBeside(field, record[index - 1]) || isBeside(field, record[index + 1])));
    const held = aligned.get(slot);
    aligned.set(slot, held ? { ...held, texts: [...held.texts, ...field.texts] } : field);
    previous = slot;
  });
  alignment.records++;
  return aligned;
}

/**
 * The fields of a record that has swallowed its neighbours or the rest of its page, as one with a broken tag does.
 * What fits no slot goes into one field, so that no text is lost and the other records gain no empty columns.
 */
function pruned(alignment: Alignment, byScope: Map<string, Slot[]>, record: Field[], usual: number): Field[] {
  // Where its first field comes again, the next record starts, whose values must not pass for its own.
  const [first] = record;
  const next = record.findIndex(
    ({ style, scope }, index) => index * 2 > usual && style === first?.style && scope === first.scope,
  );
  const kept = new Set<Field>();
  for (const [scope, fields] of groupBy(next < 0 ? record : record.slice(0, next), (field) => field.scope)) {
    const slots = matchSlots(fields, byScope.get(scope) ?? [], alignment.records);
    // What the site has a name for keeps it.
    const isNamed = titleOfScope(scope) !== '';
    for (const [index, field] of fields.entries())
      if (scope !== OVERFLOW && (slots[index] || (isNamed && index === 0))) kept.add(field);
  }
  const rest = record.filter((field) => !kept.has(field) && field.texts.length > 0);
  return [...record.filter((field) => kept.has(field)), ...(rest.length > 0 ? [overflowOf(rest)] : [])];
}

/**
 * Puts each field in a slot of the alignment, which gains slots for those that fit none. The fullest records go
 * first, since they show the order of the optional fields, and overgrown ones last.
 */
export function alignRecords(alignment: Alignment, records: Field[][]): Aligned[] {
  const byScope = groupBy(alignment.slots, ({ scope }) => scope);
  const known = alignment.slots.filter(({ seen }) => seen >= USUAL_SHARE * alignment.records).length;
  const usual = Math.max(known, records.length > 2 || known === 0 ? median(records.map(({ length }) => length)) : 0);
  const limit = Math.max(OVERGROWTH * usual, usual + LEAST_EXCESS);
  const fullness = ({ length }: Field[]): number => (length < limit ? length : -1);
  const order = records.map((fields, index) => ({ fields, index }));
  order.sort((left, right) => fullness(right.fields) - fullness(left.fields));
  const aligned = Array<Aligned>(records.length);
  for (const { fields, index } of order) {
    const own = fields.length < limit ? fields : pruned(alignment, byScope, fields, usual);
    aligned[index] = alignRecord(alignment, byScope, own);
  }
  return aligned;
}
