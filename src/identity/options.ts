import { commonest, groupBy } from '../core/collections.ts';
import { type Field, isSameSetting, type Query, queryKey, realChoicesOf, settingOf } from '../core/query.ts';
import { type Row, textsOf } from '../core/row.ts';
import { shareOf, sum } from '../core/statistics.ts';
import type { PinnedRowFinder } from './pinned.ts';
import { recordsIn, type Search, type Searches, sizeOfSearch } from './searches.ts';

/** A column shows a field if it gives the choice away in this share of rows. The rest allows for odd spellings. */
const SHOWN_SHARE = 0.9;

/** Whether what a field is set to could be said of the records that it finds: a court, a category, a year. */
export function isOption({ choices, hint, bound }: Field): boolean {
  if (bound !== null || hint === 'sort' || hint === 'format' || hint === 'operator') return false;
  return choices !== null || hint === 'year';
}

/** The label of the one option that a query has in a field, or null if it leaves the field open. */
export function chosenIn(query: Query, field: Field): string | null {
  const setting = settingOf(query, field);
  if (!field.choices) return String(setting) || null;
  const choice = realChoicesOf(field).find((each) => isSameSetting(each.setting, setting));
  return choice ? choice.label || String(choice.setting) : null;
}

/** Whether some column tells, of the rows that were found under a field's choices, which choice that was. */
export function isShown(found: { row: Row; choice: string }[]): boolean {
  const columns = new Set(found.flatMap(({ row }) => Object.keys(row)));
  // A link may carry the search along, and is no place to read a value from.
  columns.delete('url');
  return [...columns].some((column) => {
    const cells = found.map(({ row, choice }) => ({ choice, text: textsOf(row[column]).join(' ').toLowerCase() }));
    if (shareOf(cells, ({ choice, text }) => text.includes(choice.toLowerCase())) >= SHOWN_SHARE) return true;
    // The column may spell each choice its own way, as a code or in another language.
    const groups = [...groupBy(cells, ({ choice }) => choice)];
    const spellings = new Map(groups.map(([choice, own]) => [choice, commonest(own.map(({ text }) => text))]));
    const isOneToOne = new Set(spellings.values()).size === spellings.size && cells.length > 2 * spellings.size;
    return isOneToOne && shareOf(cells, ({ choice, text }) => text === spellings.get(choice)) >= SHOWN_SHARE;
  });
}

function searchWith(searches: Searches, { query }: Search, field: Field, setting: Query[string]): Search | undefined {
  const { [field.name]: _own, ...rest } = query;
  return searches.get(queryKey(isSameSetting(setting, field.initial) ? rest : { ...rest, [field.name]: setting }));
}

/**
 * Whether the site's counts show that rows which were taken for one record under several choices of a field are several:
 * the choices around this search add up to the whole, so that no record is under two.
 */
export function countsTellApart(searches: Searches, search: Search, field: Field, pins: PinnedRowFinder): boolean {
  const open = field.choices?.find(({ neutral }) => neutral);
  const whole = open && searchWith(searches, search, field, open.setting);
  const size = whole && sizeOfSearch(whole);
  if (!whole || !size) return false;
  const parts: Search[] = [];
  for (const { setting } of realChoicesOf(field)) {
    const part = searchWith(searches, search, field, setting);
    if (!part) return false;
    parts.push(part);
  }
  if (sum(parts.map((part) => sizeOfSearch(part) ?? Number.NaN)) !== size) return false;
  const held = parts.map((part) => [...new Set(recordsIn(part))].filter((record) => !pins.has(record)));
  // A list that has more rows than it counts shows some that are not its own.
  const isPlain = parts.every((part, at) => (held[at]?.length ?? 0) <= (sizeOfSearch(part) ?? 0));
  if (!isPlain || !parts.some(({ readings }) => readings.some(({ isLast, numbers }) => isLast && numbers.length > 0)))
    return false;
  const inParts = held.flat();
  if (new Set(inParts).size === inParts.length) return false;
  // Records under no choice could make up for those under two.
  const chosen = new Set([...searches.values()].filter(({ query }) => chosenIn(query, field)).flatMap(recordsIn));
  return recordsIn(whole).every((record) => chosen.has(record));
}
