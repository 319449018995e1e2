import { DredgeError, InputError } from '../../../core/errors.ts';
import * as words from '../../../core/words/gates.ts';
import { containing } from '../../../core/words/match.ts';
import { actionOf, chooseSearchForm, type Form, fieldsOf, formsOf, judgeForm } from '../../../forms/index.ts';
import { elementsByTag } from '../../../html/document.ts';
import { visibleText } from '../../../html/text.ts';
import { type Element, extentOf } from '../../../html/tree.ts';
import { readPager, readStatement } from '../../../results/index.ts';
import { stopAtBarrier } from '../answer.ts';
import { isSiteBox } from './site-box.ts';
import { NO_QUERY, type Visit, type Visitor } from './visitor.ts';

const namesTeaser = containing(words.TEASER);

/** Beside controls that only scripts use, a shorter list is a menu or a teaser, and a longer one is what they filter. */
const MIN_STATIC_ROWS = 20;

/** Whether a page shows records, and pages or counts them as well. Menus and help texts do neither. */
export function plainlyLists({ page, look }: Visit): boolean {
  if (look.verdict.kind !== 'results') return false;
  const { sightings } = look.rows;
  const { total, range, cap } = readStatement(page, sightings);
  const pager = readPager(page, { sightings });
  // Any other count may be of something else, such as the size of the index.
  const isCounted = range !== undefined || cap !== undefined || total?.count === sightings.length;
  return isCounted || pager.next !== null || pager.needsScripts || pager.pages().size > 0;
}

/** Whether a page has scripts, and no long list that shows that it works without them. */
export function mayBeScripted({ page, look }: Visit): boolean {
  return elementsByTag(page, 'script').length > 0 && look.rows.sightings.length < MIN_STATIC_ROWS;
}

/** Whether a page shows that there are more records, and only a script can fetch them. */
export function pagesByScript({ page, look: { rows, verdict } }: Visit): boolean {
  if (verdict.kind !== 'results' || !readPager(page, rows).needsScripts) return false;
  return (readStatement(page, rows.sightings).total?.count ?? Infinity) > rows.sightings.length;
}

function hasOwnSearch({ page }: Visit): boolean {
  const form = chooseSearchForm(page);
  return form !== null && !isSiteBox(form);
}

/** The page that holds the search or the list: the one at the address, or a frame in it. */
export async function enter(visitor: Visitor, url: string, formNumber?: number): Promise<Visit> {
  const outer = await visitor.visit({ method: 'GET', url }, NO_QUERY);
  const { response, look } = outer;
  if (response.status >= 400 || !hasOwnSearch(outer)) stopAtBarrier(look.verdict);
  if (response.status >= 400) {
    const advice = response.status < 500 ? 'Check the address in a browser.' : 'Try again later.';
    throw new DredgeError(`${response.url} answers with status ${response.status}. ${advice}`);
  }
  const holdsChosenForm = formNumber !== undefined && formsOf(outer.page).length > 0;
  if (holdsChosenForm || hasOwnSearch(outer) || plainlyLists(outer)) return outer;
  return (await visitor.findFrame(outer, (frame) => hasOwnSearch(frame) || plainlyLists(frame))) ?? outer;
}

function numberedForm({ page }: Visit, number: number): Form {
  const forms = formsOf(page);
  const form = forms[number];
  const advice = '`dredge inspect` on the same address shows its forms.';
  if (!form) {
    const present = forms.length === 0 ? 'none' : forms.length === 1 ? 'only form 0' : `forms 0 to ${forms.length - 1}`;
    throw new InputError(`There is no form ${number}: the page has ${present}. ${advice}`);
  }
  // The user may know a search form that Dredge does not recognise.
  const { submittable, undecided, reason } = judgeForm(form);
  if (submittable || undecided) return form;
  throw new InputError(`Dredge does not send form ${number}: ${reason}. ${advice}`);
}

/** The form to search by, or null if the page is a listing or has none. */
export function formToUse(start: Visit, formNumber?: number): Form | null {
  if (formNumber !== undefined) return numberedForm(start, formNumber);
  const form = chooseSearchForm(start.page);
  // The box in a listing's header searches the whole site, and the user pointed at the list.
  return form && isSiteBox(form) && isListing(start, form) ? null : form;
}

/** Whether a page is a list in its own right, rather than what its search box leads to. */
function isListing(start: Visit, box: Form): boolean {
  const searchesHere = new URL(actionOf(box) ?? start.page.url).pathname === new URL(start.page.url).pathname;
  const carriesQuery = fieldsOf(box).some(({ choices, initial }) => !choices && initial !== '');
  const isRouted = box.controls.some(
    ({ type, name, value }) => type === 'hidden' && new URL(start.page.url).searchParams.get(name) !== value,
  );
  return plainlyLists(start) && !carriesQuery && (!searchesHere || isRouted) && !showsTeaser(start);
}

/** Whether the list on a page is headed as a selection, such as "Recently added". */
export function showsTeaser({ page, look }: Visit): boolean {
  const listStart = look.rows.sightings[0]?.start ?? 0;
  const startOf = (heading: Element): number => extentOf(heading)?.start ?? 0;
  const nearest = ['h1', 'h2', 'h3', 'h4', 'caption']
    .flatMap((tag) => elementsByTag(page, tag))
    .filter((heading) => startOf(heading) < listStart)
    .toSorted((left, right) => startOf(left) - startOf(right))
    .at(-1);
  return nearest !== undefined && namesTeaser.test(visibleText(nearest));
}
