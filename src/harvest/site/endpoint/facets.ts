import { type Choice, choiceField, type Field, realChoicesOf, type Setting } from '../../../core/query.ts';
import { sumOf } from '../../../core/statistics.ts';
import type { JsonList } from '../../../extract/json/list.ts';
import type { Binding } from '../../../recipe/site.ts';
import { choicesOf, type DataFacet, findFacets } from '../../../results/data-facets.ts';
import { type Changes, countOf, like, slotNameOf, slotsOf, withChanges } from '../../../sources/endpoint/slots.ts';
import { type Demonstrate, holds, listOfChanges, severalFrom } from './bindings.ts';
import type { TryRequest } from './calibrate.ts';
import type { Batch } from './exchanges.ts';
import { type Paging, pagingSlotsOf } from './paging.ts';

/** Each costs a press and a request, and a few that add up are enough to split by. */
const MAX_FACETS = 4;
/** Pages show about this many values of a facet before "Show more". */
const SHOWN_VALUES = 5;
/** Search engines give at most this many values. */
const ALL_VALUES = 1000;
const MAX_LIMITS_TRIED = 3;

/**
 * The facets of an answer, with all their values where the request says how many it wants. `changes` then ask for
 * those. `first` is the widest search, which has `total` records.
 */
export async function fetchFacets(
  { first, place, paging, total }: { first: Batch; place: JsonList; paging: Paging; total: number },
  attempt: TryRequest,
): Promise<{ facets: DataFacet[]; changes: Changes }> {
  let facets = findFacets(first.payload, place, total);
  const changes: Changes = new Map();
  const cut = facets.filter(({ counts }) => sumOf(counts, ([, count]) => count) !== total);
  const slots = slotsOf(first.request);
  const limits = [...slots].filter(
    ([slot, value]) => !pagingSlotsOf(paging).has(slot) && cut.some(({ counts }) => counts.length === countOf(value)),
  );
  const valuesIn = (all: DataFacet[]): number => sumOf(all, ({ counts }) => counts.length);
  for (const name of [...new Set(limits.map(([slot]) => slotNameOf(slot)))].slice(0, MAX_LIMITS_TRIED)) {
    const raised = limits.flatMap(([slot, value]) =>
      slotNameOf(slot) === name ? [[slot, like(value, ALL_VALUES)] as const] : [],
    );
    const batch = await attempt(withChanges(first.request, new Map([...changes, ...raised])));
    const longer = batch?.rows.length === first.rows.length ? findFacets(batch.payload, place, total) : [];
    if (valuesIn(longer) <= valuesIn(facets)) continue;
    facets = longer;
    for (const [slot, value] of raised) changes.set(slot, value);
  }
  return { facets, changes };
}

/** The value of a facet that a choice on the page stands for. Its label may end in the count. */
function valueOf({ setting, label }: Choice, { counts }: DataFacet): string | undefined {
  const texts = [String(setting), label, label.replace(/[\s(]*[\d,.\s]+\)?$/, '')].map((text) => text.toLowerCase());
  return counts.find(([value]) => texts.includes(value.toLowerCase()))?.[0];
}

/** A facet as a field. */
export interface BoundFacet {
  field: Field;
  binding: Binding;
  place: Omit<DataFacet, 'counts'>;
  /** The page's own controls for it, which may be a box for each value. */
  replaced: Field[];
  /** What was set on the page to learn it. */
  example: [name: string, setting: Setting];
}

async function bindFacet(facet: DataFacet, fields: Field[], demonstrate: Demonstrate): Promise<BoundFacet | null> {
  const { counts, ...place } = facet;
  const replaced = fields.filter((field) => {
    const choices = realChoicesOf(field);
    return choices.filter((choice) => valueOf(choice, facet)).length * 2 > choices.length;
  });
  const list = replaced.find((field) => realChoicesOf(field).length > 1);
  const isTaken = fields.some((field) => field.name === facet.name && !replaced.includes(field));
  const name = list?.name ?? (isTaken ? `${facet.name} (facet)` : facet.name);
  const choices = [{ setting: '', label: '(all)', neutral: true }, ...choicesOf(counts)];
  const field = choiceField(name, list?.label ?? facet.name, choices, '');
  const offered = replaced.flatMap((control) =>
    realChoicesOf(control).map((choice) => ({ control, setting: choice.setting, value: valueOf(choice, facet) ?? '' })),
  );
  // With no control of its own, a value is pressed where the page shows it.
  const shown = counts.slice(0, SHOWN_VALUES).map(([value]) => ({ control: field, setting: value, value }));
  // A value with a space in it shows whether values are quoted, and a long one is no part of the request by chance.
  const merit = ({ value }: { value: string }): number => value.length + (value.includes(' ') ? 100 : 0);
  const [example, ...others] = (offered.length > 0 ? offered : shown).sort((left, right) => merit(right) - merit(left));
  const changes = example && (await demonstrate(example.control, example.setting));
  if (!example || !changes || changes === 'refused' || !holds(changes, example.value)) return null;
  const pattern = { changes: listOfChanges(changes), probe: example.value, byLabel: false };
  // Where the page lets several be ticked, rare values can be asked for together.
  const second =
    example.control.multiple &&
    others.find(({ control, value }) => control === example.control && value !== '' && !example.value.includes(value));
  const both = second && (await demonstrate(example.control, [example.setting, second.setting].flat()));
  const several = second && both && both !== 'refused' && severalFrom(both, example.value, second.value);
  const binding = { field: name, exact: [], pattern, ...(several && { several }) };
  return {
    field: { ...field, multiple: Boolean(several) },
    binding,
    place,
    replaced,
    example: [example.control.name, example.setting],
  };
}

/** Learns how each facet is filtered by, from one press on the page. `fields` are the page's, less those that are preset. */
export async function bindFacets(
  facets: DataFacet[],
  fields: Field[],
  demonstrate: Demonstrate,
): Promise<BoundFacet[]> {
  const bound: BoundFacet[] = [];
  for (const facet of facets.slice(0, MAX_FACETS)) {
    const free = fields.filter((field) => !bound.some(({ replaced }) => replaced.includes(field)));
    const one = bound.some(({ place }) => place.name === facet.name) ? null : await bindFacet(facet, free, demonstrate);
    if (one) bound.push(one);
  }
  return bound;
}
