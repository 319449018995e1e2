import type { HttpResponse } from '../../core/http.ts';
import type { Sighting } from '../../core/row.ts';
import { decodePage, type Page } from '../../html/page.ts';
import { withoutSession } from '../../identity/link.ts';
import type { RowReader } from '../../extract/index.ts';
import type { Scope } from '../../store/connection.ts';
import { type PageAnswer, readPageHeads, readResponse, revisePage } from '../../store/pages.ts';

export function pageOf({ body, url, headers }: HttpResponse): Page {
  return decodePage(body, url, headers['content-type']);
}

/** A sighting whose main link works outside the session that showed it. */
export function withLastingLink(sighting: Sighting): Sighting {
  const url = sighting.url && withoutSession(sighting.url);
  if (url === sighting.url) return sighting;
  const values = sighting.values.url === sighting.url ? { ...sighting.values, url } : sighting.values;
  return { ...sighting, url, values };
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
