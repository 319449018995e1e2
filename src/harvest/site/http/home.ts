// What a start page offers besides that which would be harvested: the site's databases, or a file of its own list.
import { describeKind } from '../../../core/describe.ts';
import type { Form } from '../../../forms/index.ts';
import { linkFrom } from '../../../results/index.ts';
import { filledColumnsOf } from '../../../results/leads/likeness.ts';
import { titleOf } from '../../../results/standing.ts';
import { HomePageError } from '../../find/home-page-error.ts';
import { downloadsAmong, linksOf } from '../../find/links.ts';
import { addressWords, namesNews, namesRegister } from '../../find/subject.ts';
import { exportLinksOf, isFurniture, isHomePage, shownListOf } from '../../find/survey.ts';
import { type Client, type HttpPage, NO_QUERY } from './client.ts';
import { mayBeScripted } from './entrance.ts';
import { awaitsScripts, MAX_TEASER_ROWS } from './subject.ts';
import { familiesOn, mayTry, tryLead } from './ways/trial.ts';

/** With fewer links of its own and no news, a page with a search box is the front of that search. */
const MIN_SIGNPOSTS = 8;
const MOST_NAMED = 5;
/** The pages that are looked at for a fuller list of the start page's kind. */
const MAX_NEIGHBOURS = 6;

/** Whether the user has said what to harvest on the page, or an earlier command has settled it. */
function isSettled({ form, pinned, isResumed, known }: Client): boolean {
  const isCorrected = Boolean(known.overrides?.next ?? known.template.pick ?? known.template.taught);
  return (
    form !== undefined || Object.keys(pinned).length > 0 || Boolean(isResumed) || known.site.isProbed || isCorrected
  );
}

/** Whether the list that an index led to is one of records, and neither the news nor a further menu. */
function isRegister({ page }: HttpPage): boolean {
  const list = shownListOf(page);
  if (!list || list.hasReferences) return list !== null;
  const isLong = list.hasNext || list.total !== null || list.sightings.length > MAX_TEASER_ROWS;
  return !namesNews.test(`${titleOf(page)} ${addressWords(page.url)}`) && (list.holds !== 'menu' || isLong);
}

/**
 * Whether links that keep the page's path lead to records laid out as its own rows are. Those may be too few to pass for a
 * list, as in a quiet month of a diary.
 */
async function isOneOfSeries(client: Client, start: HttpPage): Promise<boolean> {
  if (filledColumnsOf(start.rows.sightings).length < 2) return false;
  const linksOn = (list: HttpPage): string[] =>
    familiesOn(list, client)
      .flatMap((family) =>
        family.flatMap((lead) => (lead.keepsPath && mayTry(lead, family, list, client) && lead.move?.link) || []),
      )
      .concat(list.pager.next?.link ?? []);
  const links = new Set(linksOn(start));
  let tries = 0;
  for (const url of links) {
    if (tries++ >= MAX_NEIGHBOURS) break;
    const { kind, page } = await tryLead(client, start, linkFrom(start.page, url), NO_QUERY);
    if (kind !== 'list') continue;
    const isArticles = shownListOf(page.page)?.holds === 'articles' && !namesRegister.test(titleOf(page.page));
    if (isRegister(page) && !isArticles) return true;
    for (const further of linksOn(page)) links.add(further);
  }
  return false;
}

/**
 * Throws if the start page is a home page, and its site has databases elsewhere. `form` is its box for the whole site,
 * and `model` one of the lists that it is an index of.
 */
export async function refuseHomePage(
  client: Client,
  start: HttpPage,
  form: Form | null,
  model?: HttpPage,
): Promise<void> {
  const { page, response } = start;
  if (isSettled(client) || !isHomePage(page) || (model ? isRegister(model) : awaitsScripts(start))) return;
  const list = shownListOf(page);
  if (!model && list && list.sightings.length > MAX_TEASER_ROWS && (list.holds === 'articles' || !form)) return;
  const hasNews = list?.holds === 'articles';
  const signposts = linksOf(page).filter(({ element }) => !isFurniture(element)).length;
  if (!hasNews && !model && signposts < MIN_SIGNPOSTS && (form || mayBeScripted(start))) return;
  if (await isOneOfSeries(client, start)) return;

  const { findFrom } = await import('../../find/find.ts');
  client.onNotice('This looks like a home page. Looking through the site for its databases.');
  // Looking around is safe only for someone with no account to change.
  const found = client.session.isLoggedIn ? [] : await findFrom(client.session, response);
  const databases = found.filter(({ kind, url }) => kind !== 'site-search' && url !== page.url);
  const linked = client.known.site.linkFields.flatMap(({ choices }) =>
    choices.map(({ address }) => new URL(address, page.url).href),
  );
  const [best] = databases;
  if (best && best.kind !== 'news' && linked.includes(best.url)) return;
  if (!databases.some(({ kind }) => hasNews || ['search', 'list', 'script'].includes(kind)))
    return client.onNotice('No other database was found, so the page itself is harvested.');
  const lines = databases.slice(0, MOST_NAMED).map((each) => `  ${each.url}  ${each.title} (${describeKind(each)})`);
  const more = databases.length > MOST_NAMED ? '`dredge find` lists them all. ' : '';
  const search = form ? `, and for the search of the whole site --form ${form.index}` : '';
  const message = [
    `${client.session.redact(page.url)} is a home page. Give the address of one of its databases:`,
    ...lines,
    `${more}For the page's own list give --form none${search}.`,
  ];
  throw new HomePageError(message.join('\n'), databases);
}

/** Tells of the files that a list offers itself as, which take one request. */
export function noteExports({ onNotice, session }: Client, pages: HttpPage[]): void {
  const offering = pages.filter(({ page }) => downloadsAmong(linksOf(page), page).length > 0);
  const files = new Set(offering.flatMap(({ page }) => exportLinksOf(page).map(({ url }) => session.redact(url))));
  if (files.size === 0) return;
  const named = [...files].slice(0, MOST_NAMED).join(' and ');
  onNotice(`The list offers its own export, which may be quicker, though it may hold only a part: ${named}`);
}
