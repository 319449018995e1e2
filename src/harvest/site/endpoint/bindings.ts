import { type Choice, type Field, isSameSetting, type Query, type Setting, settingOf } from '../../../core/query.ts';
import type { Json } from '../../../core/row.ts';
import type { Binding, EndpointRecipe } from '../../../recipe/site.ts';
import { combineChanges } from '../../../sources/endpoint/combine.ts';
import {
  type Changes,
  isInPath,
  itemsAround,
  like,
  type Slots,
  textOfJson,
  typedTextOf,
} from '../../../sources/endpoint/slots.ts';
import { isLinkFieldName } from '../http/ways/fields.ts';
import { DATE_MARK, datesIn, marksFor } from './notation.ts';

/** A list whose values cannot be told from one example is tried choice by choice, up to this many. */
const MAX_CHOICES_TRIED = 20;

/** What to type so that it is recognised in a request. Its first letter is rare, in case an index is split by letter. */
const PROBES: Record<string, string> = { month: '2001-02', number: '1973', year: '1973' };
const WORD_PROBE = 'quay';
/** One day in the ways that pickers take it. It cannot be read as another. */
const DATE_PROBES = ['2001-02-23', '02/23/2001', '23.02.2001', '23/02/2001', '23-02-2001'];

/**
 * Sets one field on the page, and tells how the request for rows changed: not at all where the page filters by
 * itself, `refused` where it asks for nothing and shows nothing, and null where something else happened.
 */
export type Demonstrate = (field: Field, setting: Setting) => Promise<Changes | 'refused' | null>;

type Listed = NonNullable<Binding['pattern']>['changes'];

export const listOfChanges = (changes: Changes): Listed => [...changes].map(([slot, value]) => ({ slot, value }));
const unlisted = (changes: Listed): Changes => new Map(changes.map(({ slot, value }) => [slot, value]));

/** A short value is part of others by chance, so it must stand between non-letters. */
const asWord = (text: string): RegExp =>
  new RegExp(`(?<![\\p{L}\\p{N}])${text.replace(/[$()*+.?[\\\]^{|}/]/g, '\\$&')}(?![\\p{L}\\p{N}])`, 'u');

/** A field that takes a day as `2024-03-04`, whatever its picker shows. */
export function asDateField(field: Field): Field {
  return { ...field, hint: 'date', accepts: { type: 'date' } };
}

/** Whether a text stands as a word in one of the slots. */
export function holds(changes: Changes, probe: string): boolean {
  const texts = [...changes].map(([slot, value]) => typedTextOf(slot, value));
  return probe !== '' && texts.some((text) => asWord(probe).test(text));
}

/** Types a day in one way after another, until it turns up in the request in any. */
async function bindDate(field: Field, demonstrate: Demonstrate): Promise<Binding | 'local' | null> {
  const isNative = field.accepts?.type?.startsWith('date');
  let isLocal = false;
  for (const day of isNative ? DATE_PROBES.slice(0, 1) : DATE_PROBES) {
    const changes = await demonstrate(field, field.accepts?.type === 'datetime-local' ? `${day}T00:00` : day);
    if (!changes || changes === 'refused') continue;
    isLocal ||= changes.size === 0;
    let format: string | undefined;
    const marked = listOfChanges(changes).map(({ slot, value }) => {
      const date = datesIn(textOfJson(value)).find(({ iso }) => /^2001-02-2[234]$/.test(iso));
      format ??= date?.format;
      return { slot, value: date ? date.marked(field.bound) : value };
    });
    if (format)
      return { field: field.name, exact: [], pattern: { changes: marked, probe: DATE_MARK, byLabel: false, format } };
    if (holds(changes, day))
      return { field: field.name, exact: [], pattern: { changes: listOfChanges(changes), probe: day, byLabel: false } };
  }
  return isLocal ? 'local' : null;
}

async function bindText(field: Field, demonstrate: Demonstrate, word = WORD_PROBE): Promise<Binding | 'local' | null> {
  const probe = PROBES[field.accepts?.type ?? ''] ?? PROBES[field.hint ?? ''] ?? word;
  const changes = await demonstrate(field, probe);
  if (changes === 'refused') return null;
  if (changes?.size === 0) return 'local';
  return changes && holds(changes, probe)
    ? { field: field.name, exact: [], pattern: { changes: listOfChanges(changes), probe, byLabel: false } }
    : null;
}

