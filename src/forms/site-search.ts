import { folded } from '../core/folding.ts';
import { memoize } from '../core/memoize.ts';
import { SEARCH } from '../core/words/actions.ts';
import { containing } from '../core/words/match.ts';
import { WHOLE_SITE } from '../core/words/purposes.ts';
import { elementsByTag } from '../html/document.ts';
import type { Page } from '../html/page.ts';
import { isHidden, isHiddenByClass, visibleText } from '../html/text.ts';
import { attribute, closest, type Element, extentOf } from '../html/tree.ts';
import { isInSiteFrame, searchButtonOf } from './buttons.ts';
import { fieldsOf, isFilter } from './fields.ts';
import { type Form, formsOf } from './form.ts';
import { actionOf } from './request.ts';
import { wrapsPage } from './scope.ts';
import { attributeWords } from './wording.ts';

const searches = containing(SEARCH);
const namesSite = containing(WHOLE_SITE);

/** What is known besides a form's own markup. All of it may be left out. */
export interface FormContext {
  /** The columns of the list that the page shows, if it shows one. */
  columns?: string[];
  /** Other pages of the same site, such as its home page. */
  otherPages?: Page[];
}

/** A text box, and perhaps a choice of the part of the site. */
const MAX_BOX_FIELDS = 2;
/** Words are compared by this many letters, so that "dealer" meets "dealers". */
const STEM_LENGTH = 5;

/** What each sign adds to the case that a box searches the whole site. It does if the sum is above 0. */
const WEIGHTS = {
  /** It, or a copy of it, is in the header, menu or footer. */
  inSiteFrame: 3,
  /** In a side bar, a drawer or a hidden block, or outside the main part. */
  offCentre: 1.5,
  aboveHeading: 1,
  /** Drawn twice, for wide screens and for narrow ones. */
  hasTwin: 1,
  onOtherPages: 3,
  namesSite: 3,
  /** The page has a list, and the box leads away from it. */
  leavesList: 2,
  staysOnPage: -4,
  /** It is sent to an address below the page's own, or beside it in a folder. */
  staysInSection: -1.5,
  /** Its label shares a word with the page's heading or a column of its list. */
  namesSubject: -2,
  always: -1,
};

const SIDE_NAMES = /\b(?:side ?bar|drawer|off ?canvas|mobile|menu|header|masthead|navbar|top ?bar|widget)\b/i;

const isMain = (element: Element): boolean => element.tagName === 'main' || attribute(element, 'role') === 'main';
const isFramed = (element: Element): boolean => isInSiteFrame(element) && !closest(element, isMain);
const startOf = (element: Element): number => extentOf(element)?.start ?? 0;

/** The heading that says what a page is about, as opposed to the site's name. */
export const mainHeadingOf = (page: Page): Element | undefined =>
  elementsByTag(page, 'h1').find((element) => !isInSiteFrame(element));

function targetOf(form: Form): URL | null {
  return URL.parse(actionOf(form, searchButtonOf(form)) ?? '');
}

/** Where a form is sent, with the hidden fields that may name a page there. */
export function formRoute(form: Form): string {
  const target = targetOf(form);
  const hidden = form.controls.filter(({ type, value }) => type === 'hidden' && /^[\w:/.-]{1,20}$/.test(value));
  const isShared = /\.\w+$|^\/$/.test(target?.pathname ?? '');
  const page = isShared ? [target?.search, ...hidden.map(({ name, value }) => `${name}=${value}`).sort()] : [];
  return `${target?.host}${target?.pathname}${page.join('&')}`;
}

/** Where a form is sent and what it asks, which is the same for its copies. */
export const formSignature = memoize((form: Form) =>
  [
    formRoute(form),
    ...fieldsOf(form)
      .map(({ name }) => name)
      .sort(),
  ].join(' '),
);

/** Whether a form comes back to its page. Where one script serves every page, that takes the page's parameters too. */
function staysOnPage(form: Form, here: URL, target: URL): boolean {
  if (target.host !== here.host || target.pathname !== here.pathname) return false;
  const hidden = form.controls.filter(({ type, name }) => type === 'hidden' && here.searchParams.has(name));
  if (hidden.some(({ name, value }) => here.searchParams.get(name) !== value)) return false;
  const isFront = /^\/(?:(?:index|default)\.\w+)?$/i.test(here.pathname);
  return (
    !isFront || hidden.length > 0 || (form.method === 'POST' && here.search !== '' && target.search === here.search)
  );
}

