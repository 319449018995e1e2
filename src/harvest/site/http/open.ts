import { InputError } from '../../../core/errors.ts';
import type { HttpRequest, HttpResponse } from '../../../core/http.ts';
import type { Query } from '../../../core/query.ts';
import type { SourceOutline } from '../../../core/source.ts';
import { actionOf, type Form, formsOf, pageSizeOf, submit } from '../../../forms/index.ts';
import { documentOf, elementsByTag } from '../../../html/document.ts';
import { visibleText } from '../../../html/text.ts';
import type { SourceOptions } from '../contract.ts';
import type { Exchange } from '../../../extract/json/list.ts';
import { askTheSame } from './addresses.ts';
import { framesOf } from '../../../sources/detours.ts';
import { enter, formToUse, mayBeScripted, pagesByScript, plainlyLists, showsTeaser } from './entrance.ts';
import { createInitialsSearcher, hasInitials } from './initials.ts';
import { type Memory, recall } from './memory.ts';
import { resolvePins } from './pins.ts';
import { probe } from './probe.ts';
import { rewind, type Scope, scopeOfForm } from './scope.ts';
import { createFormSearcher, createListingSearcher, withListing } from './searcher.ts';
import { createSilenceReader } from './silence.ts';
import { isSiteBox } from './site-box.ts';
import { sortsOn } from './sort-links.ts';
import { createHttpQueries, type HttpQueries, type Site, withSortField } from './source.ts';
import { createVisitor, type Visit, type Visitor } from './visitor.ts';

/** A site that can be queried over plain HTTP. */
export interface HttpSource extends HttpQueries {
  outline: SourceOutline;
  pinned: Query;
  memory: Memory;
}

/** A site that takes a browser. */
export interface NeedsScripts {
  /** Why, as a sentence. */
  reason: string;
  start: HttpResponse;
}

/** The start page, and what the later steps of opening share. */
interface Opening {
  options: SourceOptions;
  visitor: Visitor;
  memory: Memory;
  start: Visit;
}

function nothingToHarvest({ page }: Visit, { session }: SourceOptions): InputError {
  const embedded = framesOf(page).find((url) => !session.isOnSite(url));
  const advice = embedded
    ? `It shows ${embedded} in a frame. If the search is there, give that address.`
    : 'Give the address of the page where you type or choose what to search for.';
  const forms = formsOf(page).length > 0 ? ' `dredge inspect` shows its other forms, and --form N picks one.' : '';
  return new InputError(`${page.url} has no search form and no list of records. ${advice}${forms}`);
}