/** What else a page knows each of its choices by, such as an id: one table of texts by label for each kind. */
export type Aliases = Map<string, string>[];

/** The changes for every choice, where the request holds what a table has for the one that was tried. */
function byAlias(choices: Choice[], tried: string, changes: Changes, aliases: Aliases): Binding['exact'] | null {
  const tables = aliases.filter(
    (table) =>
      holds(changes, table.get(tried) ?? '') &&
      choices.every(({ label }) => table.has(label)) &&
      new Set(table.values()).size === table.size,
  );
  const [table] = tables;
  // Two tables that agree on this choice by chance leave open which is meant.
  if (!table || tables.some((other) => choices.some(({ label }) => other.get(label) !== table.get(label)))) return null;
  const pattern = { changes: listOfChanges(changes), probe: table.get(tried) ?? '', byLabel: false };
  return choices.map(({ setting, label }) => {
    const filled = changesFor(
      { field: '', exact: [], pattern },
      { choices: null, bound: null },
      table.get(label) ?? '',
      new Map(),
    );
    return { setting, changes: filled && listOfChanges(filled) };
  });
}

/** A link's caption is only a guess at what it sends. "All" and "Archive" stand at the ends, or in words among years. */
function breaksPattern({ choices }: Field, caption: string, probe: string): boolean {
  const isAtEnd = [choices?.[1], choices?.at(-1)].some((choice) => choice?.setting === caption);
  return /^\d+$/.test(probe) ? !/^\d+$/.test(caption) : isAtEnd;
}

async function bindChoices(
  field: Field,
  present: Setting,
  demonstrate: Demonstrate,
  aliases: Aliases,
): Promise<Binding | 'local' | null> {
  const binding: Binding = { field: field.name, exact: [], pattern: null };
  const others = field.choices?.filter(({ setting }) => !isSameSetting(setting, present)) ?? [];
  const isNarrowed = field.choices?.some(({ setting, neutral }) => !neutral && isSameSetting(setting, present));
  const isLinks = isLinkFieldName(field.name);
  // One of several links may be the one that is on show, and send nothing for that reason.
  const localAfter = isLinks ? Math.min(others.length, 2) : 1;
  let unsent = 0;
  // The longest value is the surest example. "All" is always tried, since pages send it in a way of its own.
  const specific = others
    .filter(({ neutral }) => !neutral)
    .sort((left, right) => String(right.setting).length - String(left.setting).length);
  for (const { setting, label, neutral } of [...specific, ...others.filter((choice) => choice.neutral)]) {
    const isCovered = binding.pattern && !(isLinks && breaksPattern(field, String(setting), binding.pattern.probe));
    if (!neutral && (isCovered || binding.exact.some((seen) => seen.setting === setting))) continue;
    const changes = await demonstrate(field, setting);
    // A request that stays as it is still holds the present choice, so it is no search for everything.
    const keepsChoice =
      neutral && isNarrowed && changes !== 'refused' && changes?.size === 0 && binding.exact.length > 0;
    if (changes === 'refused' || keepsChoice) {
      // "-- Choose --" is no search on a page that insists on a choice.
      if (!neutral) return null;
      binding.exact.push({ setting, changes: null });
      continue;
    }
    const hasSent = binding.exact.some((seen) => seen.changes?.length !== 0);
    if (changes?.size === 0 && !hasSent && ++unsent >= localAfter) return 'local';
    if (!changes) return null;
    binding.exact.push({ setting, changes: listOfChanges(changes) });
    // With more than one change, the others may depend on the choice too: a column and its direction, say.
    const isPlain = !neutral && (changes.size === 1 || specific.length > MAX_CHOICES_TRIED);
    const probe = isPlain ? [String(setting), label].find((text) => holds(changes, text)) : undefined;
    const aliased = isPlain && probe === undefined && byAlias(specific, label, changes, aliases);
    if (aliased) binding.exact = aliased;
    else if (probe !== undefined)
      binding.pattern = { changes: listOfChanges(changes), probe, byLabel: probe !== setting };
    else if (!binding.pattern && specific.length > MAX_CHOICES_TRIED) return null;
  }
  return binding;
}

