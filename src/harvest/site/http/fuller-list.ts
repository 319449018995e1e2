import { type Sighting, textsOf } from '../../../core/row.ts';
import { shareOf } from '../../../core/statistics.ts';
import { fieldsOf, type Form, submit } from '../../../forms/index.ts';
import { elementsByTag } from '../../../html/document.ts';
import { visibleText } from '../../../html/text.ts';
import { filledColumnsOf, namingColumnOf } from '../../../results/leads/likeness.ts';
import { noteSite } from '../knowledge.ts';
import { unlessLost } from '../read.ts';
import { type Client, type HttpPage, NO_QUERY } from './client.ts';

// A page's own list and its search box may give the same records, and the search say more of each. The search wins only
// where one search is seen to show every record of the list.

/** Longer lists are not read twice over to compare them. */
const MAX_PAGES = 30;
/** The words of the page's name that are tried, since a site often puts its name in every record. */
const MAX_WORDS = 4;
/** This share of the rows must agree. */
const MOST_ROWS = 0.8;

const spaced = (text: string): string => text.replace(/\s+/g, ' ');
const cellsOf = ({ values }: Sighting, columns: string[]): string[] =>
  columns.flatMap((name) => textsOf(values[name])).map(spaced);

/** Whether the rows of a search show all that the list's rows do of the same records, and words besides. */
function saysMore(own: Sighting[], found: Sighting[]): boolean {
  const [name, columns, theirs] = [namingColumnOf(own), filledColumnsOf(own), filledColumnsOf(found)];
  if (name === undefined) return false;
  const pairs = own.flatMap((row) => {
    const other = found.find((each) => cellsOf(each, theirs).includes(cellsOf(row, [name]).join()));
    return other ? { row, other } : [];
  });
  const isFuller = ({ row, other }: (typeof pairs)[number]): boolean =>
    cellsOf(row, columns).every((cell) => spaced(other.text).includes(cell)) &&
    cellsOf(other, theirs).some((cell) => /\p{L}{3}/u.test(cell) && !spaced(row.text).includes(cell));
  return pairs.length > 0 && shareOf(pairs, isFuller) >= MOST_ROWS;
}

/** All the rows of a list, or null if it is too long or breaks off. */
async function readWhole(client: Client, first: HttpPage): Promise<Sighting[] | null> {
  const rows: Sighting[] = [];
  for (let page: HttpPage | null = first, number = 1; page?.answer.kind === 'results'; ) {
    rows.push(...page.rows.sightings);
    if (!page.pager.next) return page.pager.needsScripts ? null : rows;
    if (++number > MAX_PAGES) break;
    page = await unlessLost(client.peek(page.pager.next.request, { ...NO_QUERY, page: number }, page.rows.template));
  }
  return null;
}

/** Whether some rows have every record of a list, going by the column that names them on its first page. */
function hasAll(found: Sighting[], own: Sighting[], start: HttpPage): boolean {
  // One list may drop a closing full stop that the other keeps.
  const lettersOf = (text: string): string => text.replace(/[^\p{L}\p{N}]+/gu, ' ').trim();
  const shown = ` ${found.map(({ text }) => lettersOf(text)).join(' \n ')} `;
  const name = namingColumnOf(start.rows.sightings) ?? '';
  return own.every((row) => shown.includes(` ${lettersOf(cellsOf(row, [name]).join())} `));
}

function textsToTry({ page }: HttpPage): string[] {
  const name = ['title', 'h1'].flatMap((tag) => elementsByTag(page, tag).slice(0, 1)).map(visibleText);
  const words = new Set(`${name.join(' ')} ${new URL(page.url).pathname}`.toLowerCase().match(/\p{L}{4,}/gu));
  return ['', '*', ...[...words].slice(0, MAX_WORDS)];
}

/** The first page of a search that has all the records of the start page's list. `sample` is any answer of the box. */
export async function findFullerList(
  client: Client,
  start: HttpPage,
  box: Form,
  sample: HttpPage,
): Promise<HttpPage | null> {
  const field = fieldsOf(box).find(({ choices }) => !choices);
  const { sightings } = start.rows;
  if (!field || box.method !== 'GET' || !saysMore(sightings, sample.answer.sightings)) return null;
  for (const text of textsToTry(start)) {
    const found = await unlessLost(client.peek(submit(box, { settings: { [field.name]: text } }), NO_QUERY));
    const rows = found?.answer.sightings ?? [];
    const beginsAlike = hasAll(rows, sightings.slice(0, rows.length >> 1), start);
    if (!found || !beginsAlike || !saysMore(sightings, rows)) continue;
    const own = await readWhole(client, start);
    const all = own && (await readWhole(client, found));
    if (!own || !all || !hasAll(all, own, start)) return null;
    noteSite(client.known, { fullerList: found.request.url });
    return found;
  }
  return null;
}

/** The fuller list that an earlier command took. It is named as a constraint once it no longer begins as the page's own does. */
export async function reopenFullerList(client: Client, start: HttpPage, url: string): Promise<HttpPage> {
  const found = await client.openAnswer({ method: 'GET', url }, NO_QUERY);
  const rows = found.answer.sightings;
  const isAlike = hasAll(rows, start.rows.sightings.slice(0, rows.length >> 1), start);
  noteSite(client.known, { inForce: isAlike ? [] : [`the search ${url}`] });
  return found;
}
