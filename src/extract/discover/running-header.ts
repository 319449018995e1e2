import { scopesOf } from '../columns/cells.ts';
import { createAlignment } from '../columns/slots.ts';
import { headerOf, looseCells } from '../lists/grid.ts';
import { mayBeTitles } from '../lists/titles.ts';
import { hashText } from '../outline/hash.ts';
import { leavesIn, linesOf, type Outline, type Part, type Siblings, textIn } from '../outline/part.ts';
import type { ListRecords } from '../template.ts';
import { quoted } from '../wording.ts';

/** Which page of which search a document is. */
export interface PagePlace {
  search: string;
  page: number;
}

/** How a page of rows with no header began. All but its number are hashes. */
export interface Opening {
  search: number;
  page: number;
  first: number;
  second: number;
}

/** The texts of the first of some rows of cells, if they could be titles: none is a link, or a value of its column. */
function titlesAtop(outline: Outline, records: Siblings[]): string[] | null {
  const [top, ...below] = records.map(([row]) => row);
  if (!top || records.some(({ length }) => length > 1) || leavesIn(outline, top).some(({ link }) => link)) return null;
  const textsOf = (row: Part): string[] => looseCells(row).map((cell) => (cell ? textIn(outline, cell) : ''));
  const titles = textsOf(top);
  if (!mayBeTitles(titles) || linesOf(top).length > titles.length || headerOf(outline, top)) return null;
  const isUnder = (texts: string[]): boolean =>
    texts.length === titles.length && texts.every((text, at) => !text || text !== titles[at]);
  return below.map(textsOf).every(isUnder) ? titles : null;
}

/**
 * What is known of a list, with how a further page begins. A line of words that stands first on two pages of one search,
 * above different records, is their header. The columns then start anew, under its titles.
 */
export function withOpening(known: ListRecords, outline: Outline, records: Siblings[], place: PagePlace): ListRecords {
  const [[top] = [], [next] = []] = records;
  const { opening: before, rules, alignment } = known;
  const titles = before !== null && alignment.scopes.length === 0 && titlesAtop(outline, records);
  if (!top || !next || !titles) return known;
  const [search = 0, first = 0, second = 0] = [place.search, textIn(outline, top), textIn(outline, next)].map((text) =>
    hashText(text),
  );
  if (before?.search !== search) return { ...known, opening: { search, page: place.page, first, second } };
  if (before.page === place.page || before.second === second) return known;
  if (before.first !== first) return { ...known, opening: null };
  // A record that is pinned to every page would look the same.
  const unplaced = `The line ${quoted(textIn(outline, top))} begins each page, and is taken for the header. It is in no row.`;
  return {
    ...known,
    opening: null,
    rules: rules.map((rule) => ({ ...rule, intruders: [...rule.intruders, first] })),
    alignment: { ...createAlignment(), tabular: true, scopes: scopesOf(titles), unplaced },
  };
}
