import { groupBy } from '../../core/collections.ts';
import { median } from '../../core/statistics.ts';
import { hashText } from '../outline/hash.ts';
import { isNamedOtherwise, markNamed } from './classes.ts';
import { type ContentKind, contentOf } from './content.ts';
import { isBlank, type RecordField, OVERFLOW, overflowOf, ScopePrefix, textOfField, titleOfScope } from './field.ts';
import { type Alignment, createSlot, meanLength, observe, type Slot } from './slots.ts';

/** What speaks for, or against, a field and a slot being the same thing. They are matched only on a positive sum. */
const Weight = {
  base: -1.6,
  sameStyle: 3,
  samePath: 1,
  /** A name is a link where it has a page to lead to, and is otherwise plain text in the same place. */
  sameButForLink: 3.5,
  sameName: 1.5,
  otherName: -0.8,
  sameClasses: 1,
  sameContent: 1,
  /** A date, a price or a mail address against plain words, or against another of the three. */
  otherContent: -1.5,
  sameConstant: 3,
  otherThanConstant: -1.5,
  linkDiffers: -0.7,
  sameLength: 1,
  /** A word or two against a sentence. */
  otherLength: -1.5,
  usual: 0.5,
  /** A reduced price is marked up apart from the others, and is still the price. */
  replacesSameContent: 3,
  /** A slot that one odd record made must not draw the fields of plain ones, for their length alone. */
  rare: -1,
  /** A label or a header says that its first value belongs to its first column, however it is marked up. */
  firstOfScope: 8,
};

/** A slot that has held one text this often is taken to be that text. */
const CONSTANT_AFTER = 3;
const RARE_SHARE = 0.05;
const PLAIN_CONTENTS = new Set<ContentKind>(['words', 'date', 'price', 'email']);
const BADGE_LENGTH = 32;
const LIKE_LENGTH_SHARE = 0.5;
const OTHER_LENGTH_SHARE = 0.25;

type Markup = Pick<RecordField, 'path' | 'hints'>;

interface Described {
  field: RecordField;
  text: string;
  content: ContentKind;
}

/** Whether one markup is another with a link around the text. */
function isLinked(inner: Markup, outer: Markup): boolean {
  if (inner.path !== hashText('a', outer.path)) return false;
  // The link's own classes come first among its hints.
  const own = outer.hints[0] === undefined ? inner.hints.length : inner.hints.indexOf(outer.hints[0]);
  return own >= 0 && inner.hints.slice(own).every((hint, at) => hint === outer.hints[at]);
}

/**
 * Whether a text and those of a slot may be names of one kind: both short, or of like length. One text that only ever
 * stands beside another is a remark on a name.
 */
function areNames(text: string, slot: Slot): boolean {
  const { constant } = slot.text;
  if (constant !== null && constant !== text && slot.crowded === slot.seen) return false;
  const lengths = [text.length, meanLength(slot)];
  return Math.max(...lengths) <= Math.max(BADGE_LENGTH, Math.min(...lengths) / LIKE_LENGTH_SHARE);
}