/** Learns what a field does to the request: `local` if the page applies it by itself, and null if that stays unclear. */
export function bind(
  field: Field,
  present: Setting,
  demonstrate: Demonstrate,
  { word, aliases = [] }: { word?: string; aliases?: Aliases },
): Promise<Binding | 'local' | null> {
  if (field.choices) return bindChoices(field, present, demonstrate, aliases);
  const mayBeDate =
    field.hint === 'date' ? field.accepts?.type !== 'month' : field.hint === null && Boolean(field.bound);
  return mayBeDate ? bindDate(field, demonstrate) : bindText(field, demonstrate, word);
}

/** How a page sends several values, from the changes for two of them. `probe` is the first. Null if that is not plain. */
export function severalFrom(both: Changes, probe: string, other: string): Binding['several'] | null {
  const spanOf = (text: string, value: string): [number, number] | null => {
    const at = text.search(asWord(value));
    return at < 0 ? null : [at, at + value.length];
  };
  const several = listOfChanges(both).flatMap(({ slot, value }): NonNullable<Binding['several']> => {
    const text = textOfJson(value);
    const [one, two] = [probe, other]
      .flatMap((each) => [spanOf(text, each) ?? []])
      .sort(([a = Infinity], [b = Infinity]) => a - b);
    if (one?.[0] === undefined) return [{ slot, value }];
    const marked = (end = 0): string => text.slice(0, one[0]) + probe + text.slice(end);
    if (two?.[0] !== undefined) return [{ slot, value: marked(two[1]), between: text.slice(one[1], two[0]) }];
    const isFirst = holds(
      new Map([[slot, both.get(itemsAround(slot).at(-1)?.at(1).slot ?? '')]]),
      spanOf(text, probe) ? other : probe,
    );
    return isFirst ? [{ slot, value: like(value, marked(one[1])), between: null }] : [];
  });
  return several.some(({ between }) => between !== undefined) ? several : null;
}

function changesForSeveral(several: NonNullable<Binding['several']>, probe: string, values: string[]): Changes {
  const entries = several.flatMap(({ slot, value, between }): [string, Json | undefined][] => {
    const filled = (text: string): Json => like(value, textOfJson(value).split(asWord(probe)).join(text));
    if (between === undefined) return [[slot, value]];
    if (between !== null) return [[slot, filled(values.join(between))]];
    return values.map((text, index) => [itemsAround(slot).at(-1)?.at(index).slot ?? slot, filled(text)]);
  });
  return new Map(entries);
}

/** The changes that one setting makes to a request with these slots. Null if it cannot be sent. */
export function changesFor(
  { exact, pattern, several }: Binding,
  field: Pick<Field, 'choices' | 'bound'>,
  setting: Setting,
  slots: Slots,
): Changes | null {
  const seen = exact.find((known) => isSameSetting(known.setting, setting));
  if (seen || !pattern) return seen?.changes ? unlisted(seen.changes) : null;
  if (Array.isArray(setting) && setting.length > 1)
    return several ? changesForSeveral(several, pattern.probe, setting) : null;
  const label = field.choices?.find((choice) => isSameSetting(choice.setting, setting))?.label;
  const text = pattern.byLabel ? label : String(setting);
  if (text === undefined) return null;
  const marks = pattern.format
    ? marksFor(text, pattern.format, field.bound === 'to')
    : [[pattern.probe, text] as const];
  if (!marks) return null;
  const fill = (slot: string, value: Json | undefined): Json | undefined => {
    const model = typedTextOf(slot, value);
    const filled = marks.reduce(
      (whole, [mark, part]) => whole.split(pattern.format ? mark : asWord(mark)).join(part),
      model,
    );
    if (filled === model) return value;
    return isInPath(slot) ? encodeURIComponent(filled) : like(pattern.format ? slots.get(slot) : value, filled);
  };
  return new Map(pattern.changes.map(({ slot, value }) => [slot, fill(slot, value)]));
}

/** The changes that turn the request for `base`, which has these slots, into that for `query`. Null if there are none such. */
export function changesForQuery(
  {
    bindings,
    base,
    fixed = [],
    joints,
    fields,
  }: Pick<EndpointRecipe, 'bindings' | 'base' | 'fixed' | 'joints'> & { fields: Field[] },
  slots: Slots,
  query: Query,
): Changes | null {
  const sets = bindings.flatMap((binding) => {
    const field = fields.find(({ name }) => name === binding.field);
    if (!field || isSameSetting(settingOf(query, field), settingOf(base, field))) return [];
    return changesFor(binding, field, settingOf(query, field), slots);
  });
  return sets.every((changes) => changes !== null) ? combineChanges(slots, [unlisted(fixed), ...sets], joints) : null;
}
