import { folded } from '../../core/folding.ts';
import { type Field, type Query, realChoicesOf } from '../../core/query.ts';
import { readingsOf } from '../controls/axis-by-column.ts';
import { between, positionOf } from '../controls/axis.ts';
import { fieldsWithRole, labelLikeness, modeFieldsOf, otherSettingsOf, textBoxesOf } from '../controls/fields.ts';
import { rangesOf } from '../controls/ranges.ts';
import { scalesOf } from '../controls/scales.ts';
import { isRejected } from '../evidence/listing.ts';
import { firstTextIn, searchableColumnsOf, type Seen } from '../evidence/records.ts';
import { open } from '../reading.ts';
import type { Plan, Task } from '../state.ts';

/** The searches for one known record that are tried in each mode. */
const MOST_PROBES = 8;

/** Settings of one field each that should find a record, those first whose label is most like the mode's. */
function searchesFor(plan: Plan, record: Seen, modeLabel: string): Query[] {
  const cells = searchableColumnsOf([record.values]).map((column) => ({
    column,
    text: firstTextIn(record.values, column),
  }));
  const chosen = fieldsWithRole(plan, plan.fields, 'filter').flatMap((field) =>
    realChoicesOf(field)
      .filter(({ label }) => cells.some(({ text }) => folded(text) === folded(label)))
      .map(({ setting }) => ({ settings: { [field.name]: setting }, rank: 1 + labelLikeness(modeLabel, field.label) })),
  );
  const ranged = rangesOf(plan.fields).flatMap((range) =>
    scalesOf(range)
      .slice(0, 3)
      .flatMap((scale) => readingsOf(plan, range, scale, [record]).slice(0, 1))
      .map((axis) => {
        const position = positionOf(axis, record) ?? 0;
        return { settings: between(axis, position, position + 1), rank: labelLikeness(modeLabel, range.label) };
      }),
  );
  const typed = textBoxesOf(plan.fields).flatMap(({ name, label }) =>
    cells
      .filter(({ text }) => text !== '')
      .map(({ column, text }) => ({
        settings: { [name]: text },
        rank: labelLikeness(modeLabel, label) + labelLikeness(`${modeLabel} ${label}`, column),
      })),
  );
  return [...chosen, ...ranged, ...typed].sort((left, right) => right.rank - left.rank).map(({ settings }) => settings);
}

/**
 * Whether another setting of a field is another way to ask for the same records. It is if some search finds a known
 * record with it, and not with the setting under which that record was found.
 */
function* isOtherWayToAsk(plan: Plan, field: Field, query: Query, other: Query, record: Seen): Task<boolean> {
  const own = { [field.name]: query[field.name] ?? field.initial };
  const label = field.choices?.find(({ setting }) => setting === other[field.name])?.label ?? '';
  for (const settings of searchesFor(plan, record, label).slice(0, MOST_PROBES)) {
    if (!(yield* open(plan, { ...plan.base, ...other, ...settings })).rows.includes(record.number)) continue;
    const listing = yield* open(plan, { ...plan.base, ...own, ...settings });
    return !listing.next && !listing.rows.includes(record.number);
  }
  return false;
}

/**
 * Finds the fields that only say which other field is read, as in "Search by: number, sector", and holds each at
 * the setting of a query that works. Any other field that always constrains has records of its own under each choice.
 */
export function* holdModes(plan: Plan, query: Query, isTyped: boolean): Task {
  const [record] = plan.example?.values ?? [];
  if (!record) return;
  for (const field of [...modeFieldsOf(plan, 'partition'), ...modeFieldsOf(plan, 'mode')]) {
    let isMode = true;
    for (const setting of plan.controls.roles.get(field.name) === 'mode' ? [] : otherSettingsOf(field, query)) {
      const other = { [field.name]: setting };
      const listing = yield* open(plan, { ...query, ...other });
      const mayBeUnread =
        isRejected(listing) || listing.kind === 'empty' || (isTyped && !listing.rows.includes(record.number));
      isMode = mayBeUnread && (yield* isOtherWayToAsk(plan, field, query, other, record));
      if (!isMode) break;
    }
    if (!isMode) continue;
    plan.controls.roles.set(field.name, 'mode');
    plan.base = { ...plan.base, [field.name]: query[field.name] ?? field.initial };
  }
}
