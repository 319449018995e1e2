import { type Content, contentOf } from './content.ts';
import { type Field, Scope, textOf } from './field.ts';
import { meanLength, type Slot } from './slots.ts';

/** What speaks for, or against, a field and a slot being the same thing. They are matched only on a positive sum. */
const Weight = {
  base: -1.6,
  sameStyle: 3,
  samePath: 1,
  sameName: 1.5,
  otherName: -0.8,
  sameContent: 1,
  sameConstant: 3,
  otherThanConstant: -1.5,
  linkDiffers: -0.7,
  sameLength: 1,
  usual: 0.5,
  /** A slot that one odd record made must not draw the fields of plain ones, for their length alone. */
  rare: -1,
  /** A label or a header says that its first value belongs to its first column, however it is marked up. */
  firstOfScope: 8,
};

/** A slot that has held one text this often is taken to be that text. */
const CONSTANT_AFTER = 3;
const RARE_SHARE = 0.05;

interface Described {
  field: Field;
  text: string;
  content: Content;
}

function affinity({ field, text, content }: Described, slot: Slot, records: number): number {
  if (field.kind !== slot.kind) return Number.NEGATIVE_INFINITY;
  let score = Weight.base + (Weight.usual * slot.seen) / (records + 1);
  if (slot.seen < RARE_SHARE * records) score += Weight.rare;
  if (field.style === slot.style) score += Weight.sameStyle;
  if (field.path === slot.path) score += Weight.samePath;
  if (field.hints[0] && slot.hints[0]) score += field.hints[0] === slot.hints[0] ? Weight.sameName : Weight.otherName;
  if (content === slot.content) score += Weight.sameContent;
  if (slot.text.constant === text) score += Weight.sameConstant;
  else if (slot.text.constant !== null && slot.seen >= CONSTANT_AFTER) score += Weight.otherThanConstant;
  const isLinkSlot = slot.linked * 2 > slot.seen;
  if ((field.link !== null) !== isLinkSlot) score += Weight.linkDiffers;
  const usual = meanLength(slot) + 1;
  return score + (Weight.sameLength * Math.min(usual, text.length + 1)) / Math.max(usual, text.length + 1);
}

/** The best matching that keeps both fields and slots in order, by dynamic programming. */
function matchInOrder(fields: Field[], slots: Slot[], records: number): (Slot | undefined)[] {
  const width = slots.length + 1;
  const totals = new Float32Array((fields.length + 1) * width);
  const at = (row: number, column: number): number => totals[row * width + column] ?? 0;
  const leader = slots.find(({ kind, scope }) => kind === 'text' && scope !== Scope.rest);
  const described = fields.map((field) => ({ field, text: textOf(field), content: contentOf(textOf(field)) }));
  for (let row = fields.length - 1; row >= 0; row--) {
    for (let column = slots.length - 1; column >= 0; column--) {
      const field = described[row];
      const slot = slots[column];
      const bonus = row === 0 && slot === leader ? Weight.firstOfScope : 0;
      const paired = field && slot ? affinity(field, slot, records) + bonus + at(row + 1, column + 1) : 0;
      totals[row * width + column] = Math.max(paired, at(row + 1, column), at(row, column + 1));
    }
  }
  let column = 0;
  return fields.map((_field, row) => {
    const isWorthPairing = (): boolean => column < slots.length && at(row, column) > at(row + 1, column);
    while (isWorthPairing() && at(row, column) === at(row, column + 1)) column++;
    return isWorthPairing() ? slots[column++] : undefined;
  });
}

/** The one slot of a header's or label's scope, which takes a field of its kind that is alone there. */
export function soleSlotOf({ kind, scope }: Field, slots: Slot[] | undefined): Slot | undefined {
  return scope && slots?.length === 1 && slots[0]?.kind === kind ? slots[0] : undefined;
}

/** The slot of each field of one scope; undefined where it needs a new one. `records` have been seen before. */
export function matchSlots(fields: Field[], slots: Slot[], records: number): (Slot | undefined)[] {
  const sole = fields.length === 1 && fields[0] && soleSlotOf(fields[0], slots);
  if (sole) return [sole];
  const found = matchInOrder(fields, slots, records);
  // A field that this record has in another order than the rest still belongs to the one slot in its style.
  fields.forEach(({ hints, style, kind }, index) => {
    if (found[index] || hints.length === 0) return;
    const same = slots.filter((slot) => slot.style === style && slot.kind === kind && slot.hints[0] === hints[0]);
    if (same.length === 1 && !found.includes(same[0])) found[index] = same[0];
  });
  return found;
}
