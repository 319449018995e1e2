import { groupBy } from '../../core/collections.ts';
import { counted } from '../../core/describe.ts';
import { type Row, type Sighting, textsOf } from '../../core/row.ts';
import { findCandidates, isJson, type ListCandidate } from '../../extract/index.ts';
import { captionOf, fieldsOf, type Form, formsOf, isSafeLink, judgeForm } from '../../forms/index.ts';
import { decodePage, type Page } from '../../html/page.ts';
import { closest, type Element, type Extent, extentOf } from '../../html/tree.ts';
import { createSession, type SessionOptions } from '../../net/index.ts';
import { descriptionsOf } from '../../results/pager/captions.ts';
import { clicking, isDisabled, type Move } from '../../results/pager/move.ts';
import { findNextControl } from '../../results/pager/pager.ts';
import { targetOf } from '../../results/leads/leads.ts';
import { distanceFromList, type Piece, type Surroundings, surroundingsOf } from '../../results/surroundings.ts';
import type { Scope } from '../../store/connection.ts';
import { withStore } from '../../store/open.ts';
import { type PageHead, readPage, readPageHeads, readResponse } from '../../store/pages.ts';
import type { HarvestSettings } from '../options.ts';
import type { Explained } from '../report.ts';
import { learnerOf } from '../run/reader.ts';
import { redactedResponse } from '../run/redaction.ts';
import { readStoredPage } from '../run/reread.ts';
import type { ResultPage } from '../site/read.ts';
import type { RunState } from '../state.ts';
import { explainRun, listsOn } from './explain.ts';
import { inertPage } from './inert-page.ts';
import { findRun } from './stored.ts';

// Where on a page the form, the list and the pager of a harvest are, and what else could have been taken for each.

/** The links nearest to the list. A pager is not further away than that. */
const MOST_CONTROLS = 12;
const LONGEST_CAPTION = 60;
const SHOWN_VALUES = 4;

/** A form, list or link that a harvest has taken, or could take. */
export interface Landmark {
  name: string;
  /** What is in it, to know it by. */
  sample: string;
  /** Where it is in the source of its page. */
  extents: Extent[];
  isTaken: boolean;
  /** The settings that take it. */
  choice: Pick<HarvestSettings, 'form' | 'list' | 'next'>;
}

type Reason = Pick<Explained, 'by' | 'evidence'>;

/** One decision, with what there was to choose from. */
export interface Landmarks extends Reason {
  /** The stored page of results that they are on. Null if there is none. */
  page: number | null;
  options: Landmark[];
}

/** How a harvest reads its site. */
export interface PageLandmarks {
  /** The rows came as data, so the page has no lists or links. */
  isData: boolean;
  /** A wrapper says where the records are. */
  isTaught: boolean;
  /** The forms are on the search page, which is not stored: see `fetchFormLandmarks`. */
  form: Reason & { taken: number | 'none' | 'scripted' };
  list: Landmarks;
  pager: Landmarks;
}

const extentsOf = (elements: Element[]): Extent[] => elements.flatMap((element) => extentOf(element) ?? []);

const isWithin = (element: Element, tags: RegExp): boolean =>
  closest(element, ({ tagName }) => tags.test(tagName)) !== null;

/** A row's texts, without its links. */
function shownIn(values: Row): string[] {
  return Object.entries(values).flatMap(([column, value]) => (/(?:^|_)url$/.test(column) ? [] : textsOf(value)));
}

function listLandmark(sightings: Sighting[], isTaken: boolean, list?: number): Landmark {
  return {
    name: `A list of ${counted(sightings.length, 'row')}`,
    sample: shownIn(sightings[0]?.values ?? {})
      .slice(0, SHOWN_VALUES)
      .join(' · '),
    extents: sightings.map(({ start, end }) => ({ start, end })),
    isTaken,
    choice: { list },
  };
}

/** A table's headings or cells, each taken for a row. The cards of a grid are cells too, but have several values. */
function isOfCells({ source }: Page, { sightings }: ListCandidate): boolean {
  return sightings.every(
    ({ start, values }) => /^<t[dh]\b/i.test(source.slice(start, start + 4)) && shownIn(values).length <= 1,
  );
}

