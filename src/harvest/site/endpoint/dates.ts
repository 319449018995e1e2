import { groupBy } from '../../../core/collections.ts';
import type { Field } from '../../../core/query.ts';
import { DAY } from '../../../core/values/calendar.ts';
import { parseDate } from '../../../core/values/index.ts';
import type { Binding } from '../../../recipe/site.ts';
import { type Changes, isInPath, slotNameOf, type Slots, textOfJson } from '../../../sources/endpoint/slots.ts';
import { asDateField, changesFor, listOfChanges } from './bindings.ts';
import { DATE_MARK, datesIn, type WrittenDate } from './notation.ts';
import { isVolatile } from './paging.ts';
import { type Vary, type Windows, widen } from './windows.ts';

/** Ends that leave nothing out, widest first. SQL Server's dates start in 1753, and a blank end is left out. */
const OPEN_ENDS = [
  { from: '1753-01-01', to: '2199-12-31' },
  { from: '', to: '' },
];
/** A request with more dates lists them, as the steps of a chart. */
const MAX_DATES = 6;
/** A long number under such a name is no time. */
const ID_NAME = /(?:^|[_-])id$|Id$|ID$/;

/** One date of a request, which may stand in several slots. */
type Dated = (WrittenDate & { slot: string })[];

/** A date as a field. */
interface End {
  field: Field;
  binding: Binding;
  changesAt: (setting: string) => Changes;
}

const ORDERS = ['day-first', 'month-first'] as const;

function datesOf(slots: Slots): Dated[] {
  const texts = [...slots].filter(
    ([slot]) => !isInPath(slot) && !isVolatile(slot, slots) && !ID_NAME.test(slotNameOf(slot)),
  );
  // One date that can be read in only one way shows how the others are written.
  const all = texts.map(([, value]) => textOfJson(value)).join(' ');
  const order = ORDERS.find((each) =>
    datesIn(all).some(({ iso, format }) => Number(iso.slice(8)) > 12 && format[0] === each[0]?.toUpperCase()),
  );
  const found = texts.flatMap(([slot, value]) =>
    datesIn(textOfJson(value), order).map((date, place) => ({ ...date, slot, place })),
  );
  return [...groupBy(found, ({ slot, iso, place }) => `${slotNameOf(slot)} ${iso} ${place}`).values()];
}

/** Whether a box shows this day, or the one beside it: an end may be sent as the next midnight, or in another zone. */
function shows({ initial, choices }: Field, iso: string): boolean {
  const days = choices ? [] : [undefined, ...ORDERS].flatMap((order) => parseDate(String(initial), order)?.iso ?? []);
  return days.some((day) => Math.abs(Date.parse(day) - Date.parse(iso)) <= DAY);
}

function endOf(date: Dated, bound: Field['bound'], slots: Slots, box: Field | undefined): End {
  const { slot = '', iso = '', format = '' } = date[0] ?? {};
  const name = `${slotNameOf(slot)} (${bound ?? 'day'})`;
  const own = { name: box?.name ?? name, label: box?.label ?? name, choices: null, multiple: false, required: false };
  const field = asDateField({ ...own, initial: iso, hint: null, bound });
  const changes = date.map((each) => ({ slot: each.slot, value: each.marked(bound) }));
  const binding = { field: field.name, exact: [], pattern: { changes, probe: DATE_MARK, byLabel: false, format } };
  const isAlone = changes.every(({ value }) => value.startsWith(DATE_MARK) && !/\s\D/.test(value));
  const without: Changes = new Map(isAlone ? changes.map((change) => [change.slot, undefined]) : []);
  const changesAt = (setting: string): Changes =>
    (setting ? changesFor(binding, field, setting, slots) : null) ?? without;
  return { field, binding, changesAt };
}