function staysInSection(here: URL, target: URL): boolean {
  const [own, other] = [here, target].map(({ pathname }) => pathname.split('/').filter(Boolean));
  // A first folder of two letters is a language, and holds the whole site.
  const depth = /^[a-z]{2}(?:[-_][a-z]{2})?$/i.test(own?.[0] ?? '') ? 1 : 0;
  return here.host === target.host && own?.[depth] !== undefined && own[depth] === other?.[depth];
}

function stemsOf(text: string): string[] {
  // Scripts without spaces are compared by pairs of characters.
  const words = text.replaceAll(searches.exec(text)?.[0] ?? ' ', ' ').match(/\p{sc=Han}{2}|[^\P{L}\p{sc=Han}]{4,}/gu);
  return (words ?? []).map((word) => folded(word).slice(0, STEM_LENGTH));
}

function signsOf(
  form: Form,
  box: Element,
  { columns, otherPages = [] }: FormContext,
): Record<keyof typeof WEIGHTS, boolean> {
  const { page } = form;
  const [here, target] = [URL.parse(page.url), targetOf(form)];
  const heading = mainHeadingOf(page);
  const isInMain = closest(box, isMain) !== null;
  const isSide = (part: Element): boolean =>
    !/^(?:body|html)$/.test(part.tagName) &&
    (part.tagName === 'aside' ||
      isHidden(part) ||
      isHiddenByClass(part) ||
      SIDE_NAMES.test(attributeWords(part, ['id', 'class'])));
  const wording = [
    ...fieldsOf(form).map(({ label }) => label),
    attribute(box, 'placeholder'),
    searchButtonOf(form)?.label,
  ].join(' ');
  const subject = new Set(stemsOf([heading ? visibleText(heading) : '', ...(columns ?? [])].join(' ')));
  const signature = formSignature(form);
  const isCopy = (other: Form): boolean =>
    other !== form && other.method === form.method && formSignature(other) === signature;
  const twins = formsOf(page).filter(isCopy);
  // A form around the whole page is sent to that page whatever its box searches.
  const isRouted = here !== null && target !== null && !wrapsPage(form);
  const comesBack = isRouted && target.pathname === here.pathname;
  const stays = isRouted && staysOnPage(form, here, target);
  const isNear = isRouted && !comesBack && staysInSection(here, target);
  return {
    inSiteFrame: isFramed(box) || twins.some(({ element }) => isFramed(element)),
    offCentre: closest(box, isSide) !== null || (!isInMain && elementsByTag(page, 'main').length > 0),
    aboveHeading: heading !== undefined && startOf(box) < startOf(heading),
    hasTwin: twins.length > 0,
    onOtherPages: !stays && otherPages.some((other) => other.url !== page.url && formsOf(other).some(isCopy)),
    namesSite: namesSite.test(`${wording} ${attributeWords(form.element, ['id', 'class', 'action', 'aria-label'])}`),
    leavesList: columns !== undefined && isRouted && !stays && !isNear && (!comesBack || here.search !== ''),
    staysOnPage: stays && !(isFramed(box) && !attribute(form.element, 'action') && !columns),
    staysInSection: isNear,
    namesSubject: stemsOf(wording).some((stem) => subject.has(stem)),
    always: true,
  };
}

/** Whether a form is the box that searches a whole site, rather than a search of what its own page is about. */
export function isSiteSearch(form: Form, surroundings: FormContext = {}): boolean {
  const filters = fieldsOf(form).filter(isFilter);
  const [typed, ...others] = filters.filter(({ choices }) => choices === null);
  const box = form.controls.find(({ key }) => key === typed?.name);
  if (!box || others.length > 0 || filters.length > MAX_BOX_FIELDS) return false;
  const shown: Record<string, boolean> = signsOf(form, box.element, surroundings);
  return Object.entries(WEIGHTS).reduce((sum, [sign, weight]) => sum + (shown[sign] ? weight : 0), 0) > 0;
}