/** Whether a list is the page's own furniture: a form's labels and boxes, a menu, or a line or two such as a count. */
function isFurniture({ pieces }: Surroundings, { sightings }: ListCandidate): boolean {
  const inside = pieces.filter(({ start }) => sightings.some((row) => row.start <= start && start < row.end));
  const isOfForm = ({ role, element }: Piece): boolean =>
    role === 'field' || isWithin(element, /^(?:label|legend|button)$/);
  const isOfMenu = ({ element }: Piece): boolean => isWithin(element, /^(?:nav|footer)$/);
  const isSlight = sightings.length <= 2 && shownIn(sightings[0]?.values ?? {}).length <= 1;
  return isSlight || 2 * inside.filter((piece) => isOfForm(piece) || isOfMenu(piece)).length > inside.length;
}

function listsOf({ page }: ResultPage, sightings: Sighting[]): Landmark[] {
  const around = surroundingsOf(page, sightings, false);
  const { taken, rivals } = listsOn(page, sightings);
  return [
    ...(sightings.length > 0 ? [listLandmark(sightings, true, taken?.list)] : []),
    ...rivals
      .filter((rival) => !isOfCells(page, rival) && !isFurniture(around, rival))
      .map((rival) => listLandmark(rival.sightings, false, rival.list)),
  ];
}

function captionOfPiece({ text, element }: Piece): string {
  return (text || descriptionsOf(element)[0] || captionOf(element)).trim();
}

/**
 * A request for a next page says which: it is posted, or its address on this site has a number or a query that this
 * page's lacks. That leaves out the logo, the menu and the search button.
 */
function mayTurnPage(page: Page, { request }: Move): boolean {
  const [here, there] = [new URL(page.url), new URL(request.url)];
  if (there.host !== here.host) return false;
  if (request.method !== 'GET') return true;
  const isNew = ([name, value]: [string, string]): boolean => value !== '' && here.searchParams.get(name) !== value;
  const isFurtherPath =
    there.pathname !== here.pathname && (/\d/.test(there.pathname) || there.pathname.startsWith(`${here.pathname}/`));
  return isFurtherPath || [...there.searchParams].some(isNew);
}

/** The way to the next page, and the other links and buttons near the list that a user could name as that. */
function controlsOf({ kind, page, pager }: ResultPage, sightings: Sighting[], named?: string): Landmark[] {
  const isLive = kind === 'snapshot';
  const around = surroundingsOf(page, sightings, isLive);
  const pressed = isLive ? findNextControl(page, { sightings, named }) : null;
  const target = pager.next && targetOf({ move: pager.next, start: 0 });
  const controls = around.pieces
    .filter(({ role, element }) => role === 'press' && !isDisabled(element))
    .map((piece) => ({ ...piece, caption: captionOfPiece(piece), move: clicking(page, piece.element) }))
    .filter(({ move, element }) => (isLive ? isSafeLink(page, element) : move !== null));
  const taken = controls.filter((control) =>
    isLive ? pressed !== 'last' && pressed?.element === control.element : targetOf(control) === target,
  );
  // A number leads to one page only, so it names no way on.
  const isName = ({ caption }: { caption: string }): boolean => /\D/.test(caption) && caption.length <= LONGEST_CAPTION;
  const others = controls
    .filter((control) => isName(control) && !taken.some(({ caption }) => caption === control.caption))
    .filter(({ move }) => move === null || mayTurnPage(page, move))
    .toSorted((one, other) => distanceFromList(around, one.start) - distanceFromList(around, other.start));
  const landmarkOf = (same: typeof controls, isTaken: boolean): Landmark => {
    const caption = same.find(isName)?.caption;
    return {
      name: caption === undefined ? 'The page numbers' : `“${caption}”`,
      sample: '',
      extents: extentsOf(same.map(({ element }) => element)),
      isTaken,
      choice: { next: caption },
    };
  };
  const rivals = [...groupBy(others, ({ caption }) => caption).values()].slice(0, MOST_CONTROLS);
  return [
    ...(taken.length > 0 || target ? [landmarkOf(taken, true)] : []),
    ...rivals.map((same) => landmarkOf(same, false)),
  ];
}

