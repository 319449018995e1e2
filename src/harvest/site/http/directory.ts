import { LostError } from '../../../core/errors.ts';
import { choiceField } from '../../../core/query.ts';
import type { Move } from '../../../results/index.ts';
import { initialsOn, meansAll } from '../../../results/initials.ts';
import { type Client, type HttpPage, NO_QUERY } from './client.ts';
import { plainlyLists } from './entrance.ts';
import { withPageSize } from './page-size.ts';
import type { Searcher } from './search.ts';

/** The name of the field that stands for a row of links such as A to Z. */
const INITIAL_FIELD = '(initial)';

const movesOn = ({ page, rows }: HttpPage): Map<string, Move> => initialsOn(page, rows.sightings);

/** Whether a page leads to its records by their initials. */
export function isDirectory(start: HttpPage): boolean {
  const moves = [...movesOn(start).values()];
  const sectionOf = (url: string): string | undefined => new URL(url).pathname.split('/')[1];
  // Beside a list, initials that lead to another part of the site are an index of something else.
  const isOwn = ({ request }: Move): boolean => sectionOf(request.url) === sectionOf(start.page.url);
  return moves.length > 0 && (moves.some(isOwn) || !plainlyLists(start));
}

/** Searches a directory by its row of initials, which it offers as one field. */
export function createDirectorySearcher(client: Client, start: HttpPage): Searcher {
  let moves = movesOn(start);
  const links = [...moves.keys()].map((label) => ({ setting: label, label, neutral: meansAll.test(label) }));
  // The initial that is on show often has no link, and nothing says that the page shows all records.
  const own = start.verdict.kind === 'results' ? [{ setting: '', label: '(the first page)', neutral: false }] : [];
  const field = choiceField(INITIAL_FIELD, 'Initial', [...own, ...links], (own[0] ?? links[0])?.setting ?? '');

  function follow(caption: string): Promise<HttpPage> {
    const request = caption === '' ? start.request : moves.get(caption)?.request;
    if (!request) throw new LostError(`The page has no link for ${caption}.`);
    return client.openAnswer(withPageSize(request, client.known.site), NO_QUERY);
  }

  return {
    async search(query) {
      const caption = String(query[INITIAL_FIELD] ?? field.initial);
      const result = await follow(caption);
      if (result.verdict.reason !== 'expired') return result;
      moves = movesOn(await follow(''));
      return follow(caption);
    },
    fields: async () => [field],
  };
}
