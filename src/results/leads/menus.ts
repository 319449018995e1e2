import { memoize } from '../../core/memoize.ts';
import {
  addressInValue,
  formOf,
  inputsOf,
  isSafeAddress,
  isSafeLink,
  jumpOf,
  type Menu,
  menuOf,
} from '../../forms/index.ts';
import { attribute, extentOf } from '../../html/tree.ts';
import { tagPathOf } from '../markup.ts';
import { choosing } from '../pager/move.ts';
import { findPageField } from '../pager/select.ts';
import type { Piece, Surroundings } from '../surroundings.ts';

/** A longer select is a search field, and no menu. */
const MAX_OPTIONS = 300;

/** A select outside the records that may choose which of them are shown. */
export interface ListMenu extends Menu {
  piece: Piece;
  /** The same for its like on the site's other pages. */
  family: string;
}

/** The selects of a page that offer a choice, and are not its pager, order, size or language. */
export const menusAround = memoize((surroundings: Surroundings): ListMenu[] => {
  const { page, pieces } = surroundings;
  const selects = pieces.filter(({ element }) => element.tagName === 'select');
  const pager = selects.length > 0 ? findPageField(surroundings)?.element : undefined;
  const placeOf = ({ element }: Piece): string =>
    `${tagPathOf(element)} ${attribute(element, 'name') ?? attribute(element, 'id') ?? ''}`;
  const places = selects.map(placeOf);
  return selects.flatMap((piece, index) => {
    const menu = menuOf(page, piece.element);
    const countsPages = menu.options.every(({ label }, at) => label === String(at + 1)) && pager !== undefined;
    if (menu.onlyArranges || menu.options.length < 2 || piece.element === pager || countsPages) return [];
    const earlier = places.slice(0, index).filter((place) => place === places[index]);
    return { ...menu, piece, family: `${places[index]} ${earlier.length}` };
  });
});

/** Where choosing a value leads: by the select's script, as an address, or by a form of nothing but selects. */
function addressOfOption({ page, list }: Surroundings, { element }: Menu, value: string): string | null {
  const form = formOf(page, element);
  const isAlone = !form || inputsOf(form).every(({ type }) => type === 'select');
  const address = jumpOf(page, element, value) ?? (isAlone ? addressInValue(page, value) : null);
  if (address !== null || !isAlone || !list || form?.method !== 'GET') return address;
  const request = choosing(page, element, value)?.request;
  return request?.method === 'GET' ? request.url : null;
}

/** The options of a menu that are safe links in all but their markup. */
export function linksInMenu(surroundings: Surroundings, menu: Menu): { piece: Piece; address: string }[] {
  const { page } = surroundings;
  return (menu.options.length > MAX_OPTIONS ? [] : menu.options).flatMap(({ value, label, disabled, element }) => {
    const address = disabled || /^#?$/.test(value) ? null : addressOfOption(surroundings, menu, value);
    if (address === null || !isSafeLink(page, element, label) || !isSafeAddress(page, address)) return [];
    const piece: Piece = { text: label, element, start: extentOf(element)?.start ?? 0, role: 'press' };
    return { piece, address: address.replace(/#.*/s, '') };
  });
}
