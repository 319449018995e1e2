import { DredgeError } from '../../../core/errors.ts';
import { withoutPasswords } from '../../../core/secrets/addresses.ts';
import * as words from '../../../core/words/gates.ts';
import { containing } from '../../../core/words/match.ts';
import { chooseSearchForm, type Form, formOf, formsOf, isSiteSearch, type Menu } from '../../../forms/index.ts';
import { elementsByTag } from '../../../html/document.ts';
import { visibleText } from '../../../html/text.ts';
import { type Element, extentOf } from '../../../html/tree.ts';
import { linkFrom, readPager, readStatement } from '../../../results/index.ts';
import { type Lead, leadsOn, menusOn, YEAR_SHAPE } from '../../../results/leads/leads.ts';
import { yearControlsOn } from '../../../results/leads/presses.ts';
import { clicking } from '../../../results/pager/move.ts';
import { unwrittenPagerOn } from '../../../results/pager/unwritten.ts';
import { holdsJson } from '../../../sources/document.ts';
import { stopAtBarrier } from '../read.ts';
import { addressOfPage } from './addresses.ts';
import { NO_QUERY, type HttpPage, type Client } from './client.ts';

const namesTeaser = containing(words.TEASER);

/** Beside controls that only scripts use, a shorter list is a menu or a teaser, and a longer one is what they filter. */
const MIN_STATIC_ROWS = 20;
/** The rows that sites show before scrolling brings more. */
const PAGE_SIZES = [6, 8, 9, 10, 12, 15, 16, 18, 20, 21, 24, 25, 30, 32, 36, 40, 48, 50, 60, 100];
/** A pager that shows ten numbers at a time leads back from page 100 in as many steps as this. */
const MAX_STEPS_BACK = 20;

/** Whether a page shows records, and pages or counts them as well. Menus and help texts do neither. */
export function plainlyLists({ page, rows, verdict }: HttpPage): boolean {
  if (verdict.kind !== 'results') return false;
  const { sightings } = rows;
  const { total, range, cap } = readStatement(page, sightings);
  const pager = readPager(page, { sightings });
  // Any other count may be of something else, such as the size of the index.
  const isCounted = range !== undefined || cap !== undefined || total?.count === sightings.length;
  return isCounted || pager.next !== null || pager.needsScripts || pager.pages().size > 0;
}

/** Whether a page has scripts, and no long list that shows that it works without them. */
export function mayBeScripted({ page, rows }: HttpPage): boolean {
  return elementsByTag(page, 'script').length > 0 && rows.sightings.length < MIN_STATIC_ROWS;
}

/** Whether a page shows that there are more records, and only a script can fetch them. */
export function pagesByScript({ page, rows, verdict }: HttpPage): boolean {
  if (verdict.kind !== 'results' || !readPager(page, rows).needsScripts) return false;
  return (readStatement(page, rows.sightings).total?.count ?? Infinity) > rows.sightings.length;
}

/**
 * Whether a page with scripts counts more records than it shows, or has a place for a pager or as many rows as a page
 * would, and neither leads on nor says that it holds any back.
 */
export function mayGoOnByScript({ page, rows: { sightings }, answer, pager }: HttpPage): boolean {
  if (answer.kind !== 'results') return false;
  const { total } = readStatement(page, sightings);
  const isShort = total
    ? total.count > sightings.length
    : PAGE_SIZES.includes(sightings.length) || unwrittenPagerOn(page, sightings.at(-1) ?? null) !== null;
  const isEnd = !pager.next && !answer.next && pager.pages().size === 0 && !answer.cap;
  return isShort && isEnd && elementsByTag(page, 'script').length > 0;
}

/** Whether a list came with its page, and only scripts bring those of other years. */
export function choosesYearByScript({ page, rows, verdict }: HttpPage): boolean {
  const isScripted = ({ piece }: Lead): boolean => clicking(page, piece.element) === null;
  const hasScripts = elementsByTag(page, 'script').length > 0;
  if (verdict.kind !== 'results' || !hasScripts) return false;
  const isScriptedMenu = ({ element, chosen }: Menu): boolean =>
    YEAR_SHAPE.test(chosen?.label ?? '') &&
    !formOf(page, element) &&
    !leadsOn(page, rows.sightings).some(({ menu }) => menu?.element === element);
  return yearControlsOn(page, rows.sightings).some(isScripted) || menusOn(page, rows.sightings).some(isScriptedMenu);
}

function hasOwnSearch({ page }: HttpPage): boolean {
  const form = chooseSearchForm(page);
  return form !== null && !isSiteSearch(form);
}

