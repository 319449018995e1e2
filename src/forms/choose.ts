import type { Field } from '../core/query.ts';
import type { Page } from '../html/page.ts';
import { isHidden } from '../html/text.ts';
import { closest } from '../html/tree.ts';
import { isInSiteFrame, searchButtonOf } from './buttons.ts';
import { evidenceOf } from './evidence.ts';
import { fieldsOf, isFilter } from './fields.ts';
import { type Form, formsOf } from './form.ts';
import { judgeForm } from './judge.ts';
import { actionOf } from './request.ts';

/** What each sign adds to a form's claim to be the page's own search. The model's confidence adds up to 1. */
const MERIT = {
  judgedSearch: 2,
  /** For each doubling of a search form's fields, up to `MAX_DOUBLINGS`. */
  fields: 1,
  /** A page about a database usually shows the results too. */
  sentToOwnPage: 0.75,
  inSiteFrame: -3.5,
  hidden: -1,
  sentElsewhere: -8,
};
const MAX_DOUBLINGS = 3;

/** Signs of a form that jumps to a page or sets the site's language, and asks nothing of a database. */
const NAVIGATING = ['select of links', 'navigation in name', 'navigation in form'];

/** The name of a field that says where in a list to go on. */
const PLACE_IN_LIST = /^(?:p|pg|page.*|offset|start(?:_?(?:at|row|index|rec(?:ord)?))?)$/i;

/** Whether a form is the box that a site puts on every page, which may search other things than the page lists. */
function isSiteSearch(form: Form): boolean {
  return isInSiteFrame(searchButtonOf(form)?.element ?? form.element);
}

function filtersOf(form: Form): number {
  return fieldsOf(form).filter(isFilter).length;
}

function canSearch(form: Form): boolean {
  const { kind, submittable } = judgeForm(form);
  const filters = fieldsOf(form).filter(isFilter);
  const isJump = ({ name, initial, choices }: Field): boolean =>
    PLACE_IN_LIST.test(name) && (kind !== 'search' || (!choices && /^\d+$/.test(String(initial))));
  if (!submittable || filters.every(isJump)) return false;
  if (kind === 'search') return true;
  const signs = evidenceOf(form);
  return !isSiteSearch(form) && (filters.length > 1 || !NAVIGATING.some((sign) => signs.has(sign)));
}

function meritOf(form: Form): number {
  const { kind, confidence } = judgeForm(form);
  const doublings = Math.min(MAX_DOUBLINGS, Math.log2(filtersOf(form)));
  const here = URL.parse(form.page.url);
  const target = URL.parse(actionOf(form, searchButtonOf(form)) ?? '');
  const siteOf = (url: URL | null): string | undefined => url?.hostname.split('.').slice(-2).join('.');
  return (
    confidence +
    (kind === 'search' ? MERIT.judgedSearch + MERIT.fields * doublings : 0) +
    MERIT.sentToOwnPage * Number(target?.pathname === here?.pathname) +
    MERIT.inSiteFrame * Number(isSiteSearch(form)) +
    MERIT.hidden * Number(closest(form.element, isHidden) !== null) +
    MERIT.sentElsewhere * Number(siteOf(target) !== siteOf(here))
  );
}

/** The form that searches the page's database, or null if no form that could do so is safe to send. */
export function chooseSearchForm(page: Page): Form | null {
  const ranked = formsOf(page)
    .filter(canSearch)
    .map((form) => ({ form, merit: meritOf(form) }));
  return ranked.sort((left, right) => right.merit - left.merit)[0]?.form ?? null;
}
