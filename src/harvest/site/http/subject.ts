import { best, commonest } from '../../../core/collections.ts';
import { counted } from '../../../core/describe.ts';
import { InputError } from '../../../core/errors.ts';
import { textsOf } from '../../../core/row.ts';
import { findCandidates } from '../../../extract/index.ts';
import * as forms from '../../../forms/index.ts';
import { documentOf, elementsByTag } from '../../../html/document.ts';
import { isHidden, visibleText } from '../../../html/text.ts';
import { attribute, closest, type Element, isElement } from '../../../html/tree.ts';
import type { Decision } from '../../../recipe/site.ts';
import { readPager } from '../../../results/index.ts';
import { filledColumnsOf, haveSameColumns } from '../../../results/leads/likeness.ts';
import { isAside } from '../../../results/markup.ts';
import { findPageField } from '../../../results/pager/select.ts';
import { surroundingsOf } from '../../../results/surroundings.ts';
import { agreementIn } from '../consent.ts';
import { type Learner, noteDecision } from '../knowledge.ts';
import { unlessLost } from '../read.ts';
import { fieldNamed } from '../settings.ts';
import type { Client, HttpPage } from './client.ts';
import { plainlyLists, showsTeaser } from './entrance.ts';
import { formBehindBox, wordListedOn } from './rival-form.ts';

/** A list that nothing counts or pages is a table of records from this size on, and a teaser up to that one. */
const TABLE = { rows: 5, columns: 2 };
export const MAX_TEASER_ROWS = 12;
/** A page that waits for its scripts says no more than this, in characters, outside the site's frame. */
const MAX_WAITING_TEXT = 600;
/** Another list is a rival if it is this likely to be the page's results. */
const RIVAL_LIST = { confidence: 0.15, rows: 3 };

/** The form that a harvest searches by, or none, and why. */
export interface FormChoice extends Decision {
  form: forms.Form | null;
  /** The form searches the whole site, so anything that the page itself offers comes first. */
  isLastResort?: boolean;
  /** A box that lists records otherwise than the page does, with its answer for one of their words. */
  other?: { box: forms.Form; answer: HttpPage };
}

/** A message names this many forms. */
const MAX_NAMED_FORMS = 3;

function describeForm(form: forms.Form): string {
  const labels = forms.fieldsOf(form).map(({ label, name }) => label || name);
  return `form ${form.index} (${[...labels.slice(0, 3), ...(labels.length > 3 ? ['…'] : [])].join(', ')})`;
}

export const asRival = (form: forms.Form): Decision['rivals'][number] => ({
  what: describeForm(form),
  option: `--form ${form.index}`,
});
export const NO_FORM = { taken: 'no form', evidence: "The page's search box searches the site, and not its list." };
export const OWN_LIST = { what: "the page's own list", option: '--form none' };

/** The forms of a page's own that show no sign of what they do. */
function undecidedOn(page: HttpPage['page']): forms.Form[] {
  return forms
    .formsOf(page)
    .filter((form) => forms.judgeForm(form).undecided && forms.actionOf(form) && !forms.isInSiteFrame(form.element));
}

/**
 * The form of selects that is all that a page offers, besides a selection of records. The user gave the page as a search,
 * so this is it in any language. Under a login it may as well set something in the user's account.
 */
function soleChooserOn({ session }: Client, start: HttpPage): forms.Form | undefined {
  const [form, another] = start.verdict.kind === 'results' && !showsTeaser(start) ? [] : undecidedOn(start.page);
  if (!form || another || session.isLoggedIn || forms.seemsToPostAside(form)) return undefined;
  // What is posted with a record's number may be stored on that record.
  const isPlain = ({ type, value }: forms.Control): boolean =>
    type === 'hidden' ? !/^\d+$/.test(value) : /^(?:select|submit|image)$/.test(type);
  return form.controls.every(isPlain) && forms.fieldsOf(form).some(forms.isFilter) ? form : undefined;
}

/** What to tell of the forms of a page that has no search form: each that the user's word would let Dredge send. */
export function adviceOnForms(page: HttpPage['page']): string {
  const advice = undecidedOn(page)
    .slice(0, MAX_NAMED_FORMS)
    .map(
      (form) =>
        `Dredge does not send ${describeForm(form)}: ${forms.judgeForm(form).reason}. ` +
        `If you know that it only searches, add --form ${form.index}.`,
    );
  return advice.join(' ');
}

