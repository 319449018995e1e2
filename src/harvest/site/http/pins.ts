import type { Field, Query, Setting } from '../../../core/query.ts';
import type { Form } from '../../../forms/index.ts';
import { fieldNamed, resolveSetting, unknownField } from '../settings.ts';
import type { Searcher } from './searcher.ts';

/** The user's settings, parted by who applies them. */
export interface Pins {
  /** Those of fields, which the planner puts in every query. */
  fields: Query;
  /** Those of hidden state, buttons and the page size, which the source adds. */
  others: Query;
}

/** Resolves the user's settings one at a time, since each choice may bring up the field or option of the next. */
export async function resolvePins(typed: Query, searcher: Searcher, form: Form | null): Promise<Pins> {
  const fields: [string, Setting][] = [];
  const waiting = new Map(Object.entries(typed));
  let open: Field[] = [];
  while (waiting.size > 0) {
    open = await searcher.fields(Object.fromEntries(fields));
    const named = [...waiting].flatMap(([name, setting]) => {
      const field = fieldNamed(open, name);
      return field ? [{ name, setting, field }] : [];
    });
    // A select depends on those above it.
    const [next] = named.toSorted((left, right) => open.indexOf(left.field) - open.indexOf(right.field));
    if (!next) break;
    fields.push([next.field.name, resolveSetting(next.field, next.setting)]);
    waiting.delete(next.name);
  }
  const unknown = [...waiting.keys()].find((name) => !form?.controls.some(({ key }) => key === name));
  if (unknown !== undefined) throw unknownField(open, unknown);
  return { fields: Object.fromEntries(fields), others: Object.fromEntries(waiting) };
}
