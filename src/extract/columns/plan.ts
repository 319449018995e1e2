import { isOpeningCaption } from './actions.ts';
import { ScopePrefix, titleOfScope } from './field.ts';
import { isActionSlot } from './links.ts';
import { freeName, isBy, type NameClues, namesFor, toName } from './names.ts';
import { distinctness, FACETS, type SlotAspect, type Slot, type Alignment, varies } from './slots.ts';

export const MAIN_LINK = 'url';

/** A column, and where its values come from. */
export interface PlannedColumn {
  name: string;
  slot: Slot;
  facet: SlotAspect;
}

/** Images of which fewer than this share differ are icons, whose meaning is in their alternative text. */
const PICTURE_DISTINCTNESS = 0.5;
/** A longer constant is a sentence, not the label of what follows it. */
const LABEL_LENGTH = 24;
/** A text is not known to be constant until this many records have had it. */
const FEWEST_FOR_CONSTANT = 3;

function isWording({ kind, text: { constant } }: Slot): boolean {
  return kind === 'text' && constant !== null && constant.length <= LABEL_LENGTH && !/\d/.test(constant);
}

/**
 * Whether a slot plainly holds a label: a constant with a colon, in one phrase with a value ("by", "votes"), or one of
 * several in one style that each come before a value. Any other constant is a value that has not varied yet.
 */
function isLabel({ slots, records }: Alignment, index: number): boolean {
  const slot = slots[index];
  if (!slot || !isWording(slot)) return false;
  if (/[:：]$/.test(slot.text.constant ?? '')) return true;
  if (slot.seen < FEWEST_FOR_CONSTANT || slot.linked > 0) return false;
  if (isBy.test(slot.text.constant?.split(' ').at(-1) ?? '')) return true;
  const introduces = (some: Slot, at: number): boolean => {
    const next = slots[at + 1];
    return isWording(some) && next?.seen === some.seen && varies(next.text);
  };
  if (slot.crowded > 0) return slot.seen === records || introduces(slot, index);
  const isFellow = (other: Slot, at: number): boolean =>
    other !== slot && other.style === slot.style && introduces(other, at);
  return introduces(slot, index) && slots.some(isFellow);
}

/** The constants that are taken for labels, each with the slot that is named after it. */
export function namersOf({ slots }: Alignment): [label: Slot, named: Slot][] {
  return slots.flatMap((slot, index): [Slot, Slot][] => {
    const next = slots[index + 1];
    const isLabelled =
      next && !slot.names.text && isWording(slot) && next.seen <= slot.seen && !titleOfScope(next.scope);
    return isLabelled && next.names.text === toName(slot.text.constant ?? '') ? [[slot, next]] : [];
  });
}

function isPicture({ image }: Slot): boolean {
  return varies(image) && distinctness(image) >= PICTURE_DISTINCTNESS;
}

/** Whether a slot holds a fixed link or text that only ever ends the list, such as "New search". It is the page's own. */
function isFurniture(slot: Slot, records: number): boolean {
  if (slot.closing < slot.seen || slot.text.constant === null || varies(slot.link)) return false;
  const isFixedLink = slot.linked === slot.seen && !/\d/.test(slot.link.constant ?? '');
  return (
    records >= FEWEST_FOR_CONSTANT && (isFixedLink || (slot.closer === 0 && slot.seen > 1 && slot.seen * 4 < records))
  );
}

function showsText(alignment: Alignment, index: number, leadsScope: boolean): boolean {
  const { slots, records } = alignment;
  const slot = slots[index];
  if (!slot || slot.actions === slot.seen || slot.echoes === slot.seen) return false;
  const isTitled = leadsScope && titleOfScope(slot.scope) !== '';
  if (slot.kind === 'image') {
    // An icon tells records apart by what it says, or by being there or not.
    return slot.text.seen > 0 && !isPicture(slot) && (isTitled || varies(slot.text) || slot.text.seen < records);
  }
  if (isTitled || varies(slot.text)) return true;
  if (slot.text.seen === 0) return false;
  // A link with the same words in every record is a button, and what it leads to has a column of its own.
  const isButton = slot.linked === slot.seen && (varies(slot.link) || slot.link.seen === 0);
  if (isButton && slot.seen >= FEWEST_FOR_CONSTANT) return false;
  return leadsScope || !isLabel(alignment, index);
}

