import { best } from '../../core/collections.ts';
import { attribute, type Element } from '../../html/tree.ts';
import { hashText } from '../outline/hash.ts';
import { isActionCaption, isDestructive, destinationOf } from './actions.ts';
import type { Aligned } from './align.ts';
import { type RecordField, ScopePrefix, textOfField } from './field.ts';
import { distinctness, meanLength, observe, type Slot, type Alignment, type Variety, varies } from './slots.ts';

/** Where pages that load images late keep their addresses, while `src` holds a placeholder. */
const IMAGE_SOURCES = ['data-src', 'data-original', 'data-lazy-src', 'src'];

/** A link that many records share leads to their category or their author, not to them. */
export const LEAST_DISTINCTNESS = 0.6;
/** The main link stays where it is unless another slot is better by this much, so that it does not flip between pages. */
const INCUMBENCY = 1;
/** A link's text of this length is as much like a title as any. */
const TITLE_LENGTH = 12;

/** Not kept on the elements, which would give them a second shape and slow all code that reads them. */
const targets = new WeakMap<Element, string | null>();

/** The address that a field links to, as written. One that would delete something or log out is never given. */
export function linkOf(field: Pick<RecordField, 'link'> | undefined): string | null {
  if (!field?.link) return null;
  let href = targets.get(field.link);
  if (href === undefined) {
    href = destinationOf(field.link);
    if (href && isDestructive(href)) href = null;
    targets.set(field.link, href);
  }
  return href;
}

export function imageOf(image: Element | null): string | null {
  if (!image) return null;
  const sources = IMAGE_SOURCES.map((name) => attribute(image, name)?.trim());
  return sources.find((source) => source && !source.startsWith('data:')) ?? null;
}

/** Notes how the addresses and texts in each slot vary on one page. */
export function observePage(records: Aligned[]): void {
  const seen = new Map<Variety, Set<string>>();
  const note = (variety: Variety, value: string): void => {
    const values = seen.get(variety);
    if (values) values.add(value);
    else seen.set(variety, new Set([value]));
  };
  const noteAddress = (variety: Variety, address: string | null): void => {
    if (!address) return;
    observe(variety, address);
    note(variety, address);
  };
  for (const record of records) {
    const links: string[] = [];
    for (const field of record.values()) if (field.link) links.push(linkOf(field) ?? '');
    record.forEach((field, slot) => {
      const href = linkOf(field);
      if (href && links.indexOf(href) !== links.lastIndexOf(href)) slot.seconded++;
      if (field.texts.length > 0) note(slot.text, textOfField(field));
      noteAddress(slot.link, href);
      noteAddress(slot.image, imageOf(field.image));
    });
  }
  const isOwn = (slot: Slot): boolean => !records.some((record, at) => at < records.length - 1 && record.has(slot));
  for (const slot of records.length > 1 ? [...(records.at(-1)?.keys() ?? [])].reverse() : []) {
    if (slot.scope !== ScopePrefix.rest) continue;
    if (!isOwn(slot)) break;
    const closer = hashText([...(records.at(-1)?.values() ?? [])].map(textOfField).join(), 0);
    slot.closer = slot.closing === 0 || slot.closer === closer ? closer : 0;
    slot.closing++;
  }
  for (const [variety, values] of seen) variety.distinct += values.size;
}

/** Whether a slot holds nothing but "Edit", "Add to cart" and the like. "View" is an action too, but opens the record. */
export function isActionSlot(slot: Slot): boolean {
  return slot.actions === slot.seen && (slot.text.constant === null || isActionCaption(slot.text.constant));
}

function mayLead(slot: Slot, isOneRecord = false): boolean {
  const { link } = slot;
  return (
    !isActionSlot(slot) && (link.seen === 1 || isOneRecord || varies(link)) && distinctness(link) >= LEAST_DISTINCTNESS
  );
}

/** How much a slot's link is like a title's: in every record, each its own, early, prominent, with words of its own. */
function merit(slot: Slot, order: number, records: number): number {
  const isTitle = slot.heading || slot.hints.slice(0, 2).some((hint) => /title|headline/i.test(hint));
  const isWorded = slot.kind === 'text' && slot.content !== 'address';
  const wording = isWorded ? distinctness(slot.text) * Math.min(1, meanLength(slot) / TITLE_LENGTH) : 0;
  const coverage = slot.link.seen / records;
  const prominence = wording + Number(isTitle) + slot.seconded / slot.link.seen;
  return 5 * coverage + 4 * distinctness(slot.link) + 1.5 * prominence + 2 / (1 + order);
}

/** The slot whose link leads to the record itself. */
export function chooseMainSlot({ slots, records }: Alignment, incumbent: Slot | undefined): Slot | undefined {
  // A search's only match may have been seen several times, with its link the same each time.
  const isOneRecord = !slots.some(({ text }) => varies(text));
  const linking = slots.filter(
    (slot) => mayLead(slot, isOneRecord) && (slot.link.seen * 3 >= records || slot === incumbent),
  );
  const worded = linking.filter(({ kind }) => kind === 'text');
  const orderOf = (slot: Slot): number => (slot.kind === 'text' ? worded.indexOf(slot) : 1);
  return best(linking, (slot) => merit(slot, orderOf(slot), records) + (slot === incumbent ? INCUMBENCY : 0));
}

/** A record's main link as written. Where it has nothing in the main slot, another link of its own will do. */
export function mainLinkOf(record: Aligned, main: Slot | undefined): string | null {
  if (!main) return null;
  const isStandIn = (slot: Slot): boolean => slot.scope === main.scope && slot.kind === 'text' && mayLead(slot);
  const slot = record.has(main) ? main : [...record.keys()].find(isStandIn);
  const href = slot ? linkOf(record.get(slot)) : null;
  return href && !/^(?:mailto|tel):/i.test(href) ? href : null;
}