/** The start page as JSON, where it is that or prints it, as the pages of an API do for a visitor who asks for HTML. */
async function jsonOf(start: Visit, { session }: SourceOptions): Promise<Exchange | null> {
  const isJson = ({ headers }: HttpResponse): boolean => /json/.test(headers['content-type'] ?? '');
  if (isJson(start.response)) return { request: { method: 'GET', url: start.response.url }, response: start.response };
  const { sightings } = start.look.rows;
  if (sightings.length === 0 || !sightings.every(({ text }) => /^[\s{]*"[^"]+": /.test(text))) return null;
  const request: HttpRequest = { method: 'GET', url: start.page.url, headers: { accept: 'application/json' } };
  const response = await session.send(request);
  return isJson(response) ? { request, response } : null;
}

/** Why the start page can only be used in a browser, or null if it can be used without. */
function whyScripts(start: Visit, form: Form | null): string | null {
  const { page, look } = start;
  if (form) return actionOf(form) === null ? 'The search form is sent by script.' : null;
  const hasControls = ['input', 'select'].some((tag) => elementsByTag(page, tag).length > 0);
  const isList = look.verdict.kind === 'results' && (!hasControls || plainlyLists(start));
  return !isList && mayBeScripted(start) ? 'The page shows no search form and no list without its scripts.' : null;
}

async function openListing({ options, visitor, memory, start }: Opening): Promise<Site & Scope> {
  const { first, ...scope } = await rewind(visitor, start);
  const searcher = createListingSearcher(first.request, { visitor, memory });
  const pins = await resolvePins(options.pinned, searcher, null);
  // With no form there is no other search that the session could hold.
  memory.linksCarryQuery = true;
  return {
    ...scope,
    session: options.session,
    visitor,
    searcher,
    memory,
    pins,
    fields: [],
    first,
    silence: createSilenceReader(first, options.reader),
  };
}

async function openDirectory({ options, visitor, memory, start }: Opening): Promise<Site & Scope> {
  const searcher = createInitialsSearcher(start, visitor, memory);
  const silence = createSilenceReader(start, options.reader);
  if (start.look.verdict.kind !== 'results') {
    visitor.pages.learnBackground(start.page);
    silence.noteListless(start);
  }
  const scope = `the lists that ${start.page.url} links to by initial`;
  const notice = `The page is a directory, with no search form of its own. The harvest is about ${scope}.`;
  const [pins, fields] = [await resolvePins(options.pinned, searcher, null), await searcher.fields({})];
  return { scope, notice, session: options.session, visitor, searcher, silence, memory, pins, fields, first: null };
}

/** Whether the start page is what sending its form would give. */
function showsDefaultQuery(start: Visit, form: Form, pinned: Query): boolean {
  const request = submit(form, { settings: { ...pageSizeOf(form), ...pinned }, button: null });
  return (
    request.method === 'GET' && askTheSame(request.url, start.page.url) && plainlyLists(start) && !showsTeaser(start)
  );
}

async function openForm({ options, visitor, memory, start }: Opening, form: Form): Promise<(Site & Scope) | null> {
  const { session, url, acceptTerms = false } = options;
  const silence = createSilenceReader(start, options.reader);
  const isListless = start.look.verdict.kind !== 'results';
  const learnStart = (): void => {
    visitor.pages.learnBackground(start.page);
    silence.noteListless(start);
  };
  if (isListless) learnStart();
  else visitor.pages.learnWording(start.page);
  const enterAgain = (): Promise<Visit> => enter(visitor, url, options.form);
  const formSearcher = createFormSearcher({ start, form, enterAgain, visitor, memory, acceptTerms });
  const pins = await resolvePins(options.pinned, formSearcher, form);
  const query = { ...pins.others, ...pins.fields };
  const startLists = showsDefaultQuery(start, form, query);
  const searcher = startLists
    ? withListing(formSearcher, createListingSearcher(start.request, { visitor, memory }), query)
    : formSearcher;

  let first = startLists ? start : null;
  if (!startLists && !memory.probed) {
    const findings = await probe({ visitor, searcher, silence, query, fields: await searcher.fields(query) });
    if (findings.needsScripts) return null;
    first = findings.first;
    memory.startsListless = findings.startsListless === true;
  }
  if (memory.startsListless && !isListless) learnStart();
  const fields = await searcher.fields(query);
  return { ...scopeOfForm(start, form), session, visitor, searcher, silence, memory, pins, fields, first };
}

/** Opens the form or listing at the user's address, unless it turns out to be JSON or to need scripts. */
export async function openHttpSource(options: SourceOptions): Promise<HttpSource | NeedsScripts | { json: Exchange }> {
  const visitor = createVisitor(options);
  const memory = recall(options.memory);
  const start = await enter(visitor, options.url, options.form);
  const json = await jsonOf(start, options);
  if (json) return { json };
  const opening = { options, visitor, memory, start };
  const form = formToUse(start, options.form);
  const isDirectory = options.form === undefined && (!form || isSiteBox(form)) && hasInitials(start);
  const reason = !isDirectory && whyScripts(start, form);
  if (reason) return { reason, start: start.response };
  if (!isDirectory && !form && start.look.verdict.kind !== 'results') throw nothingToHarvest(start, options);
  const site = await (isDirectory ? openDirectory(opening) : form ? openForm(opening, form) : openListing(opening));
  if (!site) return { reason: 'The site draws its results by script.', start: start.response };

  if (site.first && pagesByScript(site.first))
    return { reason: 'The site turns its pages by script.', start: start.response };
  if (!memory.probed && site.first?.look.verdict.kind === 'results')
    memory.sorts = sortsOn(site.first.page, site.first.look.rows.sightings);
  memory.probed = true;
  if (site.notice) options.onNotice(site.notice);
  const outline = {
    fields: withSortField(site.fields, memory),
    text: visibleText(documentOf(start.page)),
    ...(site.scope && { scope: site.scope }),
  };
  return { ...createHttpQueries(site), outline, pinned: site.pins.fields, memory };
}
