import { InputError } from '../../../core/errors.ts';
import { withoutPasswords } from '../../../core/secrets/addresses.ts';
import type { Query } from '../../../core/query.ts';
import { actionOf, type Form, formsOf, pageSizeOf, submit } from '../../../forms/index.ts';
import { documentOf, elementsByTag } from '../../../html/document.ts';
import { visibleText } from '../../../html/text.ts';
import type { Decision } from '../../../recipe/site.ts';
import { unseenAmong } from '../../../results/leads/likeness.ts';
import { sortsOn, withSortField } from '../../../results/sort-links.ts';
import { framesOf } from '../../../sources/http.ts';
import type { OpenSite } from '../contract.ts';
import { learnListless, learnStart, noteDecision, noteSite } from '../knowledge.ts';
import { createPaging } from '../paging.ts';
import { unlessLost } from '../read.ts';
import { resolvePins, resolveSettings } from '../settings.ts';
import { askTheSame } from './addresses.ts';
import { learnButtons, withButtons } from './buttons.ts';
import type { Client, HttpPage } from './client.ts';
import { createDirectorySearcher, isDirectory } from './directory.ts';
import {
  choosesYearByScript,
  mayBeScripted,
  mayGoOnByScript,
  pagesByScript,
  plainlyLists,
  rewind,
  type Subject,
  scopeOfForm,
  showsTeaser,
} from './entrance.ts';
import { noteExports, refuseHomePage } from './home.ts';
import { findFullerList, reopenFullerList } from './fuller-list.ts';
import { hasChainedLists, learnPickers, withPickers } from './pickers.ts';
import { probe } from './probe.ts';
import { plainActionOf } from './rival-form.ts';
import { createHttpRoute, type Entered, formQuery } from './route.ts';
import { learnSections, withSections } from './sections.ts';
import { createFormSearcher, createListingSearcher, withListing } from './search.ts';
import {
  adviceOnForms,
  asRival,
  awaitsScripts,
  chooseForm,
  describeChoice,
  type FormChoice,
  NO_FORM,
  noteList,
  notePager,
  OWN_LIST,
} from './subject.ts';
import { hasUndecidedSearch, unsentPresetsOn } from './unsent-forms.ts';
import { exploreList } from './ways/explore.ts';
import { forgetLinks, isLinkFieldName, withLinkFields } from './ways/fields.ts';
import { exploreIndex } from './ways/index-page.ts';
import { createOnward, type Onward } from './ways/onward.ts';

/** An index has this many links. A page that may draw a list of its own needs more, to be taken for one. */
const INDEX_LINKS = { plain: 2, besideScripts: 6 };

/** `model` is one of the lists that an index leads to. */
type Opened = Omit<Entered, 'onward'> & Subject & { model?: HttpPage };
type Linked = { first: HttpPage; inHand: Map<string, HttpPage> };

/** Why a site takes a browser. With `otherwise`, only its own controls are meant, and that opens it if it has none. */
export interface HandOver {
  reason: string;
  rivals?: Decision['rivals'];
  otherwise?: () => Promise<OpenSite | HandOver>;
}

function nothingToHarvest({ page }: HttpPage, { session }: Client): InputError {
  const lack = `${withoutPasswords(page.url)} has no search form and no list of records.`;
  const unsent = adviceOnForms(page);
  if (unsent) return new InputError(`${lack} ${unsent}`);
  const embedded = framesOf(page).find((url) => !session.isOnSite(url));
  const advice = embedded
    ? `It shows ${embedded} in a frame. If the search is there, give that address.`
    : 'Give the address of the page where you type or choose what to search for.';
  const forms = formsOf(page).length > 0 ? ' `dredge inspect` shows its other forms, and --form N picks one.' : '';
  return new InputError(`${lack} ${advice}${forms}`);
}

/** Why the start page can only be used in a browser, or null if it can be used without. */
function whyScripts(start: HttpPage, form: Form | null): string | null {
  const { page, verdict } = start;
  if (form) return actionOf(form) === null ? 'The search form is sent by script.' : null;
  const hasControls = ['input', 'select'].some((tag) => elementsByTag(page, tag).length > 0);
  const isList = verdict.kind === 'results' && (!hasControls || plainlyLists(start));
  return !isList && mayBeScripted(start) ? 'The page shows no search form and no list without its scripts.' : null;
}