/** The page that holds the search or the list: the one at the address, or a frame in it. */
export async function enter(client: Client): Promise<HttpPage> {
  const outer = await client.open({ method: 'GET', url: client.url }, { ...NO_QUERY, isStart: true });
  const { response, verdict } = outer;
  if (holdsJson(response) && response.status < 400) return outer;
  if (response.status >= 400 || !hasOwnSearch(outer)) stopAtBarrier(verdict);
  if (response.status >= 400) {
    const advice = response.status < 500 ? 'Check the address in a browser.' : 'Try again later.';
    throw new DredgeError(`${withoutPasswords(response.url)} answers with status ${response.status}. ${advice}`);
  }
  const holdsChosenForm = typeof client.form === 'number' && formsOf(outer.page).length > 0;
  if (holdsChosenForm || hasOwnSearch(outer) || plainlyLists(outer)) return outer;
  return (await client.findFrame(outer, (frame) => hasOwnSearch(frame) || plainlyLists(frame))) ?? outer;
}

/** Whether the list on a page is headed as a selection, such as "Recently added". */
export function showsTeaser({ page, rows }: HttpPage): boolean {
  const listStart = rows.sightings[0]?.start ?? 0;
  const startOf = (heading: Element): number => extentOf(heading)?.start ?? 0;
  const nearest = ['h1', 'h2', 'h3', 'h4', 'caption']
    .flatMap((tag) => elementsByTag(page, tag))
    .filter((heading) => startOf(heading) < listStart)
    .toSorted((left, right) => startOf(left) - startOf(right))
    .at(-1);
  return nearest !== undefined && namesTeaser.test(visibleText(nearest));
}

/** What a harvest is about, where that is not simply the database behind a form. */
export interface Subject {
  /** For the coverage account. */
  scope?: string;
  /** For the user, at the start. */
  notice?: string;
}

function isLaterPage({ page, rows, pager }: HttpPage): boolean {
  const { sightings } = rows;
  if (pager.countsDownFrom) return false;
  return (readPager(page, { sightings }).current ?? 1) > 1 || (readStatement(page, sightings).range?.first ?? 1) > 1;
}

async function stepBack(client: Client, { page, rows }: HttpPage): Promise<HttpPage | null> {
  const { current, next, pages } = readPager(page, { sightings: rows.sightings });
  const lowest = Math.min(...pages().keys());
  const url =
    current && next?.link && addressOfPage(1, { page: current, url: page.url }, { page: current + 1, url: next.link });
  const request =
    lowest === 1 || !url ? lowest < (current ?? Infinity) && pages().get(lowest)?.request : linkFrom(page, url);
  return request ? client.openAnswer(request, NO_QUERY) : null;
}

/** The first page of the listing that the user's address is a page of, as far back as its pager leads. */
export async function rewind(client: Client, start: HttpPage): Promise<Subject & { first: HttpPage }> {
  let first = start;
  for (let steps = 0; steps < MAX_STEPS_BACK && isLaterPage(first); steps++) {
    const earlier = await stepBack(client, first);
    if (earlier?.verdict.kind !== 'results') break;
    first = earlier;
  }
  const scope = `the list at ${first.page.url}${isLaterPage(first) ? ', from that page on' : ''}`;
  const why =
    first === start ? 'The page is a list, with no search form of its own' : 'The address is a later page of a list';
  return { first, scope, notice: `${why}. The harvest is about ${scope}.` };
}

/** What the harvest is about when the address is a page of results, whose form may keep or drop its filters. */
export function scopeOfForm(start: HttpPage, form: Form): Subject {
  if (!plainlyLists(start)) return {};
  const given = [...new URL(start.page.url).searchParams].filter(([, value]) => value);
  const kept = given.filter(([name, value]) =>
    form.controls.some((control) => control.type === 'hidden' && control.name === name && control.value === value),
  );
  const dropped = given.filter((pair) => !kept.includes(pair));
  const written = (pairs: [string, string][]): string => pairs.map((pair) => pair.join('=')).join(', ');
  const scope = kept.length > 0 ? `what the form finds with ${written(kept)}, which the address sets` : undefined;
  if (dropped.length === 0) return scope ? { scope, notice: `The harvest is about ${scope}.` } : {};
  const notice =
    `The address is a page of results (${written(dropped)}). The harvest is about ${scope ?? 'all that the form finds'}. ` +
    'To keep a field as it is, give it with --set NAME=VALUE.';
  return { scope, notice };
}
