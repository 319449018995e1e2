import type { Controls, PrefixBox, RangeControl, Role } from '../../core/controls.ts';
import { type Field, type Query, queryKey } from '../../core/query.ts';
import { type FormSemantics, isBlank } from '../../coverage/queries.ts';
import type { Plan } from '../state.ts';
import { type Axis, createAxis, fullDomainOf } from './axis.ts';
import type { Bound } from './bounds.ts';
import { fieldsWithRole } from './fields.ts';
import { rangesOf } from './ranges.ts';

/** What asking the site has shown of its controls, as `Controls` describes it. A later run starts from this. */
export interface LearnedControls {
  roles: Map<string, Role>;
  axes: Map<string, Axis | null>;
  prefixes: Map<string, PrefixBox | null>;
  /** By the key of the query and the id of the range. */
  cuts: Map<string, Controls['cuts'][number]>;
  sortsBeforeCutting: boolean | null;
}

export function cutKeyOf(query: Query, range: string): string {
  return `${queryKey(query)} ${range}`;
}

export function rangeControlOf({ id: _id, domain: _domain, from, to, ...rest }: Axis): RangeControl {
  return { ...rest, from: from.map(({ name }) => name), to: to.map(({ name }) => name) };
}

export function saveControls(learned: LearnedControls, cap: number | null): Controls {
  return structuredClone({
    choices: Object.fromEntries(learned.roles),
    ranges: Object.fromEntries([...learned.axes].map(([id, axis]) => [id, axis && rangeControlOf(axis)])),
    prefixes: Object.fromEntries(learned.prefixes),
    cuts: [...learned.cuts.values()],
    sortsBeforeCutting: learned.sortsBeforeCutting,
    cap,
  });
}

/** What was saved, for those of its fields that the form still has. */
export function restoreControls(given: Controls | null, fields: Field[], bounds: Map<string, Bound>): LearnedControls {
  const saved = structuredClone(given);
  const named = (names: string[]): Field[] =>
    names.flatMap((name) => fields.find((field) => field.name === name) ?? []);
  const axes = Object.entries(saved?.ranges ?? {}).flatMap(([id, range]): [string, Axis | null][] => {
    if (!range) return [[id, null]];
    const ends = { id, label: range.label, from: named(range.from), to: named(range.to) };
    if (ends.from.length < range.from.length || ends.to.length < range.to.length) return [];
    const { domain } = createAxis(ends, range.scale, bounds.get(id));
    const [first, last] = fullDomainOf({ ...ends, scale: range.scale });
    const opens: Axis['opens'] = [range.opens[0] && domain[0] === first, range.opens[1] && domain[1] === last];
    return [[id, { ...range, ...ends, domain, opens }]];
  });
  return {
    roles: new Map(Object.entries(saved?.choices ?? {})),
    axes: new Map(axes),
    prefixes: new Map(Object.entries(saved?.prefixes ?? {})),
    cuts: new Map(saved?.cuts.map((cut) => [cutKeyOf(cut.query, cut.range), cut])),
    sortsBeforeCutting: saved?.sortsBeforeCutting ?? null,
  };
}

/** The settings of the widest query that stand for the user's bounds, or else the others. */
export function baseSettingsOf(plan: Plan, areBounds: boolean): Query {
  const bounded = rangesOf(plan.fields).filter(({ id }) => plan.bounds.has(id));
  const isBound = (name: string): boolean =>
    bounded.some(({ from, to }) => [...from, ...to].some((end) => end.name === name));
  return Object.fromEntries(Object.entries(plan.base).filter(([name]) => isBound(name) === areBounds));
}

/** What the plan takes the fields to do. */
export function formModelOf(plan: Plan): FormSemantics {
  const { fields, controls, options, outline } = plan;
  const known = [...new Map([...plan.offers.keys(), fields].flat().map((field) => [field.name, field])).values()];
  const orders = (['order', 'inert'] as const).flatMap((role) => fieldsWithRole(plan, known, role));
  // Any preset that hid records has been lifted, unless the user's queries keep it or its field always constrains.
  const kept = [...orders, ...fieldsWithRole(plan, fields, 'partition')];
  const presets = options.queries
    ? []
    : fields.filter((field) => !kept.includes(field) && !isBlank(field, field.initial));
  const bounds = baseSettingsOf(plan, true);
  const lifted = presets.filter(({ name }) => !Object.hasOwn(bounds, name)).map(({ name, initial }) => [name, initial]);
  const axes = [...controls.axes].flatMap(([id, axis]) =>
    axis ? [[id, { ...rangeControlOf(axis), limits: axis.domain }]] : [],
  );
  return {
    fields: outline.fields,
    widest: { ...Object.fromEntries(lifted), ...baseSettingsOf(plan, false) },
    orders: orders.map(({ name }) => name),
    ranges: Object.fromEntries(axes),
    prefixes: Object.fromEntries([...controls.prefixes].flatMap(([name, box]) => (box ? [[name, box]] : []))),
  };
}