function numberedForm({ page }: HttpPage, number: number): forms.Form {
  const all = forms.formsOf(page);
  const form = all[number];
  const advice = '`dredge inspect` on the same address shows its forms.';
  if (!form) {
    const present = all.length === 0 ? 'none' : all.length === 1 ? 'only form 0' : `forms 0 to ${all.length - 1}`;
    throw new InputError(`There is no form ${number}: the page has ${present}. ${advice}`);
  }
  // The user may know a search form that Dredge does not recognise.
  const { submittable, undecided, reason } = forms.judgeForm(form);
  if (submittable || undecided) return form;
  throw new InputError(`Dredge does not send form ${number}: ${reason}. ${advice}`);
}

/** Whether a page shows records in its own right. */
function showsTable(start: HttpPage): boolean {
  const { sightings } = start.rows;
  const isTable = sightings.length >= TABLE.rows && filledColumnsOf(sightings).length >= TABLE.columns;
  return start.verdict.kind === 'results' && (isTable || plainlyLists(start)) && !showsTeaser(start);
}

/** The form that only sorts a list whose pages do not hold all that it counts. Its other end shows more. */
function sorterOfCutList({ page, rows, answer, pager }: HttpPage): forms.Form | undefined {
  const lastPage = answer.next ? Math.max(answer.pages ?? 0, ...pager.pages().keys()) : 1;
  const isCut =
    answer.cap !== undefined || (lastPage > 0 && (answer.total?.count ?? 0) > lastPage * rows.sightings.length);
  const onlySorts = (form: forms.Form): boolean => {
    const fields = forms.fieldsOf(form);
    const isOwn = form.method === 'GET' && forms.judgeForm(form).submittable && !forms.isInSiteFrame(form.element);
    return isOwn && fields.some(({ hint }) => hint === 'sort') && !fields.some(forms.isFilter);
  };
  return isCut ? forms.formsOf(page).find(onlySorts) : undefined;
}

/** Whether a page is what a search box leads to. */
function answers({ page }: HttpPage, box: forms.Form): boolean {
  const here = new URL(page.url);
  const carriesQuery = forms.fieldsOf(box).some(({ choices, initial }) => !choices && initial !== '');
  const isRouted = box.controls.some(
    ({ type, name, value }) => type === 'hidden' && here.searchParams.get(name) !== value,
  );
  return carriesQuery || (new URL(forms.actionOf(box) ?? page.url).pathname === here.pathname && !isRouted);
}

async function searchFor(client: Client, start: HttpPage, box: forms.Form, word?: string): Promise<HttpPage | null> {
  const field = forms.fieldsOf(box).find(({ choices, initial }) => !choices && initial === '');
  const needsConsent = Object.keys(agreementIn(box)).length > 0;
  if (!field || !word || needsConsent || forms.actionOf(box) === null) return null;
  const query = { [field.name]: word };
  const request = forms.submit(box, { settings: query });
  return unlessLost(client.peek(request, { query, terms: [word], page: 1 }, start.rows.template));
}

/** Whether a lone box found one of the page's records. Null if its answer shows nothing either way. */
function findsListed(start: HttpPage, found: HttpPage | null): boolean | null {
  const { sightings } = start.rows;
  const row = sightings[sightings.length >> 1];
  if (!found || found.verdict.kind === 'error') return null;
  const isListed = (url: string | null): boolean => url !== null && sightings.some((own) => own.url === url);
  // A search with one match may lead straight to that record's page.
  if (isListed(found.page.url)) return true;
  if (found.rows.fit === 'fits' && haveSameColumns(sightings, found.rows.sightings))
    return found.rows.sightings.some(({ url, text }) => isListed(url) || text === row?.text);
  // A few records in another layout are a selection from what the box finds.
  const isSelection = sightings.length <= MAX_TEASER_ROWS && !plainlyLists(start);
  return isSelection && (findCandidates(found.page)[0]?.sightings.some(({ url }) => isListed(url)) ?? false);
}

