import { groupBy } from '../core/collections.ts';
import type { Field } from '../core/query.ts';
import type { Page } from '../html/page.ts';
import { isHidden } from '../html/text.ts';
import { closest } from '../html/tree.ts';
import { isInSiteFrame, searchButtonOf } from './buttons.ts';
import { evidenceOf } from './evidence.ts';
import { fieldsOf, isFilter } from './fields.ts';
import { type Form, formsOf } from './form.ts';
import { judgeForm, NAVIGATING } from './judge.ts';
import { actionOf } from './request.ts';
import { formSignature, isSiteSearch, type FormContext } from './site-search.ts';

/** What each sign adds to a form's claim to be the page's own search. The model's confidence adds up to 1. */
const MERIT = {
  judgedSearch: 2,
  /** For each doubling of a search form's fields, up to `MAX_DOUBLINGS`. */
  fields: 1,
  /** A page about a database usually shows the results too. */
  sentToOwnPage: 0.75,
  siteWide: -2.5,
  inSiteFrame: -1,
  hidden: -1,
  sentElsewhere: -8,
};
const MAX_DOUBLINGS = 3;
/** A form whose merit is within this of the first one's is its rival. */
const RIVAL_MARGIN = 2;

/** The name of a field that says where in a list to go on. */
const PLACE_IN_LIST = /^(?:p|pg|page.*|offset|start(?:_?(?:at|row|index|rec(?:ord)?))?)$/i;

/** A form that could search the page's database. */
export interface RankedForm {
  form: Form;
  /** It is the box that searches the whole site, so that a list on the page comes before it. */
  siteWide: boolean;
  /** It is not the first, and could well be the one that the user means. */
  rival: boolean;
}

function isFramed(form: Form): boolean {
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
  return !isFramed(form) && (filters.length > 1 || !NAVIGATING.some((sign) => signs.has(sign)));
}

function meritOf(form: Form, siteWide: boolean): number {
  const { kind, confidence } = judgeForm(form);
  const doublings = Math.min(MAX_DOUBLINGS, Math.log2(filtersOf(form)));
  const here = URL.parse(form.page.url);
  const target = URL.parse(actionOf(form, searchButtonOf(form)) ?? '');
  const siteOf = (url: URL | null): string | undefined => url?.hostname.split('.').slice(-2).join('.');
  return (
    confidence +
    (kind === 'search' ? MERIT.judgedSearch + MERIT.fields * doublings : 0) +
    MERIT.sentToOwnPage * Number(target?.pathname === here?.pathname) +
    MERIT.siteWide * Number(siteWide) +
    MERIT.inSiteFrame * Number(isFramed(form)) +
    MERIT.hidden * Number(closest(form.element, isHidden) !== null) +
    MERIT.sentElsewhere * Number(siteOf(target) !== siteOf(here))
  );
}

/** The forms that are safe to send and could search the page's database, best first. Of copies, only the best is given. */
export function rankSearchForms(page: Page, surroundings: FormContext = {}): RankedForm[] {
  const scored = formsOf(page)
    .filter(canSearch)
    .map((form) => {
      const siteWide = isSiteSearch(form, surroundings);
      return { form, siteWide, merit: meritOf(form, siteWide) };
    });
  scored.sort((left, right) => right.merit - left.merit);
  const copies = groupBy(scored, ({ form }) => formSignature(form));
  const least = (scored[0]?.merit ?? 0) - RIVAL_MARGIN;
  return [...copies.values()]
    .flatMap((same) => same.slice(0, 1))
    .map(({ form, siteWide, merit }, place) => ({ form, siteWide, rival: place > 0 && !siteWide && merit >= least }));
}

/** The form that searches the page's database, or null if no form that could do so is safe to send. */
export function chooseSearchForm(page: Page): Form | null {
  return rankSearchForms(page)[0]?.form ?? null;
}
