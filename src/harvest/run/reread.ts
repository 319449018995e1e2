import type { HttpResponse } from '../../core/http.ts';
import type { Row, Sighting } from '../../core/row.ts';
import { decodePage, type Page } from '../../html/page.ts';
import { withoutSession } from '../../identity/link.ts';
import { columnsOf, type RowReader, type Wrapper, wrapperFrom } from '../../extract/index.ts';
import { templateOf } from './template.ts';
import type { Scope } from '../../store/connection.ts';
import { type PageAnswer, readPage, readPageHeads, readResponse, revisePage } from '../../store/pages.ts';
import type { RunState } from '../state.ts';

/** A wrapper is taught on a run's first pages, and on a few more that show a further column. */
const TAUGHT_PAGES = { first: 2, most: 5 };

export function pageOf({ body, url, headers }: HttpResponse): Page {
  return decodePage(body, url, headers['content-type']);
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

/** What a reader makes of a page that held results. One in which it finds none is a misfit, never an empty page. */
export function readAgain(
  reader: RowReader,
  answer: PageAnswer,
  page: Page,
): { answer: PageAnswer; sightings: Sighting[] } {
  const { sightings, notice } = reader.read(page, answer.terms ?? []);
  const misfit = sightings.length === 0;
  const message = misfit ? (notice ?? 'Its records can no longer be found on the stored page.') : undefined;
  return { answer: { ...answer, misfit, message }, sightings: sightings.map(withLastingLink) };
}

/** Reads the run's stored result pages again, at no cost to the site. */
export async function rereadPages(scope: Scope, reader: RowReader): Promise<void> {
  const mustLearn = reader.columns().length === 0;
  for await (const { id, answer } of readPageHeads(scope)) {
    const response = answer.kind === 'results' && answer.terms ? await readResponse(scope, id) : null;
    if (!response) continue;
    const page = pageOf(response);
    // A harvest that has only ever had a wrapper has discovered nothing yet.
    if (mustLearn) reader.learn(page, answer.terms ?? []);
    await revisePage(scope, id, readAgain(reader, answer, page));
  }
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
