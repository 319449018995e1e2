import { textsOf } from '../../../core/row.ts';
import * as forms from '../../../forms/index.ts';
import { formSignature, mainHeadingOf } from '../../../forms/site-search.ts';
import type { Query } from '../../../core/query.ts';
import { parseDate } from '../../../core/values/date.ts';
import { documentOf } from '../../../html/document.ts';
import { visibleText } from '../../../html/text.ts';
import { type Element, extentOf } from '../../../html/tree.ts';
import { withoutSession } from '../../../identity/link.ts';
import { filledColumnsOf, haveSameColumns } from '../../../results/leads/likeness.ts';
import { agreementIn } from '../consent.ts';
import { unlessLost } from '../read.ts';
import type { Client, HttpPage } from './client.ts';

const filtersOf = (form: forms.Form) => forms.fieldsOf(form).filter(forms.isFilter);
const startOf = (element: Element): number => extentOf(element)?.start ?? 0;

/** Where a form is sent, as the recipe keeps it. */
export const plainActionOf = (form: forms.Form): string =>
  withoutSession(forms.actionOf(form) ?? '').replace(/[?#].*/s, '');

/** A word of one of a page's records, which a search of the same database finds. */
export function wordListedOn({ rows: { sightings } }: HttpPage): string | undefined {
  const row = sightings[sightings.length >> 1];
  const texts = filledColumnsOf(sightings).flatMap((column) => textsOf(row?.values[column]));
  return texts.flatMap((text) => text.match(/\p{L}{4,}/gu) ?? [])[0] ?? texts[0];
}

/** Null where the form may not be sent, or the site fails. */
async function send(client: Client, form: forms.Form, query: Query, terms: string[] = []): Promise<HttpPage | null> {
  const action = forms.actionOf(form);
  if (action === null || !client.session.isOnSite(action) || Object.keys(agreementIn(form)).length > 0) return null;
  const found = await unlessLost(client.peek(forms.submit(form, { settings: query }), { query, terms, page: 1 }));
  return found && found.response.status < 400 ? found : null;
}

/** What a form lists as it stands, or else with a choice made. */
async function listedBy(client: Client, form: forms.Form): Promise<HttpPage | null> {
  const found = await send(client, form, {});
  if (found?.verdict.kind === 'results') return found;
  const field = filtersOf(form).find(({ choices }) => choices);
  const choice = field?.choices?.find(({ neutral }) => !neutral);
  const chosen = field && choice ? await send(client, form, { [field.name]: choice.setting }) : null;
  return chosen?.verdict.kind === 'results' ? chosen : null;
}

/** Whether the answers of two forms show that the box belongs to the whole site, and the other form to the page. */
function isOfPage(start: HttpPage, box: forms.Form, rival: forms.Form, byBox: HttpPage, byRival: HttpPage): boolean {
  const heading = mainHeadingOf(start.page);
  const keepsHeading = ({ page }: HttpPage): boolean => {
    const own = mainHeadingOf(page);
    return heading !== undefined && own !== undefined && visibleText(own).includes(visibleText(heading));
  };
  if (keepsHeading(byBox) !== keepsHeading(byRival)) return keepsHeading(byRival);
  // A catalogue's own box also stands on all its pages, but under the heading that names the catalogue.
  if (heading && !keepsHeading(byBox) && startOf(box.element) > startOf(heading)) return false;
  const shows = ({ page }: HttpPage, form: forms.Form): boolean =>
    forms.formsOf(page).some((other) => formSignature(other) === formSignature(form));
  return shows(byRival, box) && !shows(byBox, rival);
}

/** Whether a box that finds nothing by a listed word finds a listed record by its number. */
async function looksUpOne(client: Client, box: forms.Form, name: string, listed: HttpPage): Promise<boolean> {
  const { values = {} } = listed.rows.sightings[0] ?? {};
  const texts = filledColumnsOf(listed.rows.sightings).flatMap((column) => textsOf(values[column]));
  const number = texts.find((text) => /\d{3}/.test(text) && !parseDate(text));
  const found = number && (await send(client, box, { [name]: number }, [number]));
  const shown = found ? visibleText(documentOf(found.page)) : '';
  const other = texts.filter((text) => text !== number).toSorted((left, right) => right.length - left.length)[0];
  return other !== undefined && shown.includes(other);
}

/**
 * The page's own search, where a keyword box outranks it by markup and turns out to search the site, or only to check one
 * number. Both are sent. The site's box lists other things, and its answer leaves the page while the other form's stays.
 */
export async function formBehindBox(
  client: Client,
  start: HttpPage,
  [first, ...others]: forms.RankedForm[],
): Promise<forms.Form | null> {
  const rival = others.find(({ form, siteWide }) => !siteWide && forms.judgeForm(form).kind === 'search')?.form;
  const [typed, another] = first ? filtersOf(first.form).filter(({ choices }) => !choices) : [];
  if (!first || !rival || !typed || another) return null;
  const { isProbed, decisions, form: taken } = client.known.site;
  // A harvest keeps the subject that it began with.
  if (isProbed && decisions.form) {
    const fits = (form: forms.Form): number =>
      2 * Number(taken?.action === plainActionOf(form)) + Number(taken?.number === form.index);
    return fits(rival) > fits(first.form) ? rival : null;
  }
  const byRival = await listedBy(client, rival);
  const word = byRival && wordListedOn(byRival);
  const byBox = word ? await send(client, first.form, { [typed.name]: word }, [word]) : null;
  if (!byRival || !byBox) return null;
  const listsAlike = byBox.verdict.kind === 'results' && haveSameColumns(byBox.rows.sightings, byRival.rows.sightings);
  if (listsAlike) return null;
  if (isOfPage(start, first.form, rival, byBox, byRival)) return rival;
  return byBox.verdict.kind !== 'results' && (await looksUpOne(client, first.form, typed.name, byRival)) ? rival : null;
}
