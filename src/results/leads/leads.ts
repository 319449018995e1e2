import { groupBy } from '../../core/collections.ts';
import { memoize } from '../../core/memoize.ts';
import type { Sighting } from '../../core/row.ts';
import { captionOf, type Form, formOf, isInSiteFrame, isSafeLink, sendingButtonsOf } from '../../forms/index.ts';
import { elementsByTag } from '../../html/document.ts';
import type { Page } from '../../html/page.ts';
import { attribute, closest, type Element, extentOf } from '../../html/tree.ts';
import { isAside, tagPathOf } from '../markup.ts';
import { isSameAddress, isSizeName } from '../pager/addresses.ts';
import { descriptionsOf, senseOf } from '../pager/captions.ts';
import { addressOf, clicking, isDisabled, type Move, moveTo } from '../pager/move.ts';
import { readPager } from '../pager/pager.ts';
import { setsOrder } from '../sort-links.ts';
import { distanceFromList, type Piece, type Surroundings, surroundingsOf } from '../surroundings.ts';
import { linksInMenu, type ListMenu, menusAround } from './menus.ts';

/** A link, button or option around a list that nothing explains. Only trying it shows whether it leads to more records. */
export interface Lead {
  caption: string;
  /** Where it stands in the source. */
  start: number;
  /** Null where pressing it takes a script. */
  move: Move | null;
  /** The parameters that it gives other values than the page's address has. */
  sets: [name: string, value: string][];
  keepsPath: boolean;
  /** Its caption is a year or a month. */
  isDated?: boolean;
  /** Its words or markup suggest that it changes something, so it has no move. */
  isRefused?: boolean;
  /** It is a control in a browser, and its move only says what to press. */
  isPressed?: boolean;
  /** The same for leads that stand in like places and change like parts of the address. */
  family: string;
  /** The select that it is an option of. */
  menu?: ListMenu;
  isBelow: boolean;
  /** How much source lies between it and the list. */
  distance: number;
  piece: Piece;
}

/** A longer caption is a headline. */
const MAX_CAPTION = 100;
/** A scripted button that stands further from the list, in characters of source, has other work. */
const NEAR_LIST = 600;
/** The same in pieces of text, where scripts have drawn much markup round each. */
const NEAR_PIECES = 6;

const FILE = /\.(?!(?:[sx]?html?|php\d?|aspx?|jspx?|jsf|cfm|cgi|pl|py|do|action)$)[a-z][a-z\d]{1,4}$/i;
export const YEAR_SHAPE = /(?<!\d)(?:19|20)\d\d(?!\d)/;

const isMain = (element: Element): boolean => element.tagName === 'main' || attribute(element, 'role') === 'main';

/** Whether markup says that a link leads to this page in another language or format. */
function isAlternative(element: Element): boolean {
  const isMarked = ['hreflang', 'lang', 'download'].some((name) => attribute(element, name) !== null);
  return isMarked || /alternate/i.test(attribute(element, 'rel') ?? '');
}

/** Whether a link is part of the menus that every page of the site has. A `<nav>` under the heading is the page's own. */
export function isInSiteMenu({ element, start }: Piece, { page }: Surroundings): boolean {
  if (closest(element, isMain)) return false;
  const heading = elementsByTag(page, 'h1').find((each) => !isInSiteFrame(each));
  // What stands above a header is its menu too.
  const title = elementsByTag(page, 'h1').find(isInSiteFrame);
  if (!isInSiteFrame(element)) return title !== undefined && start < (extentOf(title)?.start ?? 0);
  const isUnderHeading = heading !== undefined && start > (extentOf(heading)?.start ?? Infinity);
  return !isUnderHeading || closest(element, ({ tagName }) => tagName === 'footer') !== null;
}

/** The folder and depth of an address, which the lists of one family share. */
function patternOf({ pathname }: URL): string {
  const segments = pathname.split('/').filter(Boolean);
  return `${segments.length > 1 ? segments[0]?.replace(/\d+/g, '#') : ''}/${segments.length}`;
}