function affinity({ field, text, content }: Described, slot: Slot, records: number): number {
  if (field.kind !== slot.kind || (field.scope === ScopePrefix.rest && isNamedOtherwise(field, slot)))
    return Number.NEGATIVE_INFINITY;
  let score = Weight.base + (Weight.usual * slot.seen) / (records + 1);
  if (slot.seen < RARE_SHARE * records) score += Weight.rare;
  if (field.style === slot.style) score += Weight.sameStyle;
  if (field.path === slot.path) score += Weight.samePath;
  const mayBeTwin = (content === slot.content || isBlank(field)) && !field.action && slot.actions === 0;
  if (mayBeTwin && (isLinked(field, slot) || isLinked(slot, field)) && areNames(text, slot))
    score += Weight.sameButForLink;
  else if (field.hints[0] && slot.hints[0])
    score += field.hints[0] === slot.hints[0] ? Weight.sameName : Weight.otherName;
  if (field.hints.length > 1 && field.hints.every((hint, at) => hint === slot.hints[at])) score += Weight.sameClasses;
  if (isBlank(field) || (slot.kind === 'text' && slot.text.seen === 0)) return score;
  if (content === slot.content) score += Weight.sameContent + (field.replaces ? Weight.replacesSameContent : 0);
  else if (field.style === slot.style && PLAIN_CONTENTS.has(content) && PLAIN_CONTENTS.has(slot.content))
    score += Weight.otherContent;
  if (slot.text.constant === text) score += Weight.sameConstant;
  else if (slot.text.constant !== null && slot.seen >= CONSTANT_AFTER) score += Weight.otherThanConstant;
  const isLinkSlot = slot.linked * 2 > slot.seen;
  if ((field.link !== null) !== isLinkSlot) score += Weight.linkDiffers;
  const usual = meanLength(slot) + 1;
  const [shorter, longer] = [Math.min(usual, text.length + 1), Math.max(usual, text.length + 1)];
  if (field.style === slot.style && !field.link && usual > BADGE_LENGTH && text.length < OTHER_LENGTH_SHARE * usual)
    score += Weight.otherLength;
  return score + (Weight.sameLength * shorter) / longer;
}

