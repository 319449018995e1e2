import { InputError } from '../../../core/errors.ts';
import type { Query } from '../../../core/query.ts';
import { actionOf, type Form, formsOf, pageSizeOf, submit, isSiteSearch } from '../../../forms/index.ts';
import { documentOf, elementsByTag } from '../../../html/document.ts';
import { visibleText } from '../../../html/text.ts';
import { withoutSession } from '../../../identity/link.ts';
import { sortsOn, withSortField } from '../../../results/sort-links.ts';
import { framesOf } from '../../../sources/http.ts';
import type { OpenSite } from '../contract.ts';
import { learnListless, learnStart, noteSite } from '../knowledge.ts';
import { createPaging } from '../paging.ts';
import { resolvePins } from '../settings.ts';
import { askTheSame } from './addresses.ts';
import type { Client, HttpPage } from './client.ts';
import { createDirectorySearcher, isDirectory } from './directory.ts';
import {
  formToUse,
  mayBeScripted,
  pagesByScript,
  plainlyLists,
  rewind,
  type Subject,
  scopeOfForm,
  showsTeaser,
} from './entrance.ts';
import { probe } from './probe.ts';
import { createHttpRoute, type Entered, formQuery } from './route.ts';
import { createFormSearcher, createListingSearcher, withListing } from './search.ts';

function nothingToHarvest({ page }: HttpPage, { session }: Client): InputError {
  const embedded = framesOf(page).find((url) => !session.isOnSite(url));
  const advice = embedded
    ? `It shows ${embedded} in a frame. If the search is there, give that address.`
    : 'Give the address of the page where you type or choose what to search for.';
  const forms = formsOf(page).length > 0 ? ' `dredge inspect` shows its other forms, and --form N picks one.' : '';
  return new InputError(`${page.url} has no search form and no list of records. ${advice}${forms}`);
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

async function openListing(client: Client, start: HttpPage): Promise<Entered & Subject> {
  const { first, ...subject } = await rewind(client, start);
  const searcher = createListingSearcher(client, first.request);
  // With no form there is no other search that the session could hold.
  noteSite(client.known, { subject: 'list', form: null, fields: [], linksCarryQuery: true });
  learnStart(client.known, first, false);
  return { ...subject, searcher, first, pins: await resolvePins(client.pinned, searcher.fields, null) };
}

async function openDirectory(client: Client, start: HttpPage): Promise<Entered & Subject> {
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

/** Null if the site turns out to draw its results by script. */
async function openForm(client: Client, start: HttpPage, form: Form): Promise<(Entered & Subject) | null> {
  const { known } = client;
  const isListless = start.verdict.kind !== 'results';
  const action = withoutSession(actionOf(form) ?? '').replace(/[?#].*/s, '');
  noteSite(known, { subject: 'form', form: { number: form.index, method: form.method, action } });
  learnStart(known, start, true);
  if (isListless) learnListless(known, start);
  const byForm = createFormSearcher(client, start, form);
  const pins = await resolvePins(client.pinned, byForm.fields, form);
  const query = formQuery(pins.fields, pins);
  const startLists = showsDefaultQuery(start, form, query);
  const searcher = startLists ? withListing(byForm, createListingSearcher(client, start.request), query) : byForm;

  let first = startLists ? start : null;
  noteSite(known, { fields: await searcher.fields(query) });
  if (!startLists && !known.site.isProbed) {
    const probed = await probe({ known, searcher, query, fields: known.site.fields });
    if (probed.needsScripts) return null;
    first = probed.first;
    // The probe may have found that this form leads to another.
    noteSite(known, { startsListless: probed.startsListless === true, fields: await searcher.fields(query) });
  }
  if (known.site.startsListless && !isListless) learnListless(known, start);
  return { ...scopeOfForm(start, form), searcher, pins, first };
}

/** Opens the form, listing or directory on the start page, or else gives the reason why that takes a browser. */
export async function openOverHttp(client: Client, start: HttpPage): Promise<OpenSite | { reason: string }> {
  const { known } = client;
  const form = formToUse(start, client.form);
  const byInitials = client.form === undefined && (!form || isSiteSearch(form)) && isDirectory(start);
  const reason = !byInitials && whyScripts(start, form);
  if (reason) return { reason };
  if (!byInitials && !form && start.verdict.kind !== 'results') throw nothingToHarvest(start, client);
  const entered = await (byInitials
    ? openDirectory(client, start)
    : form
      ? openForm(client, start, form)
      : openListing(client, start));
  if (!entered) return { reason: 'The site draws its results by script.' };

  const { first, scope, notice, searcher, pins } = entered;
  if (first && pagesByScript(first)) return { reason: 'The site turns its pages by script.' };
  if (!known.site.isProbed && first?.verdict.kind === 'results')
    noteSite(known, { sorts: sortsOn(first.page, first.rows.sightings) });
  noteSite(known, { reached: 'http', endpoint: null, isProbed: true });
  if (notice) client.onNotice(notice);
  const text = visibleText(documentOf(start.page));
  return {
    outline: { fields: withSortField(known.site.fields, known.site.sorts), text, ...(scope && { scope }) },
    pinned: pins.fields,
    fields: async (partial) => withSortField(await searcher.fields(formQuery(partial, pins)), known.site.sorts),
    read: createPaging(createHttpRoute(client, entered), known),
    close: async () => {},
  };
}