function linkLead(
  piece: Piece,
  address: string,
  surroundings: Surroundings,
  menu?: ListMenu,
): Omit<Lead, 'isBelow' | 'distance'> | null {
  const [{ element, start }, { page }] = [piece, surroundings];
  const [here, there] = [new URL(page.url), new URL(address)];
  const caption = piece.text || descriptionsOf(element)[0] || captionOf(element);
  const keepsPath = there.pathname === here.pathname;
  if (there.host !== here.host || (!keepsPath && FILE.test(there.pathname)) || isAlternative(element)) return null;
  const sets = [...there.searchParams].filter(
    ([name, value]) => value !== '' && !here.searchParams.getAll(name).includes(value),
  );
  const isDated = YEAR_SHAPE.test(caption) && caption.length < MAX_CAPTION / 4;
  const leadsUp = keepsPath ? sets.length === 0 : !there.search && here.pathname.startsWith(there.pathname);
  if (isSameAddress(address, page.url) || (leadsUp && !isDated)) return null;
  if (!keepsPath && !isDated && isInSiteMenu(piece, surroundings)) return null;
  const isSize = sets.length === 1 && sets.every(([name, value]) => isSizeName(name) && caption.includes(value));
  const isHeading = closest(element, ({ tagName }) => tagName === 'thead') !== null;
  if (isSize || isHeading || setsOrder(page, element, menu && address)) return null;
  const move = menu ? moveTo(page, address) : clicking(page, element);
  const names = sets.map(([name]) => name).toSorted();
  const kind = isDated ? 'dated' : `${keepsPath ? '' : patternOf(there)}?${names.join('&')}`;
  return {
    caption,
    start,
    move,
    sets,
    keepsPath,
    isDated,
    isRefused: !move,
    family: menu?.family ?? `${tagPathOf(element)} ${kind}`,
    menu,
    piece,
  };
}

/** Whether a button may turn pages by a search form: it gets, says nothing of searching, and sends a number for the place. */
function mayTurnPage(form: Form, element: Element): boolean {
  const button = sendingButtonsOf(form)
    .slice(1)
    .find(({ control }) => control.element === element);
  const sent = form.controls.filter((control) => control.type === 'hidden' || control.element === element);
  return (
    !!button?.onlyGets &&
    !button.saysRead &&
    !button.mayChange &&
    !button.isInRow &&
    sent.some(({ value }) => /^\d+$/.test(value))
  );
}

/** A button counts if its form has nothing to fill in or it may turn pages, and it comes back to the list's own address. */
function buttonLead(piece: Piece, surroundings: Surroundings): Omit<Lead, 'isBelow' | 'distance'> | null {
  const [{ element, start }, { page, list }] = [piece, surroundings];
  const caption = piece.text || captionOf(element);
  const lead = { caption, start, sets: [], keepsPath: true, family: tagPathOf(element), piece };
  const form = formOf(page, element);
  const isUnderList = list !== null && start >= list.end && start < list.end + NEAR_LIST;
  const hasFields = form?.controls.some((control) => control.type !== 'hidden' && !form.buttons.includes(control));
  if (form && hasFields && !(isUnderList && mayTurnPage(form, element))) return null;
  const move = clicking(page, element);
  if (move) return new URL(move.request.url).pathname === new URL(page.url).pathname ? { ...lead, move } : null;
  const isJump =
    /^#./.test(attribute(element, 'href') ?? '') || /^(?:mailto|tel):/i.test(attribute(element, 'href') ?? '');
  return isUnderList && !form && !isJump && caption && isSafeLink(page, element) ? { ...lead, move: null } : null;
}

/** The next page that the head names, as if it were a link under the list. */
function piecesInHead(page: Page): Piece[] {
  return elementsByTag(page, 'link')
    .filter((element) => attribute(element, 'rel')?.toLowerCase() === 'next')
    .map((element) => ({ text: 'rel=next', element, start: page.source.length, role: 'press' }));
}

const leadsAround = memoize((surroundings: Surroundings): Lead[] => {
  const { page, pieces, list } = surroundings;
  const pressed = [...pieces, ...piecesInHead(page)].flatMap((piece) => {
    if (piece.role !== 'press' || piece.text.length > MAX_CAPTION || isDisabled(piece.element)) return [];
    const address = addressOf(page, piece.element);
    return (address === null ? buttonLead(piece, surroundings) : linkLead(piece, address, surroundings)) ?? [];
  });
  const chosen = menusAround(surroundings).flatMap((menu) =>
    linksInMenu(surroundings, menu).flatMap(({ piece, address }) => linkLead(piece, address, surroundings, menu) ?? []),
  );
  return [...pressed, ...chosen].map((lead) => ({
    ...lead,
    isBelow: list !== null && lead.start >= list.end,
    distance: distanceFromList(surroundings, lead.start),
  }));
});

