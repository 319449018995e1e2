import { groupBy } from '../../../core/collections.ts';
import type { Field } from '../../../core/query.ts';
import { textsOf } from '../../../core/row.ts';
import { shareOf } from '../../../core/statistics.ts';
import { DAY } from '../../../core/values/calendar.ts';
import { parseDate } from '../../../core/values/date.ts';
import { isContainer, type Payload, payloadOf } from '../../../extract/json/payload.ts';
import { type Join, timeIn } from '../../../extract/json/rows.ts';
import { literalsIn } from '../../../extract/json/script.ts';
import { textContent } from '../../../forms/control.ts';
import { elementsByTag } from '../../../html/document.ts';
import { type Demonstration, isScript, MIN_SHOWN, type ShownRow, textInColumn } from './exchanges.ts';

// An answer may hold `2` or `1709510400000` where the page shows "Suspended" or a date. The rows that the page drew say
// which columns those are, and its menus, scripts and answers say what the codes stand for that no row has yet shown.

/** A longer script is a library, and not the page's own. */
const LONGEST_SCRIPT = 100_000;
/** Items with more properties are records, and not the entries of a key. */
const MOST_PROPERTIES = 6;
const HOUR = 3_600_000;

/** What some codes stand for, and the name of the field that offers them, if one does. */
interface Key {
  name?: string;
  labels: Map<string, string>;
}

function keysInLiteral(literal: Payload): Key[] {
  const entries = isContainer(literal) ? Object.entries(literal) : [];
  const items = entries.flatMap(([, item]) => (isContainer(item) ? new Map(Object.entries(item)) : []));
  const keyOf = (pairs: [unknown, unknown][]): Key => ({
    labels: new Map(pairs.flatMap(([code, label]) => (typeof label === 'string' ? [[String(code), label]] : []))),
  });
  const properties = (items[0]?.size ?? 0) <= MOST_PROPERTIES ? [...(items[0]?.keys() ?? [])] : [];
  const ofItems = properties.flatMap((code) =>
    properties.map((label) => keyOf(items.map((item) => [item.get(code), item.get(label)]))),
  );
  return [keyOf(entries), ...ofItems];
}

/** The objects and lists in an answer, but for those within lists, which belong to single items. */
function partsOf(payload: Payload): Payload[] {
  if (!isContainer(payload)) return [];
  return [payload, ...(Array.isArray(payload) ? [] : Object.values(payload).flatMap(partsOf))];
}

function keysOn({ page, exchanges }: Demonstration, fields: Field[]): Key[] {
  const menus = fields.map(({ name, choices }) => ({
    name,
    labels: new Map(choices?.map(({ setting, label }) => [String(setting), label])),
  }));
  const scripts = [
    ...elementsByTag(page, 'script').map(textContent),
    ...exchanges.flatMap(({ request, response }) => (isScript(request) ? new TextDecoder().decode(response.body) : [])),
  ];
  const literals = scripts.filter(({ length }) => length <= LONGEST_SCRIPT).flatMap(literalsIn);
  const fetched = exchanges.flatMap(({ request, response }) => (isScript(request) ? [] : partsOf(payloadOf(response))));
  return [...menus, ...[...literals, ...fetched].flatMap(keysInLiteral)];
}

/** The keys that the rows themselves make: each code always comes with one text of a column on the page, and that with it. */
function keysShownBy(rows: ShownRow[], column: string): Key[] {
  const byCode = [...groupBy(rows, ({ row }) => textInColumn(row, column))];
  if (2 * byCode.length > rows.length) return [];
  return Object.keys(rows[0]?.record.values ?? {}).flatMap((shown) => {
    const texts = byCode.map(([, alike]) => new Set(alike.map(({ record }) => textInColumn(record, shown))));
    const labels = texts.flatMap((each) => [...each]);
    const isOneToOne = labels.length === byCode.length && new Set(labels).size === labels.length;
    return isOneToOne ? { labels: new Map(byCode.map(([code], at) => [code, labels[at] ?? ''])) } : [];
  });
}

function fits({ name, labels }: Key, rows: ShownRow[], column: string): boolean {
  const named = rows.map(({ row, record }) => ({
    label: labels.get(textInColumn(row, column))?.toLowerCase() ?? '',
    own: row.text.toLowerCase(),
    shown: record.text.toLowerCase(),
  }));
  // One code in all the rows may agree with any menu by chance.
  const isTelling = name === column || new Set(named.flatMap(({ label }) => label || [])).size > 1;
  return (
    isTelling &&
    shareOf(named, ({ label, own }) => !own.includes(label)) > 0.5 &&
    shareOf(named, ({ label, shown }) => /\p{L}/u.test(label) && !parseDate(label) && shown.includes(label)) >=
      MIN_SHOWN
  );
}

/** How a column of times since 1970 is written, if the page shows them as dates. */
function timesIn(rows: ShownRow[], column: string): Join['times'] {
  const times = rows.map(({ row }) => timeIn(textInColumn(row, column)));
  const showsDate = ({ record }: ShownRow, at: number): boolean =>
    Object.values(record.values)
      .flatMap(textsOf)
      .flatMap((text) => [parseDate(text, 'day-first'), parseDate(text, 'month-first')])
      .some((date) => date && Math.abs(Date.UTC(date.year, date.month - 1, date.day, 12) - (times[at] ?? 0)) < 2 * DAY);
  if (times.some(Number.isNaN) || shareOf(rows, showsDate) < MIN_SHOWN) return undefined;
  // Days are kept as midnight in the site's time zone, which summer time moves by an hour.
  const offsets = times.map((time) => time - Math.round(time / DAY) * DAY);
  return Math.max(...offsets) - Math.min(...offsets) <= HOUR && offsets.every((offset) => offset % (HOUR / 4) === 0)
    ? 'days'
    : 'instants';
}

/** The columns that a page writes out from codes in its rows: `status` gives `status.label`, and `filed` `filed.date`. */
export function findCodes(shown: Demonstration, rows: ShownRow[], fields: Field[], lookedUp: string[]): Join[] {
  const columns = Object.keys(rows[0]?.row.values ?? {}).filter((column) => !lookedUp.includes(column));
  const keys = columns.length > 0 ? keysOn(shown, fields) : [];
  return columns.flatMap((column): Join[] => {
    const filled = rows.filter(({ row }) => textInColumn(row, column) !== '');
    if (filled.length < 2) return [];
    const times = timesIn(filled, column);
    if (times) return [{ column, names: [`${column}.date`], values: {}, times }];
    const key = [...keys, ...keysShownBy(filled, column)].find((each) => fits(each, filled, column));
    const values = Object.fromEntries(Array.from(key?.labels ?? [], ([code, label]) => [code, [label]]));
    return key ? [{ column, names: [`${column}.label`], values }] : [];
  });
}