/** Whether the start page is what sending its form would give. */
function showsDefaultQuery(start: HttpPage, form: Form, pinned: Query): boolean {
  const request = submit(form, { settings: { ...pageSizeOf(form), ...pinned }, button: null });
  return (
    request.method === 'GET' && askTheSame(request.url, start.page.url) && plainlyLists(start) && !showsTeaser(start)
  );
}

/** Tries the links around a query's first page, unless the run has done so. Gives that page as it is afterwards. */
async function explore(
  client: Client,
  onward: Onward,
  found: HttpPage,
  again: () => Promise<HttpPage>,
): Promise<Linked> {
  const { known } = client;
  if (client.isResumed || found.answer.kind !== 'results' || found.answer.detail || pagesByScript(found))
    return { first: found, inHand: new Map() };
  const first = await onward.lookOn(learnSections(known, found));
  const { untried, inHand } = await exploreList(client, first, onward);
  noteSite(known, { untried: [...known.site.untried, ...untried] });
  if (inHand.size === 0 || !plainlyLists(first)) return { first, inHand };
  const later = await again();
  // A site that remembers the last link no longer shows the list that it began with, so every link must be followed.
  const isRemembered =
    unseenAmong(first.rows.sightings, [later.rows.sightings]).length > first.rows.sightings.length / 2;
  if (isRemembered)
    noteSite(known, { linkFields: known.site.linkFields.map((field) => ({ ...field, isPartition: true })) });
  return { first: later, inHand };
}

async function openListing(client: Client, start: HttpPage, onward: Onward): Promise<Opened> {
  const { known } = client;
  const { first: found, ...subject } = await rewind(client, start);
  const listing = createListingSearcher(client, found.request);
  // With no form there is no other search that the session could hold.
  noteSite(known, { subject: 'list', form: null, fields: [], linksCarryQuery: true });
  learnStart(known, found, false);
  const { first, inHand } = await explore(client, onward, found, () => listing.search({}));
  const searcher = withSections(
    known,
    withLinkFields(client, { start: first, searcher: listing, form: null, defaults: {}, inHand }),
  );
  noteSite(known, { fields: await searcher.fields({}) });
  const isLinked = known.site.linkFields.length > 0;
  const linked = isLinked && { scope: `${subject.scope}, and those like it that it links to` };
  const pins = await resolvePins(client.pinned, searcher.fields, null);
  return { ...subject, ...linked, searcher, pins, first: Object.keys(pins.fields).length === 0 ? first : null };
}

/** Null unless the start page is an index, whose links lead to the lists. */
async function openIndex(client: Client, start: HttpPage, onward: Onward): Promise<Opened | null> {
  const { known } = client;
  const isKnown = client.isResumed && known.site.subject === 'index';
  const fewest = awaitsScripts(start) ? INDEX_LINKS.besideScripts : INDEX_LINKS.plain;
  const explored = client.isResumed && known.site.isProbed ? null : await exploreIndex(client, start, fewest);
  if (!explored && !isKnown) return null;
  noteSite(known, { subject: 'index', form: null, fields: [], linksCarryQuery: true });
  learnStart(known, start, false);
  if (explored) {
    const inner = await exploreList(client, learnSections(known, explored.model), onward);
    noteSite(known, { untried: [...explored.untried, ...inner.untried] });
    noteList(known, explored.model);
  }
  const [listing, inHand] = [createListingSearcher(client, start.request), explored?.inHand ?? new Map()];
  const searcher = withSections(
    known,
    withLinkFields(client, { start, searcher: listing, form: null, defaults: {}, inHand }),
  );
  noteSite(known, { fields: await searcher.fields({}) });
  const scope = `the lists that ${start.page.url} links to`;
  const own = start.verdict.kind === 'results' ? ` For ${OWN_LIST.what}, give ${OWN_LIST.option}.` : '';
  const notice = `The page is an index, with no search form of its own. The harvest is about ${scope}.${own}`;
  return {
    model: explored?.model,
    scope,
    notice,
    searcher,
    first: null,
    pins: await resolvePins(client.pinned, searcher.fields, null),
  };
}

