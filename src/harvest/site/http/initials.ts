import { LostError } from '../../../core/errors.ts';
import type { Field } from '../../../core/query.ts';
import { ALL } from '../../../core/words/fields.ts';
import { wholly } from '../../../core/words/match.ts';
import { closest, type Element } from '../../../html/tree.ts';
import { readPager } from '../../../results/index.ts';
import { isAside } from '../../../results/markup.ts';
import { senseOf } from '../../../results/pager/captions.ts';
import { clicking, type Move } from '../../../results/pager/move.ts';
import { type Piece, type Surroundings, surroundingsOf } from '../../../results/surroundings.ts';
import { plainlyLists } from './entrance.ts';
import type { Memory } from './memory.ts';
import { withPageSize } from './page-size.ts';
import type { Searcher } from './searcher.ts';
import { NO_QUERY, type Visit, type Visitor } from './visitor.ts';

/** The name of the field that stands for a row of links such as A to Z. */
const INITIAL_FIELD = '(initial)';
/** A register may lack many letters, but has more of them than a menu of sizes or grades. */
const MIN_LETTERS = 8;

const LETTER = /^\p{L}$/u;
/** What else such a row holds: digits, a range, a sign for the rest, or a digraph. */
const COMPANION = /^(?:[\p{L}\p{N}] ?[-–] ?[\p{L}\p{N}]|\p{L}{2,3}|\S|others?)$/iu;
const SHORT_WORD = /^\p{L}{2,3}$/u;
const meansAll = wholly(ALL);

function isInRow({ text, role }: Piece): boolean {
  return role !== 'field' && (COMPANION.test(text) || meansAll.test(text) || !/[\p{L}\p{N}]/u.test(text));
}

/** A run of short links less the words at its ends, such as "Top", and less what stands in the site's frame. */
function trimmed(run: Piece[], surroundings: Surroundings): Piece[] {
  const isHeader = ({ tagName }: Element): boolean => tagName === 'header';
  const isInitial = ({ text }: Piece): boolean => !SHORT_WORD.test(text) || meansAll.test(text);
  return run
    .slice(Math.max(0, run.findIndex(isInitial)), run.findLastIndex(isInitial) + 1)
    .filter((piece) => !senseOf(piece) && !isAside(piece.element, surroundings) && !closest(piece.element, isHeader));
}

/** The links of a page's row of initials, by caption. Empty if it has none. */
function initialsOn({ page, look: { rows } }: Visit): Map<string, Move> {
  const surroundings = surroundingsOf(page, []);
  const runs: Piece[][] = [[]];
  for (const piece of surroundings.pieces) {
    if (!isInRow(piece)) runs.push([]);
    else if (piece.role === 'press') runs.at(-1)?.push(piece);
  }
  const countLetters = (run: Piece[]): number =>
    new Set(run.map(({ text }) => text).filter((text) => LETTER.test(text))).size;
  const isRow = (run: Piece[]): boolean => countLetters(run) >= MIN_LETTERS;
  const row = runs
    .filter(isRow)
    .map((run) => trimmed(run, surroundings))
    .find(isRow);
  if (!row) return new Map();
  // The list's own pager may stand right beside the row.
  const pager = readPager(page, rows);
  const paging = new Set([pager.next, ...pager.pages().values()].map((move) => JSON.stringify(move?.request)));
  return new Map(
    row.flatMap(({ text, element }) => {
      const move = text === '' ? null : clicking(page, element);
      return move && !paging.has(JSON.stringify(move.request)) ? [[text, move] as const] : [];
    }),
  );
}

/** Whether a page leads to its records by their initials. Links to places further down the page do not count. */
export function hasInitials(visit: Visit): boolean {
  const moves = [...initialsOn(visit).values()];
  const sectionOf = (url: string): string | undefined => new URL(url).pathname.split('/')[1];
  // Beside a list, initials that lead to another part of the site are an index of something else.
  const isOwn = ({ request }: Move): boolean => sectionOf(request.url) === sectionOf(visit.page.url);
  return moves.length >= MIN_LETTERS && (moves.some(isOwn) || !plainlyLists(visit));
}

function fieldOf(start: Visit): Field {
  const links = [...initialsOn(start).keys()].map((label) => ({
    setting: label,
    label,
    neutral: meansAll.test(label),
  }));
  // The initial that is on show often has no link, and nothing says that the page shows all records.
  const own = start.look.verdict.kind === 'results' ? [{ setting: '', label: '(the first page)', neutral: false }] : [];
  const choices = [...own, ...links];
  const initial = choices[0]?.setting ?? '';
  return {
    name: INITIAL_FIELD,
    label: 'Initial',
    choices,
    multiple: false,
    initial,
    required: false,
    hint: null,
    bound: null,
  };
}

/** Searches a directory by its row of initials, which it offers as one field. */
export function createInitialsSearcher(start: Visit, visitor: Visitor, memory: Memory): Searcher {
  const field = fieldOf(start);
  let moves = initialsOn(start);
  function follow(caption: string): Promise<Visit> {
    const request = caption === '' ? start.request : moves.get(caption)?.request;
    if (!request) throw new LostError(`The page has no link for ${caption}.`);
    return visitor.visitAnswer(withPageSize(request, memory), NO_QUERY);
  }
  return {
    async search(query) {
      const caption = String(query[INITIAL_FIELD] ?? field.initial);
      const visit = await follow(caption);
      if (visit.look.verdict.reason !== 'expired') return visit;
      moves = initialsOn(await follow(''));
      return follow(caption);
    },
    fields: async () => [field],
    echoes: hasInitials,
  };
}
