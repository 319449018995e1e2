import { folded } from '../../core/folding.ts';
import type { Sighting } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { selectAll } from '../../html/select.ts';
import { closest, type Element, findAll } from '../../html/tree.ts';
import { surroundingsOf } from '../surroundings.ts';
import { isSameAddress } from './addresses.ts';
import { descriptionsOf } from './captions.ts';
import { addressOf, isDisabled } from './move.ts';

const isControl = ({ tagName }: Element): boolean => /^(?:a|button|input|link)$/.test(tagName);

/** A caption without its letter case, and without the arrows at its ends unless it is nothing else. */
function plain(text: string): string {
  return folded(text.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, '') || text.trim());
}

/** The link or button that the user named as the way on, by its text or else by a selector. Null if none leads on. */
export function findNamedControl(
  page: Page,
  sightings: readonly Sighting[],
  name: string,
  isLive = false,
): Element | null {
  const controls = surroundingsOf(page, sightings, isLive).pieces.filter(({ role }) => role === 'press');
  const worded = controls
    .filter(({ text, element }) => [text, ...descriptionsOf(element)].some((each) => plain(each) === plain(name)))
    .map(({ element }) => element);
  const selected = (): Element[] =>
    (selectAll(page, name) ?? []).map((each) => closest(each, isControl) ?? findAll(each, isControl)[0] ?? each);
  const leadsOn = (element: Element): boolean =>
    !isDisabled(element) && (isLive || !isSameAddress(addressOf(page, element) ?? '', page.url));
  return (worded.length > 0 ? worded : selected()).findLast(leadsOn) ?? null;
}