/** The selects that may narrow a page's list. One among the site's own menus does so only if it stands on a year. */
export function menusOn(page: Page, sightings: readonly Sighting[]): ListMenu[] {
  const surroundings = surroundingsOf(page, sightings);
  return menusAround(surroundings).filter(
    ({ piece, chosen }) => !isInSiteMenu(piece, surroundings) || YEAR_SHAPE.test(chosen?.label ?? ''),
  );
}

/** One text for all leads that send the same. */
export function targetOf({ move, start }: Pick<Lead, 'move' | 'start'>): string {
  return move ? `${move.request.url} ${Buffer.from(move.request.body ?? '').toString('latin1')}`.trim() : `${start}`;
}

/** The links and buttons outside a page's records that are not its pager, a sort, or the site's menu. */
export function leadsOn(page: Page, sightings: readonly Sighting[]): Lead[] {
  const leads = leadsAround(surroundingsOf(page, sightings));
  if (leads.length === 0) return leads;
  const { next, pages } = readPager(page, { sightings });
  const isNumbered = (lead: Lead): boolean => /^\W*\d{1,3}\W*$/.test(lead.caption);
  const paging = new Set([next, ...pages().values()].map((move) => move && targetOf({ move, start: 0 })));
  // "First", "Last" and "Previous" are of one family with the pager's numbers.
  const pagers = new Set(
    leads.filter((lead) => isNumbered(lead) && paging.has(targetOf(lead))).map(({ family }) => family),
  );
  const isPaging = (lead: Lead): boolean => paging.has(targetOf(lead)) || (next !== null && pagers.has(lead.family));
  return leads.filter((lead) => !isPaging(lead));
}

/** The first buttons under a list in a browser that have words, no address, and no known use. */
export function buttonsUnder(page: Page, sightings: readonly Sighting[]): Piece[] {
  const surroundings = surroundingsOf(page, sightings, true);
  const isUnexplained = (piece: Piece): boolean => {
    const { role, text, element } = piece;
    const isInForm =
      closest(element, ({ tagName }) => tagName === 'form') !== null && formOf(page, element)?.method === 'POST';
    const isButton = role === 'press' && addressOf(page, element) === null && !isDisabled(element) && !isInForm;
    const isOwn = !isAside(element, surroundings) && !isInSiteFrame(element) && !setsOrder(page, element);
    return (
      isButton &&
      isOwn &&
      /\p{L}/u.test(text) &&
      text.length <= MAX_CAPTION &&
      !senseOf(piece) &&
      isSafeLink(page, element)
    );
  };
  const end = surroundings.list?.end ?? Infinity;
  return surroundings.pieces
    .filter(({ start }) => start >= end)
    .slice(0, NEAR_PIECES)
    .filter(isUnexplained);
}

/** The lead that stands at a place in the source. */
export function leadAt(page: Page, sightings: readonly Sighting[], start: number): Lead | undefined {
  return leadsAround(surroundingsOf(page, sightings)).find((lead) => lead.start === start);
}

/** The link or button that makes a move, also where it is the pager's. */
export function leadWithMove(page: Page, sightings: readonly Sighting[], move: Move): Lead | undefined {
  const target = targetOf({ move, start: 0 });
  return leadsAround(surroundingsOf(page, sightings)).find((lead) => targetOf(lead) === target);
}

/** Leads by family, each target once. */
export function familiesOf(leads: Lead[]): Lead[][] {
  return [...groupBy(leads, ({ family }) => family).values()].map((members) =>
    [...groupBy(members, targetOf).values()].flatMap(
      (same) => same.find(({ piece }) => piece.text) ?? same.slice(0, 1),
    ),
  );
}

/** What a lead has in common with its like on the list's other pages. */
export function wordingOfLead({ caption }: Lead): string {
  return caption.replace(/\d+/g, '#');
}