function showsLink(slot: Slot, records: number): boolean {
  const { link } = slot;
  // One record's own link is no constant for being seen again, in another search or when its page is read once more.
  const isOneRecords = link.seen === 1 || (link.seen > 0 && link.distinct === link.seen && link.seen * 2 <= records);
  return (
    slot.scope !== ScopePrefix.link && !isActionSlot(slot) && slot.otherLinks > 0 && (varies(link) || isOneRecords)
  );
}

function showsImage(slot: Slot, records: number): boolean {
  if (slot.actions === slot.seen || slot.echoes === slot.seen) return false;
  return isPicture(slot) || (varies(slot.image) && !varies(slot.text)) || (records === 1 && slot.image.seen === 1);
}

/** The slot of each header's or label's scope that the header or label speaks of: its first with a value, text before images. */
function leadersOf({ slots }: Alignment): Set<Slot> {
  const leaders = new Map<string, Slot>();
  const rank = (slot: Slot): number => {
    if (slot.text.seen === 0 && slot.image.seen === 0) return 0;
    return slot.kind === 'text' ? 2 : 1;
  };
  for (const slot of slots) {
    const leader = leaders.get(slot.scope);
    if (slot.scope !== ScopePrefix.rest && (!leader || rank(slot) > rank(leader))) leaders.set(slot.scope, slot);
  }
  return new Set(leaders.values());
}

function proposeNames(slot: Slot, facet: SlotAspect, naming: NameClues): string[] {
  if (facet === 'text') return namesFor(slot, naming).map((name) => (name === MAIN_LINK ? 'shown_url' : name));
  if (facet === 'image')
    return [...(naming.leadsScope && titleOfScope(slot.scope) ? namesFor(slot, naming) : []), 'image'];
  const { constant } = slot.text;
  const caption = constant && !isOpeningCaption(constant) ? constant : null;
  return [`${slot.names.text ?? slot.names.image ?? namesFor(slot, { ...naming, caption })[0]}_url`];
}

/** Decides which slots give columns, and names those that have no name yet. The main link is not among them. */
export function planColumns(alignment: Alignment): PlannedColumn[] {
  const { slots, records, main } = alignment;
  const leaders = leadersOf(alignment);
  const shown = slots.map((slot, index) => ({
    text: showsText(alignment, index, leaders.has(slot)),
    image: showsImage(slot, records),
    link: index !== main && showsLink(slot, records),
  }));
  const wanted = slots.flatMap((slot, index) =>
    FACETS.filter((facet) => shown[index]?.[facet] && !isFurniture(slot, records)).map((facet) => ({
      slot,
      facet,
      index,
    })),
  );
  const taken = new Set([MAIN_LINK, ...slots.flatMap(({ names }) => Object.values(names))]);
  // The site's own names are given out first, then the title's, so that no guess takes one of them. Rare fields wait.
  const urgency = ({ slot, facet, index }: (typeof wanted)[number]): number => {
    if (facet === 'link') return 0;
    if (leaders.has(slot) && titleOfScope(slot.scope)) return 3;
    return index === main ? 2 : 1 + Number(slot.seen * 2 > records) / 2;
  };
  const unnamed = wanted.filter(({ slot, facet }) => !slot.names[facet]);
  const hasTitle = slots.some(
    ({ heading, kind, actions }, index) => heading || (index === main && kind === 'text' && actions === 0),
  );
  const first = hasTitle
    ? undefined
    : wanted.find(({ slot, facet }) => facet === 'text' && slot.kind === 'text' && slot.content === 'words');
  for (const { slot, facet, index } of unnamed.sort((left, right) => urgency(right) - urgency(left))) {
    const before = slots[index - 1];
    const caption = before && !shown[index - 1]?.text && isLabel(alignment, index - 1) ? before.text.constant : null;
    const naming = {
      isMain: index === main,
      leadsScope: leaders.has(slot),
      leadsRecord: slot === first?.slot,
      caption,
    };
    const name = freeName(proposeNames(slot, facet, naming), taken);
    slot.names[facet] = name;
    taken.add(name);
  }
  return wanted.map(({ slot, facet }) => ({ name: slot.names[facet] ?? '', slot, facet }));
}