/** A box's answer, if it has other columns or links than the page's own list. The two would not make one table. */
async function listOtherwise(client: Client, start: HttpPage, box: forms.Form): Promise<HttpPage | null> {
  const { sightings } = start.rows;
  const columns = filledColumnsOf(sightings).map((name) => sightings.flatMap(({ values }) => textsOf(values[name])));
  const longest = best(columns, (texts) => texts.join().length) ?? [];
  const word = commonest(longest.flatMap((text) => text.split(' ').filter((each) => /^\p{L}{5,}$/u.test(each))));
  const found = await searchFor(client, start, box, word);
  const rows = found?.answer.kind === 'results' ? found.answer.sightings : [];
  const [column = ''] = filledColumnsOf(sightings);
  const pathOf = (url: string | null): string | undefined => URL.parse(url ?? '')?.pathname;
  const paths = new Map(sightings.map(({ values, url }) => [values[column], pathOf(url)]));
  const shared = rows.filter(({ values }) => values[column] && paths.has(values[column]));
  const linksElsewhere =
    shared.length > 1 && shared.every(({ values, url }) => paths.get(values[column]) !== pathOf(url));
  return linksElsewhere || (rows.length > 1 && !haveSameColumns(sightings, rows)) ? found : null;
}

/** Whether a form has nothing to set but the list's page. */
function onlyTurnsPages(form: forms.Form, { page, rows }: HttpPage): boolean {
  const element = findPageField(surroundingsOf(page, rows.sightings))?.element;
  const key = form.controls.find((control) => control.element === element)?.key;
  return (
    key !== undefined &&
    forms
      .fieldsOf(form)
      .filter(forms.isFilter)
      .every(({ name }) => name === key)
  );
}

/** Chooses between a page's forms and its own list. It may ask a search box for one of the list's records. */
export async function chooseForm(client: Client, start: HttpPage): Promise<FormChoice> {
  const { site } = client.known;
  if (client.form !== undefined) {
    const form = client.form === 'none' ? null : numberedForm(start, client.form);
    return { form, taken: form ? describeForm(form) : 'no form', evidence: 'You chose it.', rivals: [] };
  }
  const hasTable = showsTable(start);
  const ranked = forms
    .rankSearchForms(start.page, hasTable ? { columns: filledColumnsOf(start.rows.sightings) } : {})
    .filter(({ form }) => !hasTable || !onlyTurnsPages(form, start));
  const [first] = ranked;
  const chooser = !first || first.siteWide ? soleChooserOn(client, start) : undefined;
  if (chooser) {
    const evidence = 'The page has no list in full, and this form of choices is its only one.';
    return { form: chooser, taken: describeForm(chooser), evidence, rivals: first ? [asRival(first.form)] : [] };
  }
  const sorter = hasTable && (!first || first.siteWide) ? sorterOfCutList(start) : undefined;
  if (sorter) {
    const evidence = 'The list is cut off, and this form gives it in other orders.';
    return { form: sorter, taken: describeForm(sorter), evidence, rivals: [OWN_LIST] };
  }
  if (!first) return { form: null, taken: 'no form', evidence: 'The page has no search form.', rivals: [] };
  const { form, siteWide } = first;
  const rivals = ranked.filter(({ rival }) => rival).map((each) => asRival(each.form));
  const taking = (evidence: string, more: Decision['rivals'] = []): FormChoice => ({
    form,
    taken: describeForm(form),
    evidence,
    rivals: [...rivals, ...more],
  });
  const filters = forms.fieldsOf(form).filter(forms.isFilter);
  const isAsked = Object.keys(client.pinned).some((name) => fieldNamed(filters, name));
  if (isAsked) return taking('It has a field that you set.');
  const own = await formBehindBox(client, start, ranked);
  if (own) {
    const evidence = `It lists the page's records, while ${describeForm(form)} searches other things or checks one number.`;
    const others = ranked.filter((each) => each.form === form || (each.rival && each.form !== own));
    return { form: own, taken: describeForm(own), evidence, rivals: others.map((each) => asRival(each.form)) };
  }
  const besides = (answer: HttpPage | null) => ({
    rivals: [asRival(form)],
    ...(answer && { other: { box: form, answer } }),
  });
  const isLoneBox = siteWide || (filters.length === 1 && filters.every(({ choices }) => !choices));
  if (!hasTable && siteWide) return { ...taking('It is the only search on the page.'), isLastResort: true };
  // A harvest keeps the subject that it began with.
  const isSettled = site.isProbed && site.decisions.form !== undefined;
  if (!hasTable || !isLoneBox || answers(start, form)) {
    // Only searches could test a long list that has no total.
    const isInDoubt = hasTable && isLoneBox && start.answer.next !== null && !start.answer.total;
    const answer = isInDoubt && !isSettled ? await listOtherwise(client, start, form) : null;
    const isApart = isInDoubt && (isSettled ? site.subject === 'list' : answer !== null);
    const evidence = "The page's search box shows records with other columns or links than its list has.";
    if (isApart) return { form: null, taken: NO_FORM.taken, evidence, ...besides(answer) };
    return taking('It is the likeliest search form on the page.');
  }

  const isSurelyOther = siteWide && plainlyLists(start);
  const answer = isSettled || isSurelyOther ? null : await searchFor(client, start, form, wordListedOn(start));
  const finds = isSettled ? site.subject === 'form' : !isSurelyOther && findsListed(start, answer);
  if (finds ?? !siteWide) return taking("It finds the records of the page's list.", [OWN_LIST]);
  return { form: null, ...NO_FORM, ...besides(answer) };
}