/** A version or a signature may look like a date, and allows no other: not even the next one inwards. */
async function canMove({ field, changesAt }: End, vary: Vary): Promise<boolean> {
  const time = Date.parse(String(field.initial)) + (field.bound === 'from' ? DAY : -DAY);
  return (await vary(changesAt(new Date(time).toISOString().slice(0, 10)))) !== null;
}

/** Which end of a range a lone date is, by what the endpoint makes of it. `none` if it keeps nothing out. */
async function boundOf(end: End, vary: Vary): Promise<Field['bound'] | 'none'> {
  const { changesAt } = end;
  const [past, future] = [await vary(changesAt('1971-01-13')), await vary(changesAt('2037-12-13'))];
  const [early, late] = [past?.size ?? 0, future?.size ?? 0];
  if (early !== late) return early > late ? 'from' : 'to';
  if (early > 0) return 'none';
  // A number that matches only itself names something.
  if (end.binding.pattern?.format?.endsWith('seconds')) return 'none';
  if (past || future) return null;
  return (await canMove(end, vary)) ? null : 'none';
}

/** Opens some ends as far as the endpoint allows, and gives the changes for each. None if it allows nothing. */
async function lift(ends: End[], windows: Windows, vary: Vary, size: number): Promise<Changes[]> {
  for (const open of OPEN_ENDS) {
    const sets = ends.map(({ field, changesAt }) => changesAt(field.bound ? open[field.bound] : ''));
    const tried = sets.every((changes) => changes.size > 0) ? await vary(...sets) : null;
    if (!tried || tried.size < size) continue;
    widen(windows, tried);
    return sets;
  }
  return [];
}

function addFields(windows: Windows, ends: End[], blanks: Changes[]): void {
  for (const [index, { field, binding }] of ends.entries()) {
    const blank = blanks[index];
    windows.presets[field.name] = field.initial;
    windows.fields.push(blank ? { ...field, initial: '' } : { ...field, required: true });
    windows.bindings.push({ ...binding, exact: [{ setting: '', changes: blank ? listOfChanges(blank) : null }] });
  }
}

/**
 * Makes a field of each date that a request is limited by, whether a picker or only a script put it there, and opens
 * the range as far as the endpoint allows. `size` is the number of records that the request finds as it is.
 */
export async function liftDates(
  windows: Windows,
  { slots, size, boxes }: { slots: Slots; size: number; boxes: Field[] },
  vary: Vary,
): Promise<void> {
  const dates = datesOf(slots);
  if (dates.length > MAX_DATES) return;
  const isoOf = (date: Dated): string => date[0]?.iso ?? '';
  const end = (date: Dated, bound: Field['bound']): End => {
    const box = boxes.find((field) => shows(field, isoOf(date)) && !windows.replaced.includes(field));
    // A picker may show both ends in one box, in words.
    const alike = boxes.filter(({ choices, initial }) => !choices && String(initial).includes(isoOf(date).slice(0, 4)));
    windows.replaced.push(...(box ? [box] : alike));
    return endOf(date, bound, slots, box);
  };
  while (dates[0]) {
    const taken = dates.splice(0, dates[1]?.[0]?.format === dates[0][0]?.format ? 2 : 1);
    let lone = taken;
    const [from, to] = taken.sort((left, right) => isoOf(left).localeCompare(isoOf(right)));
    if (from && to) {
      const bare = [endOf(from, 'from', slots, undefined), endOf(to, 'to', slots, undefined)];
      const blanks = await lift(bare, windows, vary, size);
      lone = [];
      for (const [index, each] of (blanks.length > 0 ? [] : bare).entries())
        if (await canMove(each, vary)) lone.push(index === 0 ? from : to);
      if (lone.length !== 1) {
        addFields(windows, [end(from, 'from'), end(to, 'to')], blanks);
        continue;
      }
    }
    for (const date of lone) {
      const bound = await boundOf(endOf(date, null, slots, undefined), vary);
      const ends = bound === 'none' ? [] : [end(date, bound)];
      if (ends.length > 0) addFields(windows, ends, await lift(ends, windows, vary, size));
    }
  }
}
