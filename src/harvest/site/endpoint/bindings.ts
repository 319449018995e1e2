import { type Field, isSameSetting, type Query, type Setting, settingOf } from '../../../core/query.ts';
import type { Json } from '../../../core/row.ts';
import type { Binding } from '../../../recipe/site.ts';
import { type Changes, isInPath, like, textOf, typedTextOf } from '../../../sources/endpoint/slots.ts';

/** A list whose values cannot be told from one example is tried choice by choice, up to this many. */
const MAX_CHOICES_TRIED = 20;

/** What to type so that it is recognised in a request. Its first letter is rare, in case an index is split by letter. */
const PROBES: Record<string, string> = { date: '2001-02-03', month: '2001-02', number: '1973', year: '1973' };
const WORD_PROBE = 'quay';

/**
 * Sets one field on the page, and tells how the request for rows changed: not at all where the page filters by
 * itself, `refused` where it asks for nothing and shows nothing, and null where something else happened.
 */
export type Demonstrate = (field: Field, setting: Setting) => Promise<Changes | 'refused' | null>;

type Listed = NonNullable<Binding['pattern']>['changes'];

const listed = (changes: Changes): Listed => [...changes].map(([slot, value]) => ({ slot, value }));

/** Whether a text stands as a word in one of the slots. */
export function holds(changes: Changes, probe: string): boolean {
  // A short value is part of others by chance, so it must stand between non-letters.
  const pattern = new RegExp(`(?<![\\p{L}\\p{N}])${probe.replace(/[^\p{L}\p{N}]/gu, '.')}(?![\\p{L}\\p{N}])`, 'u');
  const texts = [...changes].map(([slot, value]) => typedTextOf(slot, value));
  return probe !== '' && texts.some((text) => text.split(probe).length === 2 && pattern.test(text));
}

async function bindText(field: Field, demonstrate: Demonstrate): Promise<Binding | 'local' | null> {
  const probe = PROBES[field.accepts?.type ?? ''] ?? PROBES[field.hint ?? ''] ?? WORD_PROBE;
  const changes = await demonstrate(field, probe);
  if (changes === 'refused') return null;
  if (changes?.size === 0) return 'local';
  return changes && holds(changes, probe)
    ? { field: field.name, exact: [], pattern: { changes: listed(changes), probe, byLabel: false } }
    : null;
}

async function bindChoices(
  field: Field,
  present: Setting,
  demonstrate: Demonstrate,
): Promise<Binding | 'local' | null> {
  const binding: Binding = { field: field.name, exact: [], pattern: null };
  const others = field.choices?.filter(({ setting }) => !isSameSetting(setting, present)) ?? [];
  // The longest value is the surest example. "All" is always tried, since pages send it in a way of its own.
  const specific = others
    .filter(({ neutral }) => !neutral)
    .sort((left, right) => String(right.setting).length - String(left.setting).length);
  for (const { setting, label, neutral } of [...specific, ...others.filter((choice) => choice.neutral)]) {
    if (binding.pattern && !neutral) continue;
    const changes = await demonstrate(field, setting);
    if (changes === 'refused') {
      // "-- Choose --" is no search on a page that insists on a choice.
      if (!neutral) return null;
      binding.exact.push({ setting, changes: null });
      continue;
    }
    if (changes?.size === 0 && binding.exact.length === 0) return 'local';
    if (!changes) return null;
    binding.exact.push({ setting, changes: listed(changes) });
    // With more than one change, the others may depend on the choice too: a column and its direction, say.
    const isPlain = !neutral && (changes.size === 1 || specific.length > MAX_CHOICES_TRIED);
    const probe = isPlain ? [String(setting), label].find((text) => holds(changes, text)) : undefined;
    if (probe !== undefined) binding.pattern = { changes: listed(changes), probe, byLabel: probe !== setting };
    else if (!binding.pattern && specific.length > MAX_CHOICES_TRIED) return null;
  }
  return binding;
}

/** Learns what a field does to the request: `local` if the page applies it by itself, and null if that stays unclear. */
export function bind(field: Field, present: Setting, demonstrate: Demonstrate): Promise<Binding | 'local' | null> {
  return field.choices ? bindChoices(field, present, demonstrate) : bindText(field, demonstrate);
}

function changesFor({ exact, pattern }: Binding, field: Field, setting: Setting): Listed | null {
  const seen = exact.find((known) => isSameSetting(known.setting, setting));
  if (seen || !pattern) return seen?.changes ?? null;
  const label = field.choices?.find((choice) => isSameSetting(choice.setting, setting))?.label;
  const text = pattern.byLabel ? label : String(setting);
  if (text === undefined) return null;
  const fill = (slot: string, value: Json | undefined): Json | undefined => {
    const parts = typedTextOf(slot, value).split(pattern.probe);
    if (parts.length === 1) return value;
    return isInPath(slot) ? encodeURIComponent(parts.join(text)) : like(value, parts.join(text));
  };
  return pattern.changes.map(({ slot, value }) => ({ slot, value: fill(slot, value) }));
}

/**
 * The changes that turn the request for `base` into that for `query`. Null if one cannot be made: where two fields
 * write to one slot, either would silently undo the other.
 */
export function changesForQuery(
  { bindings, base }: { bindings: Binding[]; base: Query },
  fields: Field[],
  query: Query,
): Changes | null {
  const all: Changes = new Map();
  for (const binding of bindings) {
    const field = fields.find(({ name }) => name === binding.field);
    if (!field || isSameSetting(settingOf(query, field), settingOf(base, field))) continue;
    const changes = changesFor(binding, field, settingOf(query, field));
    if (!changes) return null;
    for (const { slot, value } of changes) {
      if (all.has(slot) && textOf(all.get(slot)) !== textOf(value)) return null;
      all.set(slot, value);
    }
  }
  return all;
}
