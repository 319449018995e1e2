import { folded } from '../../core/folding.ts';
import { type Field, type Query, type Setting, settingOf } from '../../core/query.ts';
import { shareOf } from '../../core/statistics.ts';
import { labelLikeness, matchFieldsOf, otherSettingsOf } from '../controls/fields.ts';
import { prefixBoxOf } from '../controls/prefix-box.ts';
import type { Listing } from '../evidence/listing.ts';
import { firstTextIn, searchableColumnsOf, type Seen } from '../evidence/records.ts';
import { open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';

// The field that says how a required box is matched: as a whole, by its start, or anywhere.

const MOST_VALUES = 5;
const MOST_SETTINGS = 10;
/** A value must be this long for its start and its middle to be worth asking for. */
const SHORTEST_VALUE = 5;
const EXAMPLE_STEM = 3;
const CONFORMING_SHARE = 0.9;

/** A text by which the box may find a known record. */
interface Probe {
  record: Seen;
  column: string;
  text: string;
}

/** What a setting finds a record by: the whole of its value only, its start too, or any part. */
type Reach = 'whole' | 'start' | 'part';

/** The cells of the example's rows, and their first words: a box for surnames does not take "Marsh, Ann". */
function probesOf(plan: Plan, box: Field, typed: string): Probe[] {
  const records = plan.example?.values ?? [];
  const rank = (column: string): number =>
    2 * shareOf(records, ({ values }) => folded(firstTextIn(values, column)).includes(folded(typed))) +
    labelLikeness(`${box.name} ${box.label}`, column);
  const columns = searchableColumnsOf(records.map(({ values }) => values)).sort((a, b) => rank(b) - rank(a));
  return columns.flatMap((column) => {
    const firstWordOf = ({ values }: Seen): string => firstTextIn(values, column).split(/[\s,]/)[0] ?? '';
    const record = records.find((each) => firstWordOf(each).length >= SHORTEST_VALUE) ?? records[0];
    if (!record) return [];
    const texts = new Set([firstTextIn(record.values, column), firstWordOf(record)]);
    return [...texts].filter((text) => text.length > 1).map((text) => ({ record, column, text }));
  });
}

/** Whether a list is of records that hold a text, and has the known one or may have it further on. */
function finds(listing: Listing, { record, column }: Probe, text: string): boolean {
  const holds = ({ values }: Seen): boolean => folded(firstTextIn(values, column)).includes(folded(text));
  const goesOn = listing.next !== null && shareOf(listing.values, holds) >= CONFORMING_SHARE;
  return listing.kind === 'too-many' || goesOn || (listing.rows.includes(record.number) && listing.values.some(holds));
}

function* reachOf(plan: Plan, context: Query, box: Field, probe: Probe): Task<Reach | null> {
  const ask = (text: string): Task<Listing> => open(plan, { ...context, [box.name]: text });
  const [start, end] = [probe.text.slice(0, -1), probe.text.slice(1)];
  // Only the record itself shows that a setting has no records of its own.
  if (!(yield* ask(probe.text)).rows.includes(probe.record.number)) return null;
  if (!finds(yield* ask(start), probe, start)) return 'whole';
  return finds(yield* ask(end), probe, end) ? 'part' : 'start';
}

/** A value that the box finds its record by, with the field as the form has it or as it was when rows were first seen. */
function* findProbe(plan: Plan, query: Query, box: Field, field: Field): Task<Probe | undefined> {
  const probes = probesOf(plan, box, String(query[box.name])).slice(0, MOST_VALUES);
  for (const setting of [field.initial, settingOf(query, field)]) {
    for (const probe of probes) {
      const listing = yield* open(plan, { ...query, [field.name]: setting, [box.name]: probe.text });
      if (listing.rows.includes(probe.record.number)) return probe;
    }
  }
  return undefined;
}

/** The settings that a field is best held at, if it says how the box is matched: starts first, since they can be gone through. */
function* widestSettingsOf(plan: Plan, query: Query, box: Field, field: Field, probe: Probe): Task<Setting[]> {
  const isWorded = field.hint === 'operator';
  const reaches = new Map<Setting, Reach | null>();
  for (const setting of [...otherSettingsOf(field, query).slice(0, MOST_SETTINGS), settingOf(query, field)]) {
    const reach = yield* reachOf(plan, { ...query, [field.name]: setting }, box, probe);
    if (reach === null && !isWorded) return [];
    reaches.set(setting, reach);
  }
  const reaching = (reach: Reach): Setting[] => [...reaches.keys()].filter((each) => reaches.get(each) === reach);
  const [starts, parts] = [reaching('start'), reaching('part')];
  // Two settings that match alike differ in something else, which may be their records.
  if (new Set(reaches.values()).size < 2 || (!isWorded && Math.max(starts.length, parts.length) > 1)) return [];
  return [...starts.slice(-1), ...parts.slice(-1)];
}

/**
 * Finds the field that says how a box is matched, and holds it at a setting that takes less than whole values. It is
 * known by its settings, which all find one record, but not by the same parts of its value. Gives the query as held.
 */
export function* holdMatching(plan: Plan, query: Query, box: Field): Task<Query> {
  for (const field of matchFieldsOf(plan, box)) {
    const probe = yield* findProbe(plan, query, box, field);
    let held: Query | undefined;
    for (const setting of probe ? yield* widestSettingsOf(plan, query, box, field, probe) : []) {
      const lists: Listing[] = [];
      for (const text of [probe?.text ?? '', probe?.text.slice(0, EXAMPLE_STEM) ?? '', query[box.name] ?? ''])
        lists.push(yield* open(plan, { ...query, [field.name]: setting, [box.name]: text }));
      plan.example = lists.reduce((most, list) => (list.values.length > most.values.length ? list : most));
      plan.controls.roles.set(field.name, 'mode');
      plan.base = { ...plan.base, [field.name]: setting };
      held = plan.example.query;
      if (yield* prefixBoxOf(plan, box)) break;
    }
    if (held) return held;
  }
  return query;
}