async function openDirectory(client: Client, start: HttpPage): Promise<Opened> {
  const { known } = client;
  const searcher = createDirectorySearcher(client, start);
  const isListless = start.verdict.kind !== 'results';
  noteSite(known, { subject: 'directory', form: null, fields: await searcher.fields({}) });
  learnStart(known, start, isListless);
  if (isListless) learnListless(known, start);
  const scope = `the lists that ${start.page.url} links to by initial`;
  const notice = `The page is a directory, with no search form of its own. The harvest is about ${scope}.`;
  return { scope, notice, searcher, first: null, pins: await resolvePins(client.pinned, searcher.fields, null) };
}

/** Null if the site turns out to draw its results, or choices that it insists on, by script. */
async function openForm(client: Client, start: HttpPage, form: Form, onward: Onward): Promise<Opened | null> {
  const { known } = client;
  const isListless = start.verdict.kind !== 'results';
  const action = plainActionOf(form);
  noteSite(known, { subject: 'form', form: { number: form.index, method: form.method, action } });
  learnStart(known, start, true);
  if (isListless) learnListless(known, start);
  if (!(await learnPickers(client, start, form))) return null;
  const bySearchButton = withPickers(createFormSearcher(client, start, form), known.site.pickers);
  const isLinkPin = ([name]: [string, unknown]): boolean => isLinkFieldName(name);
  const given = Object.entries(client.pinned);
  const pins = await resolvePins(
    Object.fromEntries(given.filter((pin) => !isLinkPin(pin))),
    bySearchButton.fields,
    form,
  );
  const query = formQuery(pins.fields, pins);
  await learnButtons(client, { start, form, searcher: bySearchButton, query });
  const byForm = withButtons(bySearchButton, form, known.site.buttons);
  const startLists = byForm === bySearchButton && showsDefaultQuery(start, form, query);
  const searcher = startLists ? withListing(byForm, createListingSearcher(client, start.request), query) : byForm;

  let first = startLists ? start : null;
  noteSite(known, { fields: await searcher.fields(query) });
  if (!startLists && !known.site.isProbed) {
    const probing = { known, searcher, query, fields: known.site.fields };
    const probed = await probe(probing);
    const listed = probed.first?.verdict.kind === 'results' && !probed.startsListless ? probed.first : null;
    if (probed.needsScripts || (await hasChainedLists(client, start, form, probing, listed))) return null;
    first = probed.first;
    // The probe may have found that this form leads to another.
    noteSite(known, { startsListless: probed.startsListless === true, fields: await searcher.fields(query) });
  }
  if (known.site.startsListless && !isListless) learnListless(known, start);
  if (!first && !client.isResumed && client.linkedBefore.size > 0) first = await unlessLost(searcher.search(query));
  const explored = first && (await explore(client, onward, first, () => searcher.search(query)));
  const inHand = explored?.inHand ?? new Map();
  const linked = withSections(
    known,
    withLinkFields(client, { start: first ?? start, searcher, form, defaults: query, inHand }),
  );
  noteSite(known, { fields: await linked.fields(query) });
  const fields = { ...pins.fields, ...resolveSettings(Object.fromEntries(given.filter(isLinkPin)), known.site.fields) };
  const isStart = given.every((pin) => !isLinkPin(pin));
  return {
    ...scopeOfForm(start, form),
    searcher: linked,
    pins: { ...pins, fields },
    first: isStart ? (explored?.first ?? null) : null,
  };
}

/** The list that is read in place of the start page's own, if there is one. */
async function fullerListOf(client: Client, start: HttpPage, other: FormChoice['other']): Promise<HttpPage | null> {
  const { fullerList } = client.known.site;
  if (client.form !== undefined) return null;
  if (fullerList) return reopenFullerList(client, start, fullerList);
  return other ? findFullerList(client, start, other.box, other.answer) : null;
}

