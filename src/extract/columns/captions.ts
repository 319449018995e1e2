import { hashText } from '../outline/hash.ts';
import { NO_MARKUP, plainField, type RecordField, ScopePrefix, textOfField } from './field.ts';
import { type Alignment, type Caption, createSlot, type Slot } from './slots.ts';

// The markup of a label is also that of a badge, and a few records may all have the same badge. So each text that is
// taken for a label by its markup alone is remembered, and is held against the records that come later.

/** An alignment remembers this many captions. */
const MOST_CAPTIONS = 100;
/** The place of a caption that has no value after it. */
const ALONE = 0;

interface Use {
  field: RecordField;
  caption: Caption;
}

function isDoubtful(field: RecordField): boolean {
  const { captioning, kind, line, link } = field;
  return captioning === 'likely' && kind === 'text' && line >= 0 && !link && !/[:：]/.test(textOfField(field));
}

/** A field, or a slot that stands for those of earlier records. */
type Placed = Pick<RecordField, 'scope' | 'style'> & Partial<Pick<RecordField, 'captioning'>>;

function placeOf(path: number, value: Placed): number {
  return hashText(`${value.style}`, path);
}

function usesIn(record: RecordField[]): Use[] {
  return record.flatMap((field, at): Use[] => {
    if (!isDoubtful(field)) return [];
    const next = record.slice(at + 1).find(({ kind }) => kind !== 'image');
    const { style, path, scope } = field;
    const place = next && !next.captioning ? placeOf(path, next) : ALONE;
    const alike = record.filter((other) => other.style === next?.style).length;
    return [{ field, caption: { text: textOfField(field), style, path, scope, place, alike, role: 'unsettled' } }];
  });
}

/** Whether a record has the value that a caption stands before elsewhere, and no caption. A label goes with its value. */
function doesWithout(record: Placed[], { path, scope, place, alike }: Caption): boolean {
  const isValue = (field: Placed): boolean => field.scope === scope && placeOf(path, field) === place;
  const isLabelled = record.some((field, at) => isValue(field) && record[at - 1]?.captioning);
  return place !== ALONE && !isLabelled && alike > 0 && record.filter(isValue).length === alike;
}

function areRivals(one: Caption, other: Caption): boolean {
  return one.place === other.place && one.text !== other.text && (one.place !== ALONE || one.style === other.style);
}

/** Settles a caption, with those that have its style or its place. */
function settle(captions: Caption[], { style, place }: Caption, role: Caption['role']): void {
  for (const other of captions) {
    if (other.role !== 'unsettled' || (other.style !== style && (other.place !== place || place === ALONE))) continue;
    other.role = role;
    settle(captions, other, role);
  }
}

/**
 * Labels come several to a record, before values that are marked up alike. Texts that only take turns in one place are
 * values. So are those that never have anything to label, and those that their value does without.
 */
function judge(captions: Caption[], records: Use[][], whole: Placed[][]): void {
  for (const caption of captions) if (caption.role !== 'unsettled') settle(captions, caption, caption.role);
  for (const uses of records)
    for (const { caption } of uses)
      if (caption.place !== ALONE && uses.some((other) => areRivals(caption, other.caption)))
        settle(captions, caption, 'label');
  for (const caption of captions) {
    if (caption.role !== 'unsettled') continue;
    const inStyle = records.map((uses) => uses.filter((use) => use.caption.style === caption.style));
    // Among several labels, two optional ones may happen not to have met.
    const isOptional =
      inStyle.some((uses) => uses.filter((use) => use.caption.place !== ALONE).length > 1) &&
      !records.every((uses) => uses.some((use) => use.caption.place === caption.place));
    const isIdle = captions.every(({ style, place }) => style !== caption.style || place === ALONE);
    const isSpare = whole.some((record, at) => !inStyle[at]?.length && doesWithout(record, caption));
    if (isIdle || isSpare || (!isOptional && captions.some((other) => areRivals(caption, other))))
      settle(captions, caption, 'value');
  }
}

/** Makes the slots what they would be had a label been read as a value: it has one, and what followed it has its own back. */
function withdraw(alignment: Alignment, { text, style, path, scope }: Caption, hints: string[]): void {
  if (!alignment.labels.includes(text)) return;
  alignment.labels = alignment.labels.filter((label) => label !== text);
  const own = alignment.slots.filter(({ scope }) => scope === ScopePrefix.label + text);
  const seen = own[0]?.seen ?? 1;
  // Records without the badge may have made a slot for the same value. The place of the one that is kept is returned.
  const restore = (at: number, slot: Slot): number => {
    const isTwin = (other: Slot): boolean =>
      other.scope === slot.scope && other.style === slot.style && other.seen + slot.seen <= alignment.records;
    const twin = alignment.slots.find(isTwin);
    if (!twin) alignment.slots.splice(at, 0, slot);
    else if (twin.text.constant !== slot.text.constant)
      twin.text = { ...twin.text, seen: twin.text.seen + slot.text.seen, constant: null };
    return twin ? Math.min(at, alignment.slots.indexOf(twin)) : at;
  };
  let at = own[0] ? alignment.slots.indexOf(own[0]) : alignment.slots.length;
  alignment.slots = alignment.slots.filter((slot) => !own.includes(slot));
  for (const slot of own.toReversed()) at = restore(at, { ...slot, scope, names: {} });
  const counts = { seen, length: seen * text.length, text: { seen, distinct: 1, constant: text } };
  restore(at, { ...createSlot(plainField(scope, [text], { ...NO_MARKUP, style, path, hints })), ...counts });
}

/** The records with their badges as plain values. The alignment gives up the labels that these records show to be badges. */
export function withBadgesAsValues(alignment: Alignment, records: RecordField[][]): RecordField[][] {
  const uses = records.map(usesIn);
  const all = uses.flat();
  const known = alignment.captions;
  if (all.length + known.length === 0) return records;
  const captions = known.map((caption) => ({ ...caption }));
  for (const { caption } of all) {
    const isKnown = ({ text, style, place, role }: Caption): boolean =>
      style === caption.style && place === caption.place && (text === caption.text || role !== 'unsettled');
    if (captions.length < MOST_CAPTIONS && !captions.some(isKnown)) captions.push(caption);
  }
  const usual = alignment.slots.filter(({ seen }) => seen * 2 > alignment.records);
  const fresh = captions.slice(known.length).filter((caption) => doesWithout(usual, caption));
  judge(captions, uses, records);
  for (const caption of fresh) settle(captions, caption, 'value');
  alignment.captions = captions;
  const styles = new Set(captions.flatMap(({ style, role }) => (role === 'value' ? style : [])));
  const badges = all.filter(({ field }) => styles.has(field.style));
  for (const caption of known) {
    if (caption.role !== 'unsettled' || !styles.has(caption.style)) continue;
    withdraw(alignment, caption, badges.find(({ field }) => field.style === caption.style)?.field.hints ?? []);
  }
  const plain = new Set(badges.map(({ field }) => field));
  return records.map((fields) => fields.map((field) => (plain.has(field) ? { ...field, captioning: null } : field)));
}