/** Whether a page with no list seems to wait for a script to draw one: it has controls of no form, or an empty place. */
export function awaitsScripts({ page }: HttpPage): boolean {
  if (elementsByTag(page, 'script').length === 0) return false;
  const isOwn = (element: Element): boolean =>
    !forms.isInSiteFrame(element) && !isAside(element, { page, list: null }) && !closest(element, isHidden);
  const isControl = (element: Element): boolean =>
    /^(?:text|search|date)$/.test(attribute(element, 'type') ?? 'text') && !forms.formOf(page, element);
  if (['input', 'select'].some((tag) => elementsByTag(page, tag).some((each) => isControl(each) && isOwn(each))))
    return true;
  const isBlank = (element: Element): boolean =>
    !element.childNodes.some(isElement) && visibleText(element).length < 30;
  const places = ['div', 'section', 'ul', 'ol', 'table', 'tbody'].flatMap((tag) => elementsByTag(page, tag));
  const hasPlace = places.some(
    (each) => (each.tagName === 'tbody' || attribute(each, 'id')) && isBlank(each) && isOwn(each),
  );
  return hasPlace && visibleText(elementsByTag(page, 'main')[0] ?? documentOf(page)).length <= MAX_WAITING_TEXT;
}

/** Notes which of a page's lists is read, and which others could be meant. */
export function noteList(known: Learner, { page, rows: { sightings }, context }: HttpPage): void {
  const [from = 0, to = 0] = [sightings[0]?.start, sightings.at(-1)?.end];
  const describe = (rows: typeof sightings): string =>
    `${counted(rows.length, 'row')} of ${filledColumnsOf(rows).slice(0, 4).join(', ')}`;
  const rivals = findCandidates(page, { terms: context.terms })
    .filter((list) => list.confidence >= RIVAL_LIST.confidence && list.sightings.length >= RIVAL_LIST.rows)
    .filter((list) => list.sightings.every(({ start, end }) => end <= from || start >= to))
    .map((list) => ({ what: `the list with ${describe(list.sightings)}`, option: `--list ${list.list}` }));
  const evidence = 'Of the repeated parts of the page, it is most like a list of records.';
  noteDecision(known, 'list', { taken: `the list with ${describe(sightings)}`, evidence, rivals });
}

/** Notes how the first list is paged. Throws if the user named a way on that it lacks, although it has further pages. */
export function notePager({ known, onNotice }: Client, { page, rows, pager, answer, context }: HttpPage): void {
  const named = known.overrides?.next;
  if (named && !pager.next && !pager.needsScripts) {
    const problem = `No link or button on ${page.url} has the text "${named}", or matches it as a selector.`;
    const hasMore = readPager(page, rows).next !== null || (answer.total?.count ?? 0) > rows.sightings.length;
    if (hasMore) throw new InputError(`${problem} Correct --next, or leave it out.`);
    onNotice(`${problem} That list is taken to have one page.`);
  }
  if (!named && (!pager.next || context.wayOnAt !== undefined)) return;
  const taken = named ? `"${named}"` : `the ${pager.next?.link ? 'link' : 'button'} to the next page`;
  const evidence = named ? 'You named it.' : 'Its wording, markup or address marks it as a pager.';
  noteDecision(known, 'pager', { taken, evidence, rivals: [] });
}

/** What was taken and what else could be, as the user is told at the start. */
export function describeChoice({ site: { form, decisions } }: Learner): string {
  const taken = [form && decisions.form, decisions.list, decisions.links].flatMap((decision) => decision?.taken ?? []);
  const rivals = [decisions.form, decisions.list, decisions.links].flatMap((decision) => decision?.rivals ?? []);
  const others = rivals.map(({ what, option }) => ` For ${what}, give ${option}.`).join('');
  return taken.length > 0 ? `Taking ${taken.join(', and ')}.${others}` : others.trim();
}