/** Opens the form, listing or directory on the start page, or else gives the reason why that takes a browser. */
export async function openOverHttp(client: Client, start: HttpPage, mayHandOver = true): Promise<OpenSite | HandOver> {
  const { known } = client;
  // A new run finds the links anew: another year may have begun.
  if (!client.isResumed) forgetLinks(known);
  const { form, isLastResort, other, ...decision } = await chooseForm(client, start);
  const onward = createOnward(client);
  const isOwnList = client.form === 'none' && start.verdict.kind === 'results';
  const mayLink = !isOwnList && (!form || isLastResort);
  const byLinks = !mayLink
    ? null
    : isDirectory(start)
      ? await openDirectory(client, start)
      : mayHandOver && (await openIndex(client, start, onward));
  if (mayHandOver && !(mayLink && isDirectory(start)))
    await refuseHomePage(client, start, form, byLinks ? byLinks.model : undefined);
  if (!byLinks && form && isLastResort && mayHandOver && !known.site.isProbed && awaitsScripts(start))
    return {
      reason: 'The page seems to draw its own list by script.',
      rivals: [asRival(form)],
      otherwise: () => openOverHttp(client, start, false),
    };
  const reason = !byLinks && whyScripts(start, form);
  if (reason) return { reason };
  if (!byLinks && !form && start.verdict.kind !== 'results') throw nothingToHarvest(start, client);
  // The site's box would give a table of the site's pages, and call it complete.
  if (!byLinks && form && isLastResort && !known.site.isProbed && hasUndecidedSearch(start)) {
    const { what, option } = asRival(form);
    throw new InputError(
      `${adviceOnForms(start.page)} The page's ${what} searches the whole site. For that, add ${option}.`,
    );
  }
  const fuller = byLinks || form ? null : await fullerListOf(client, start, other);
  if (!byLinks && !form && !fuller) {
    const inForce = client.form === undefined ? unsentPresetsOn(start) : [];
    if (client.form === undefined && hasUndecidedSearch(start)) client.onNotice(adviceOnForms(start.page));
    if (inForce.length > 0 || known.site.inForce) noteSite(known, { inForce });
  }
  const opened =
    byLinks || (await (form ? openForm(client, start, form, onward) : openListing(client, fuller ?? start, onward)));
  if (!opened) return { reason: 'The site draws its results or choices by script.' };
  noteDecision(known, 'form', byLinks && form ? { ...NO_FORM, rivals: [asRival(form)] } : decision);

  if (fuller) {
    const evidence = "One search shows all the records of the page's own list, and more of each.";
    noteDecision(known, 'form', { taken: `the search ${fuller.page.url}`, evidence, rivals: [OWN_LIST] });
    opened.notice = `${evidence} The harvest is about ${opened.scope}.`;
  }

  const entered = { ...opened, onward };
  const { first, scope, notice, searcher, pins } = entered;
  if (first && pagesByScript(first)) return { reason: 'The site turns its pages by script.' };
  if (first && !client.isResumed && known.site.linkFields.length === 0 && choosesYearByScript(first))
    return { reason: 'The page gets the lists of other years by script.' };
  if (first && !known.site.isProbed && mayGoOnByScript(first)) {
    const { goesOnInBrowser } = await import('../browser/open.ts');
    if (await goesOnInBrowser(client, start.response)) return { reason: 'The page gets its further rows by script.' };
  }
  if (!known.site.isProbed && first?.verdict.kind === 'results')
    noteSite(known, { sorts: sortsOn(first.page, first.rows.sightings) });
  noteSite(known, { reached: 'http', endpoint: null, isProbed: true });
  if (first?.answer.kind === 'results' && !first.answer.detail && !client.isResumed) {
    noteList(known, first);
    notePager(client, first);
  }
  const told = [notice, !client.isResumed && describeChoice(known)].filter(Boolean).join(' ');
  if (told) client.onNotice(told);
  if (!client.isResumed) noteExports(client, first ? [first, start] : [start]);
  const text = visibleText(documentOf(start.page));
  return {
    outline: { fields: withSortField(known.site.fields, known.site.sorts), text, ...(scope && { scope }) },
    pinned: pins.fields,
    fields: async (partial) => withSortField(await searcher.fields(formQuery(partial, pins)), known.site.sorts),
    read: createPaging(createHttpRoute(client, entered), known),
    close: async () => {},
  };
}