/**
 * The first page of results, by which lists are numbered, and the first that led on to a second. Each falls back on the
 * first page that came.
 */
async function tellingPages(scope: Scope): Promise<Record<'listed' | 'paged', PageHead | undefined>> {
  let [answered, listed]: (PageHead | undefined)[] = [];
  for await (const head of readPageHeads(scope)) {
    if (!head.answer.context || head.answer.detail) continue;
    answered ??= head;
    if (head.numbers.length === 0) continue;
    listed ??= head;
    if (head.answer.next) return { listed, paged: head };
  }
  return { listed: listed ?? answered, paged: listed ?? answered };
}

function formTakenBy({ recipe }: RunState): PageLandmarks['form']['taken'] {
  const site = recipe.site.learned;
  return site?.form?.number ?? (site?.subject === 'form' ? 'scripted' : 'none');
}

/** Finds a harvest's list and pager on one of its stored pages. It sends no request. */
export function readLandmarks(location: string, name?: string): Promise<PageLandmarks> {
  return withStore(location, 'read', async (store) => {
    const { scope, run } = await findRun(store, name);
    const { state } = run;
    const decisions = await explainRun(scope, state);
    const reasonFor = (topic: string): Reason => {
      const { by = 'dredge', evidence = '' } = decisions.find(({ about }) => about === topic) ?? {};
      return { by, evidence };
    };
    const { listed, paged } = await tellingPages(scope);
    let isData = false;
    const onPage = async (
      head: PageHead | undefined,
      optionsOf: (result: ResultPage, rows: Sighting[]) => Landmark[],
    ) => {
      const response = head && (await readResponse(scope, head.id));
      if (!head || !response) return { page: null, options: [] };
      const result = readStoredPage(head, response, learnerOf(state));
      isData = isJson(result.page);
      return { page: head.id, options: isData ? [] : optionsOf(result, (await readPage(scope, head.id)).sightings) };
    };
    const list = await onPage(listed, listsOf);
    const pager = await onPage(paged, (result, rows) => controlsOf(result, rows, state.recipe.site.user?.next));
    return {
      isData,
      isTaught: state.recipe.list.user !== null,
      form: { ...reasonFor('form'), taken: formTakenBy(state) },
      list: { ...reasonFor('list'), ...list },
      pager: { ...reasonFor('pager'), ...pager },
    };
  });
}

function formLandmark(form: Form, isTaken: boolean): Landmark {
  const labels = fieldsOf(form).map(({ label, name }) => label || name);
  // A form that was opened inside a table holds none of its controls.
  const shown = form.controls.filter(({ type }) => type !== 'hidden').map(({ element }) => element);
  const own = extentOf(form.element);
  const outside = extentsOf(shown).filter(({ start }) => !own || start < own.start || start >= own.end);
  return {
    name: labels.length > 0 ? `A form with ${counted(labels.length, 'field')}` : 'A form with only a button',
    sample: labels.slice(0, SHOWN_VALUES).join(' · '),
    extents: [...(own ? [own] : []), ...outside],
    isTaken,
    choice: { form: form.index },
  };
}

/** Fetches a search page, and gives it as inert markup with the forms on it that may be sent. Nothing is submitted. */
export async function fetchFormLandmarks(
  access: SessionOptions,
  taken: PageLandmarks['form']['taken'],
): Promise<{ markup: string; options: Landmark[] }> {
  const session = await createSession(access);
  try {
    const response = redactedResponse(session, await session.send({ method: 'GET', url: access.url }));
    const page = decodePage(response.body, response.url, response.headers['content-type']);
    const options = formsOf(page)
      .filter((form) => form.index === taken || judgeForm(form).submittable)
      .map((form) => formLandmark(form, form.index === taken));
    if (taken === 'none' || findCandidates(page).some(({ chosen }) => chosen)) {
      const sample = 'The list that the page shows without a search';
      options.push({ name: 'No form', sample, extents: [], isTaken: taken === 'none', choice: { form: 'none' } });
    }
    return { markup: inertPage(response), options };
  } finally {
    await session.close();
  }
}
