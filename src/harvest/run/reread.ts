import { InputError } from '../../core/errors.ts';
import type { HttpResponse } from '../../core/http.ts';
import type { Row, Sighting } from '../../core/row.ts';
import type { Answer, Statement } from '../../core/source.ts';
import type { Page } from '../../html/page.ts';
import { withoutSession } from '../../identity/link.ts';
import { columnsOf, learnTemplate, type Wrapper, wrapperFrom } from '../../extract/index.ts';
import { templateOf } from './template.ts';
import type { Scope } from '../../store/connection.ts';
import {
  type PageAnswer,
  type PageHead,
  readPage,
  readPageHeads,
  readResponse,
  revisePage,
} from '../../store/pages.ts';
import { documentIn, holdsJson } from '../../sources/document.ts';
import { asBlanked } from '../dropping/masks.ts';
import type { Learner } from '../site/knowledge.ts';
import { type ResultPage, readDocument, type SiteKnowledge, withRows } from '../site/read.ts';
import type { RunState } from '../state.ts';

/** A wrapper is taught on a run's first pages, and on a few more that show a further column. */
const TAUGHT_PAGES = { first: 2, most: 5 };

export function pageOf(response: HttpResponse): Page {
  return documentIn(response, holdsJson(response) ? 'data' : 'html').page;
}

/** A sighting whose main link works outside the session that showed it. */
export function withLastingLink(sighting: Sighting): Sighting {
  const url = sighting.url && withoutSession(sighting.url);
  if (url === sighting.url) return sighting;
  const lasting = (row: Row): Row => (row.url === sighting.url ? { ...row, url } : row);
  return {
    ...sighting,
    url,
    values: lasting(sighting.values),
    ...(sighting.taught && { taught: lasting(sighting.taught) }),
  };
}

/** What is stored of how a page was come by. Its query and number are stored anyway. */
export function storedContextOf(
  { kind, context: { query: _query, page: _page, ...context } }: Pick<ResultPage, 'kind' | 'context'>,
  answer: Answer,
): Pick<PageAnswer, 'context' | 'terms'> {
  const isList = answer.kind === 'results' && !answer.detail;
  return { context: { kind, ...context }, ...(isList && { terms: context.terms }) };
}

/** A stored page as it reads by what is known now. It asks nothing of the site. */
export function readStoredPage(
  { query, pageNumber, answer }: PageHead,
  response: HttpResponse,
  known: SiteKnowledge,
): ResultPage {
  const { kind, ...context } = answer.context ?? {
    kind: holdsJson(response) ? 'data' : 'html',
    terms: answer.terms ?? [],
  };
  return readDocument(documentIn(response, kind), known, { ...context, query, page: pageNumber });
}

/** The rows of a page that held results. One in which none are found is a misfit, never an empty page. */
export function readAgain(
  head: PageHead,
  response: HttpResponse,
  known: SiteKnowledge,
): { answer: PageAnswer; sightings: Sighting[] } {
  const result = readStoredPage(head, response, known);
  const { sightings } = withRows(result, result.rows, result.context.repeats).answer;
  const misfit = result.rows.sightings.length === 0;
  const message = misfit ? (result.rows.notice ?? 'Its records can no longer be found on the stored page.') : undefined;
  return {
    answer: { ...head.answer, misfit, message, ...(known.site.countsOther && { total: result.answer.total }) },
    sightings: asBlanked(sightings.map(withLastingLink), head.answer.blanked),
  };
}

/** Reads the run's stored result pages again, at no cost to the site. */
export async function rereadPages(scope: Scope, known: Learner): Promise<void> {
  const mustLearn = known.template.layouts.every(({ names }) => names.length === 0);
  for await (const head of readPageHeads(scope)) {
    const { kind, terms, detail, context } = head.answer;
    const response = kind === 'results' && (terms || (detail && context)) ? await readResponse(scope, head.id) : null;
    if (!response) continue;
    if (detail) {
      // A search's only match, on its own page, takes the list's columns as they now are.
      const { answer } = readStoredPage(head, response, known);
      const sightings = asBlanked(answer.sightings.map(withLastingLink), head.answer.blanked);
      if (answer.detail) await revisePage(scope, head.id, { sightings });
      continue;
    }
    if (mustLearn) {
      const { template, outdates } = learnTemplate(known.template, pageOf(response), { terms });
      known.template = template;
      known.revision += Number(outdates);
    }
    await revisePage(scope, head.id, readAgain(head, response, known));
  }
}

/** What a page says before any of it is read. */
export const NOTHING_STATED: Statement = { total: undefined, range: undefined, pages: undefined, cap: undefined };

/**
 * Reads the run's stored result pages by another list. Their counts and their ends are judged anew too, since those
 * were the other list's. Throws, and must then be undone, if no page has that list.
 */
export async function readByOtherList(scope: Scope, known: Learner): Promise<void> {
  let [pages, rows] = [0, 0];
  for await (const head of readPageHeads(scope)) {
    const { kind, context, misfit, diagnosis } = head.answer;
    const wasList = kind === 'results' || misfit || (kind === 'empty' && diagnosis);
    const response = wasList && context ? await readResponse(scope, head.id) : null;
    if (!response || !context) continue;
    known.template = learnTemplate(known.template, pageOf(response), { terms: context.terms }).template;
    const { isLast: _isLast, repeats: _repeats, ...asFetched } = context;
    const result = readStoredPage({ ...head, answer: { ...head.answer, context: asFetched } }, response, known);
    const { sightings, ...said } = result.answer;
    const judged = { misfit: undefined, message: undefined, diagnosis: undefined, detail: undefined };
    const answer = { ...head.answer, ...NOTHING_STATED, ...judged, ...said, ...storedContextOf(result, result.answer) };
    await revisePage(scope, head.id, { answer, sightings: asBlanked(sightings.map(withLastingLink), answer.blanked) });
    pages++;
    rows += sightings.length;
  }
  if (pages > 0 && rows === 0)
    throw new InputError(
      'No stored page has the list that --list names. `dredge explain` shows the lists that there are.',
    );
}

/** The user's wrapper, or one that gives what the run discovered. Null if none does. */
export async function wrapperOfRun(scope: Scope, { recipe }: RunState): Promise<Wrapper | null> {
  const template = templateOf(recipe.list);
  if (template.taught) return template.taught.wrapper;
  const documents: { page: Page; terms?: string[] }[] = [];
  let unseen = columnsOf(template);
  for await (const { id, answer } of readPageHeads(scope)) {
    if (answer.kind !== 'results' || answer.detail) continue;
    const { sightings } = await readPage(scope, id);
    const left = unseen.filter((column) => !sightings.some(({ values }) => values[column]));
    const isTelling = left.length < unseen.length || documents.length < TAUGHT_PAGES.first;
    const response = isTelling ? await readResponse(scope, id) : null;
    if (response) documents.push({ page: pageOf(response), terms: answer.terms });
    unseen = left;
    if (documents.length >= (unseen.length > 0 ? TAUGHT_PAGES.most : TAUGHT_PAGES.first)) break;
  }
  return wrapperFrom(template, documents);
}
