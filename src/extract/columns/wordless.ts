import { resolveLink } from '../../html/links.ts';
import type { Page } from '../../html/page.ts';
import { isHidden } from '../../html/text.ts';
import { attribute, closest, type Element, findAll, isElement, parentElement } from '../../html/tree.ts';
import { isDocument } from '../outline/documents.ts';
import { outlineOf } from '../outline/outline.ts';
import { leavesIn, type Part, rangeOf, type Siblings } from '../outline/part.ts';
import { accessibleName } from '../values/pictures.ts';
import { isActionCaption, destinationOf } from './actions.ts';
import { type RecordField, plainField, ScopePrefix } from './field.ts';
import { LEAST_DISTINCTNESS, linkOf } from './links.ts';
import type { Slot } from './slots.ts';

/** What icon fonts call a tick and a cross. */
const TICK = /(?:^|[ -])(?:check|checkmark|tick|ok)(?:$|[ -])/;
const CROSS = /(?:^|[ -])(?:times|xmark|cross)(?:$|[ -])/;

function elementsOf({ node, children }: Part): Element[] {
  if (!node) return children.flatMap(elementsOf);
  return isElement(node) ? [node, ...findAll(node, () => true)] : [];
}

/** What the icons in a cell with no text say. One that is pressed or hidden says nothing of the record. */
export function iconsIn(cell: Part): string[] {
  const isMute = (above: Element): boolean => above.tagName === 'a' || above.tagName === 'button' || isHidden(above);
  const isSeen = (element: Element): boolean =>
    !closest(
      element.tagName === 'svg' && accessibleName(element) ? (parentElement(element) ?? element) : element,
      isMute,
    );
  const icons = elementsOf(cell).filter((element) => element !== cell.node && isSeen(element));
  const captions = icons.map(accessibleName).filter(Boolean);
  if (captions.length > 0) return [...new Set(captions)];
  const names = icons.map((icon) => attribute(icon, 'class') ?? '').join(' ');
  if (TICK.test(names)) return ['yes'];
  return CROSS.test(names) ? ['no'] : [];
}

/** Whether an address or a caption names something else to do with a record than to look at it. */
function isCommand(link: Element, target: string): boolean {
  return [accessibleName(link), ...target.split(/\P{L}+/u)].some(isActionCaption);
}

/** The record's first link that none of its fields has: a row that is clicked, an icon, a link stretched over a card. */
function wordlessLink(record: Siblings, fields: RecordField[]): RecordField[] {
  const link = record.flatMap(elementsOf).find((element) => {
    const target = destinationOf(element);
    const isLink = target !== null && element.tagName !== 'link' && element.tagName !== 'use';
    return isLink && !fields.some((field) => field.link === element) && !isCommand(element, target);
  });
  return link ? [{ ...plainField(ScopePrefix.link, []), link }] : [];
}

/** Adds the addresses of a record's files that no field has, as when a cell links to "Brief, Opinion, Dissent". */
export function withFurtherFiles(page: Page, runs: Siblings[], records: RecordField[][]): RecordField[][] {
  const outline = outlineOf(page);
  return runs.map((run, index) => {
    const fields = records[index] ?? [];
    const addresses = new Set<string>();
    for (const { link } of leavesIn(outline, rangeOf(run))) {
      if (!link || fields.some((field) => field.link === link) || !isDocument(link)) continue;
      const href = linkOf({ link });
      const address = href && !fields.some((field) => linkOf(field) === href) && resolveLink(page, href);
      if (address) addresses.add(address);
    }
    return addresses.size > 0 ? [...fields, plainField(`${ScopePrefix.aside}other urls`, [...addresses])] : fields;
  });
}

/** Where no text or picture leads to the records, adds the links that do. `main` is the site's main slot so far. */
export function withWordlessLinks(main: Slot | undefined, runs: Siblings[], records: RecordField[][]): RecordField[][] {
  if (main && main.scope !== ScopePrefix.link) return records;
  const targets = new Set(
    records.map((fields) => fields.flatMap((field) => (field.action ? [] : (linkOf(field) ?? []))).join()),
  );
  targets.delete('');
  if (!main && targets.size >= LEAST_DISTINCTNESS * records.length) return records;
  return runs.map((run, index) => [...(records[index] ?? []), ...wordlessLink(run, records[index] ?? [])]);
}