/** The best matching that keeps both fields and slots in order, by dynamic programming. */
function matchInOrder(fields: RecordField[], slots: Slot[], records: number): (Slot | undefined)[] {
  const width = slots.length + 1;
  const totals = new Float32Array((fields.length + 1) * width);
  const at = (row: number, column: number): number => totals[row * width + column] ?? 0;
  const leader = slots.find(({ kind, scope }) => kind === 'text' && scope !== ScopePrefix.rest);
  const described = fields.map((field) => ({
    field,
    text: textOfField(field),
    content: contentOf(textOfField(field)),
  }));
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
function soleSlotOf({ kind, scope }: RecordField, slots: Slot[] | undefined): Slot | undefined {
  return scope && slots?.length === 1 && slots[0]?.kind === kind ? slots[0] : undefined;
}

/**
 * The slot of a constant that a record lacks, if a field of the same tags and sort stands just where that would. A badge
 * often has a class for each of its values, so its second value is unlike the first in both text and style.
 */
function constantReplacedBy(
  field: RecordField,
  slots: Slot[],
  found: (Slot | undefined)[],
  index: number,
): Slot | undefined {
  const [before, after] = [found.slice(0, index).findLast(Boolean), found.slice(index + 1).find(Boolean)];
  const text = textOfField(field);
  if (text.length > BADGE_LENGTH) return undefined;
  return slots
    .slice(before ? slots.indexOf(before) + 1 : 0, after ? slots.indexOf(after) : slots.length)
    .find(
      (slot) =>
        slot.text.constant !== null &&
        !/[:：]$/.test(slot.text.constant) &&
        slot.kind === field.kind &&
        slot.path === field.path &&
        !isNamedOtherwise(field, slot) &&
        slot.content === contentOf(text) &&
        slot.linked > 0 === (field.link !== null) &&
        !found.includes(slot),
    );
}

/** The slot of each field of one scope; undefined where it needs a new one. `records` have been seen before. */
function matchSlots(fields: RecordField[], slots: Slot[], records: number): (Slot | undefined)[] {
  const sole = fields.length === 1 && fields[0] && soleSlotOf(fields[0], slots);
  if (sole) return [sole];
  const found = matchInOrder(fields, slots, records);
  // A field that this record has in another order than the rest still belongs to the one slot in its style.
  fields.forEach((field, index) => {
    const { hints, style, kind } = field;
    if (found[index] || hints.length === 0) return;
    const same = slots.filter(
      (slot) =>
        slot.style === style && slot.kind === kind && slot.hints[0] === hints[0] && !isNamedOtherwise(field, slot),
    );
    if (same.length === 1 && !found.includes(same[0])) found[index] = same[0];
  });
  fields.forEach((field, index) => {
    if (!found[index]) found[index] = constantReplacedBy(field, slots, found, index);
  });
  return found;
}

/** A record's fields by slot. */
export type Aligned = Map<Slot, RecordField>;

/** A scope gains no more slots than this. Further fields join its last, so that no text is lost. */
const MOST_SLOTS = 120;
/** A record is overgrown when it has this many times the usual number of fields, and so many more at least. */
const OVERGROWTH = 2;
const LEAST_EXCESS = 6;
/** A slot is usual when this share of the records has it. */
const USUAL_SHARE = 0.25;

const isBlankLine = (field: RecordField): boolean => field.line >= 0 && isBlank(field);

function isBeside(field: RecordField, other: RecordField | undefined): boolean {
  return other?.kind === 'text' && other.line === field.line;
}

function count(slot: Slot, field: RecordField, crowded: boolean): void {
  slot.seen++;
  if (field.action) slot.actions++;
  if (field.echo) slot.echoes++;
  if (field.link) slot.linked++;
  if (crowded) slot.crowded++;
  const text = textOfField(field);
  if (!text) return;
  if (slot.text.seen === 0) slot.content = contentOf(text);
  slot.length += text.length;
  observe(slot.text, text);
}

/** The slot of each of a record's fields; undefined where it needs a new one. */
function slotsOf(alignment: Alignment, byScope: Map<string, Slot[]>, record: RecordField[]): (Slot | undefined)[] {
  // The cells of a table mostly have a scope each, and each of those has one slot.
  const own = record.map((field) => soleSlotOf(field, byScope.get(field.scope)));
  if (own.every((slot, index) => slot && own.indexOf(slot) === index)) return own;
  const matches = new Map<string, (Slot | undefined)[]>();
  for (const [scope, fields] of groupBy(record, (field) => field.scope)) {
    matches.set(scope, matchSlots(fields, byScope.get(scope) ?? [], alignment.records));
  }
  return record.map(({ scope }) => matches.get(scope)?.shift());
}

function alignRecord(alignment: Alignment, byScope: Map<string, Slot[]>, record: RecordField[]): Aligned {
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
    count(slot, field, field.phrased && (isBeside(field, record[index - 1]) || isBeside(field, record[index + 1])));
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
function pruned(
  alignment: Alignment,
  byScope: Map<string, Slot[]>,
  record: RecordField[],
  usual: number,
): RecordField[] {
  // Where its first field comes again, the next record starts, whose values must not pass for its own.
  const [first] = record;
  const next = record.findIndex(
    ({ style, scope }, index) => index * 2 > usual && style === first?.style && scope === first.scope,
  );
  const kept = new Set<RecordField>();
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
 * first, since they show the order of the optional fields, and reduced or overgrown ones last.
 */
export function alignRecords(alignment: Alignment, records: RecordField[][]): Aligned[] {
  markNamed(records);
  const byScope = groupBy(alignment.slots, ({ scope }) => scope);
  const known = alignment.slots.filter(({ seen }) => seen >= USUAL_SHARE * alignment.records).length;
  const usual = Math.max(known, records.length > 2 || known === 0 ? median(records.map(({ length }) => length)) : 0);
  const limit = Math.max(OVERGROWTH * usual, usual + LEAST_EXCESS);
  const fullness = (fields: RecordField[]): number =>
    fields.length >= limit
      ? -1
      : fields.some(({ replaces }) => replaces)
        ? 0
        : fields.length - fields.filter(isBlankLine).length / fields.length;
  const order = records.map((fields, index) => ({ fields, index, fullness: fullness(fields) }));
  order.sort((left, right) => right.fullness - left.fullness);
  const aligned = Array<Aligned>(records.length);
  for (const { fields, index } of order) {
    const own = fields.length < limit ? fields : pruned(alignment, byScope, fields, usual);
    aligned[index] = alignRecord(alignment, byScope, own);
  }
  return aligned;
}
