import { best, byFrequency } from '../../core/collections.ts';
import { folded } from '../../core/folding.ts';
import {
  describeSetting,
  type Field,
  isSameSetting,
  type Query,
  realChoicesOf,
  type Setting,
  settingOf,
} from '../../core/query.ts';
import { shareOf } from '../../core/statistics.ts';
import { readingsOf } from '../controls/axis-by-column.ts';
import { between, positionOf } from '../controls/axis.ts';
import { fieldsWithRole, labelLikeness, modeFieldsOf, otherSettingsOf, textBoxesOf } from '../controls/fields.ts';
import { rangesOf } from '../controls/ranges.ts';
import { scalesOf } from '../controls/scales.ts';
import { isRejected, type Listing } from '../evidence/listing.ts';
import { firstTextIn, searchableColumnsOf, type Seen } from '../evidence/records.ts';
import { open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';
import { windowGuesses } from './guesses.ts';

/** The searches for one known record that are tried in each mode. */
const MOST_PROBES = 8;
const MOST_READINGS = 2;

/** The further searches that show whether the records of another mode have the value that the first mode reads. */
const SAMPLES = 4;
const SAMPLED_STEM = 2;

/** A search for a known record by one of its values, in the control with this id. */
interface Search {
  id: string;
  column: string | null;
  settings: Query;
}

/** Settings of one field each that should find a record, those first whose label is most like the mode's. */
function searchesFor(plan: Plan, record: Seen, modeLabel: string): Search[] {
  const cells = searchableColumnsOf([record.values]).map((column) => ({
    column,
    text: firstTextIn(record.values, column),
  }));
  const chosen = fieldsWithRole(plan, plan.fields, 'filter').flatMap((field) =>
    realChoicesOf(field)
      .filter(({ label }) => cells.some(({ text }) => folded(text) === folded(label)))
      .map(({ setting }) => ({
        id: field.name,
        column: null,
        settings: { [field.name]: setting },
        rank: 1 + labelLikeness(modeLabel, field.label),
      })),
  );
  const ranged = rangesOf(plan.fields).flatMap((range) =>
    scalesOf(range)
      .slice(0, 3)
      .flatMap((scale) => readingsOf(plan, range, scale, [record]).slice(0, MOST_READINGS))
      .map((axis) => {
        const position = positionOf(axis, record) ?? 0;
        const column = axis.column?.name ?? null;
        const rank = labelLikeness(modeLabel, `${range.label} ${column}`);
        return { id: range.id, column, settings: between(axis, position, position + 1), rank };
      }),
  );
  const typed = textBoxesOf(plan.fields).flatMap(({ name, label }) =>
    cells
      .filter(({ text }) => text !== '')
      .map(({ column, text }) => ({
        id: name,
        column,
        settings: { [name]: text },
        rank: labelLikeness(modeLabel, label) + labelLikeness(`${modeLabel} ${label}`, column),
      })),
  );
  return [...chosen, ...ranged, ...typed].sort((left, right) => right.rank - left.rank);
}

/** A search that finds a known record under one setting of a field. */
function* findSearch(plan: Plan, field: Field, setting: Setting, record: Seen): Task<Search | undefined> {
  for (const search of searchesFor(plan, record, describeSetting(setting, field)).slice(0, MOST_PROBES)) {
    const listing = yield* open(plan, { ...plan.base, [field.name]: setting, ...search.settings });
    if (listing.rows.includes(record.number)) return search;
  }
  return undefined;
}

/**
 * The search for a known record under each other setting of a field, if all are other ways to ask for the same
 * records. One is if its search finds the record with it, and not with the setting under which that record was found.
 */
function* otherWaysOf(
  plan: Plan,
  field: Field,
  query: Query,
  record: Seen,
  isTyped: boolean,
): Task<Map<Setting, Search> | null> {
  const ways = new Map<Setting, Search>();
  const lists: Listing[] = [];
  for (const setting of otherSettingsOf(field, query))
    lists.push(yield* open(plan, { ...query, [field.name]: setting }));
  const mayBeUnread = isTyped || lists.some(isRejected) || lists.every(({ kind }) => kind === 'empty');
  if (!mayBeUnread) return null;
  for (const setting of otherSettingsOf(field, query)) {
    const search = yield* findSearch(plan, field, setting, record);
    if (!search) return null;
    const own = yield* open(plan, { ...plan.base, [field.name]: settingOf(query, field), ...search.settings });
    if (own.next || own.rows.includes(record.number)) return null;
    ways.set(setting, search);
  }
  return ways;
}

/** The longest of a few lists that a control shows under some settings. */
function* sampleBy(plan: Plan, query: Query, { id, column, settings }: Search): Task<Listing> {
  const range = rangesOf(plan.fields).find((each) => each.id === id);
  const stems = plan.ledger.sample.map(({ values }) => firstTextIn(values, column ?? '').slice(0, SAMPLED_STEM));
  const guesses = range
    ? windowGuesses(plan, range)
    : byFrequency(stems.filter(Boolean)).map((stem) => ({ [id]: stem }));
  let longest = yield* open(plan, { ...query, ...settings });
  for (const guess of [{}, ...guesses.slice(0, SAMPLES)]) {
    const listing = yield* open(plan, { ...query, ...guess });
    if (listing.values.length > longest.values.length) longest = listing;
  }
  return longest;
}

/**
 * Where modes apply one box or range to different values, as in "applicant, agent", the query under the mode whose
 * value fewest records lack. The others cannot ask for those records.
 */
function* fullestModeOf(plan: Plan, field: Field, query: Query, record: Seen, ways: Map<Setting, Search>): Task<Query> {
  const rivals = [...ways].filter(
    ([, { column, settings }]) => column !== null && Object.keys(settings).every((name) => query[name]),
  );
  const own = rivals.length > 0 ? yield* findSearch(plan, field, settingOf(query, field), record) : undefined;
  if (!own?.column) return query;
  plan.rivalModes = rivals.map(([setting]) => ({ [field.name]: setting }));
  const sampled: { search: Search; listing: Listing }[] = [];
  for (const [setting, search] of rivals)
    sampled.push({ search, listing: yield* sampleBy(plan, { ...query, [field.name]: setting }, search) });
  const shareWith = ({ column }: Search): number =>
    shareOf(plan.ledger.sample, ({ values }) => firstTextIn(values, column ?? '') !== '');
  const fullest = best(sampled, ({ search }) => shareWith(search));
  if (!fullest || shareWith(fullest.search) <= shareWith(own)) return query;
  const chosen = settingOf(fullest.listing.query, field);
  plan.rivalModes = plan.rivalModes.filter((rival) => rival[field.name] !== chosen);
  return fullest.listing.query;
}

/**
 * Finds the fields that only say which other field is read, as in "Search by: number, sector", and holds each at
 * the setting of a query that works. Any other field that always constrains has records of its own under each choice.
 */
export function* holdModes(plan: Plan, first: Query, isTyped: boolean): Task {
  const { roles } = plan.controls;
  let query = first;
  for (const field of [...modeFieldsOf(plan, 'partition'), ...modeFieldsOf(plan, 'mode')]) {
    const [record] = (yield* open(plan, query)).values;
    const isSettled =
      roles.get(field.name) === 'partition' || (roles.has(field.name) && Object.hasOwn(plan.base, field.name));
    if (!record || isSettled) continue;
    const ways = yield* otherWaysOf(plan, field, query, record, isTyped);
    if (!ways && !roles.has(field.name)) continue;
    if (ways) query = yield* fullestModeOf(plan, field, query, record, ways);
    roles.set(field.name, 'mode');
    plan.base = { ...plan.base, [field.name]: settingOf(query, field) };
    if (isSameSetting(settingOf(plan.example?.query ?? query, field), settingOf(query, field))) continue;
    // What was learned of the controls under another mode does not hold under this one.
    plan.example = yield* open(plan, query);
    plan.controls.axes.clear();
    plan.controls.prefixes.clear();
  }
}
