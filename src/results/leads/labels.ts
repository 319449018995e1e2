import type { Sighting } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { collapse, visibleText } from '../../html/text.ts';
import { closest, type Element, extentOf, findAll, parentElement } from '../../html/tree.ts';
import { surroundingsOf } from '../surroundings.ts';
import { type Lead, YEAR_SHAPE } from './leads.ts';

/** The heading over a family of links, or the member that is on show, is no longer than this. */
const MAX_LABEL = 30;

const COUNTED = /^(.*?\S)\s*[([]\s*(\d[\d,.\s]*)[)\]]$/;
const NUMBER = /^[([]?\s*(\d[\d,.\s]*)[)\]]?$/;

/** What a link is called, and the count that stands in it or beside it: "Books (12)". */
export function labelOfLead({ caption, piece: { element } }: Pick<Lead, 'caption' | 'piece'>): {
  label: string;
  count?: number;
} {
  const counted = (label: string, digits: string) => ({ label, count: Number(digits.replace(/\D/g, '')) });
  const [, label, digits] = COUNTED.exec(caption) ?? [];
  if (label && digits && !YEAR_SHAPE.test(digits)) return counted(label, digits);
  const badge = findAll(element, () => true).at(-1);
  const inBadge = badge ? visibleText(badge) : '';
  if (NUMBER.test(inBadge) && caption.endsWith(inBadge) && caption !== inBadge && !YEAR_SHAPE.test(inBadge))
    return counted(caption.slice(0, -inBadge.length).trim(), inBadge);
  const item = parentElement(element);
  const isAlone = item !== null && findAll(item, ({ tagName }) => tagName === 'a').length === 1;
  const beside = isAlone ? NUMBER.exec(collapse(visibleText(item).replace(caption, '')))?.[1] : undefined;
  return beside ? counted(caption, beside) : { label: caption };
}

/** What a family of links is called, and its member that is on show and so has no link. Either may be unknown. */
export function labelsOfFamily(page: Page, sightings: Sighting[], family: Lead[]): { label?: string; own?: string } {
  const [first, last] = [family[0], family.at(-1)];
  if (!first || !last) return {};
  const isDated = family.every(({ caption }) => new RegExp(`^${YEAR_SHAPE.source}`).test(caption));
  const unlabelled = isDated ? 'Year' : undefined;
  if (first.menu) return { label: first.menu.label || unlabelled, own: first.menu.chosen?.label };
  const holdsAll = (element: Element): boolean =>
    element !== first.piece.element && (extentOf(element)?.end ?? 0) > last.start;
  const holder = closest(first.piece.element, holdsAll);
  const { start = 0, end = 0 } = (holder && extentOf(holder)) ?? {};
  const { pieces } = surroundingsOf(page, sightings);
  const linked = new Set(family.map(({ caption }) => caption));
  const isWords = (text: string): boolean => /\p{L}/u.test(text) || YEAR_SHAPE.test(text);
  const short = pieces.filter(({ text }) => text.length <= MAX_LABEL && isWords(text) && !linked.has(text));
  const inside = short.filter((piece) => piece.start >= start && piece.start < end);
  const [own, another] = inside.filter(({ text }) => !text.endsWith(':'));
  const before = pieces.findLast((piece) => piece.start < start);
  const isHeading = before && short.includes(before) && /^(?:h[2-6]|dt|summary|legend)$/.test(before.element.tagName);
  const heading = inside.find(({ text }) => text.endsWith(':')) ?? (isHeading ? before : undefined);
  return {
    label: heading?.text.replace(/\s*:$/, '') ?? unlabelled,
    own: another || family.length < 2 ? undefined : own?.text,
  };
}
