import { commonest, countsOf, groupBy } from '../../core/collections.ts';
import { attribute, closest, parentElement } from '../../html/tree.ts';
import { hashText } from '../outline/hash.ts';
import type { Part, Siblings } from '../outline/part.ts';
import type { Annotations, Aside } from '../values/annotations.ts';
import { contentOf } from './content.ts';
import { type RecordField, NO_MARKUP, plainField, ScopePrefix, textOfField, titleOfScope } from './field.ts';
import type { Alignment } from './slots.ts';

/** An icon with a longer caption gives advice, and tells no state. */
const STATUS_WORDS = 3;

/** What is said aside, with the header or label of the value that it is said of. */
interface Placed extends Aside {
  of: string;
}

function scopeOf({ role, text, of, label }: Placed): string {
  if (role === 'status' || role === 'document') return ScopePrefix.aside + role;
  if (role === 'hidden') return ScopePrefix.unseen + (label ?? 'details');
  if (role === 'icon') return `${ScopePrefix.unseen}${of} status`;
  if (role === 'old') return `${ScopePrefix.aside}old ${of || contentOf(text).replace(/words|code/, 'value')}`;
  return `${role === 'tooltip' ? ScopePrefix.unseen : ScopePrefix.aside}${of} ${role}`;
}

function fieldsOf(asides: Placed[]): RecordField[] {
  // With no header over them, tooltips are told apart by their elements, and icons, whose class is their value, by their boxes.
  const styleOf = ({ role, of, element }: Placed): number => {
    const marked = role === 'tooltip' ? element : role === 'icon' ? parentElement(element) : null;
    return marked && !of ? hashText(`${marked.tagName} ${attribute(marked, 'class')?.split(' ')[0]}`, 0) : 0;
  };
  return [...groupBy(asides, scopeOf)].flatMap(([scope, own]) =>
    [...groupBy(own, styleOf)].map(([style, same]) => {
      const [all, role] = [same.map(({ text }) => text), same[0]?.role];
      const texts = role === 'reading' ? all : [...new Set(all)];
      const isProse = (role === 'hidden' || role === 'reading') && texts.length > 1;
      return plainField(scope, isProse ? [texts.join(' ')] : texts, { ...NO_MARKUP, style });
    }),
  );
}

/**
 * The fields of a cell, with what is said aside within it, which is taken from its record's. A cell with no text has
 * what its key says for a value.
 */
export function withAsidesOfCell(
  { asides }: Annotations,
  [opener]: Siblings,
  cell: Part,
  scope: string,
  fields: RecordField[],
): RecordField[] {
  const all = asides.get(opener);
  const own = all?.filter(({ role, element }) => role !== 'hidden' && closest(element, (above) => above === cell.node));
  if (!all || !own?.length) return fields;
  const isEmpty = fields.every(({ texts }) => texts.length === 0);
  const statuses = own.filter(({ role }) => role === 'status');
  const taken = isEmpty ? own : own.filter((aside) => !statuses.includes(aside));
  asides.set(
    opener,
    all.filter((aside) => !taken.includes(aside)),
  );
  if (isEmpty && statuses.length > 0) return [plainField(scope, [...new Set(statuses.map(({ text }) => text))])];
  return [...fields, ...fieldsOf(taken.map((aside) => ({ ...aside, of: titleOfScope(scope) })))];
}

/** Marks the unseen texts that add to what their record shows only the words that all others add: "Open …". */
function markEchoes(records: RecordField[][]): void {
  const additions = records.flatMap((fields) => {
    const unseen = fields.filter(({ scope }) => scope.startsWith(ScopePrefix.unseen));
    const texts = unseen.length > 0 ? fields.filter((field) => !unseen.includes(field)).map(textOfField) : [];
    const shown = texts.join(' ').toLowerCase();
    return unseen.map((field) => {
      const words =
        textOfField(field)
          .toLowerCase()
          .match(/[\p{L}\p{N}]+/gu) ?? [];
      return { field, words, added: words.filter((word) => !shown.includes(word)) };
    });
  });
  for (const group of groupBy(additions, ({ field }) => `${field.scope} ${field.style}`).values()) {
    const uses = countsOf(group.flatMap(({ words }) => [...new Set(words)]));
    const usual = commonest(group.map(({ added }) => added.join()));
    // A word that only some records have, as an icon's "Suspended", tells them apart by being there.
    const isOptional =
      group.length * 2 < records.length && titleOfScope(group[0]?.field.scope ?? '').endsWith('status');
    for (const { field, added } of group) {
      const isFixed = added.join() === usual || added.every((word) => uses.get(word) === group.length);
      field.echo = added.length === 0 || (isFixed && !(isOptional && added.length <= STATUS_WORDS));
    }
  }
}

/** Each record's fields, followed by what is said aside of it. */
export function withAsides(
  { slots }: Alignment,
  { asides }: Annotations,
  runs: Siblings[],
  records: RecordField[][],
): RecordField[][] {
  if (asides.size === 0) return records;
  const uses = countsOf([...asides.values()].flatMap((own) => [...new Set(own.map(({ label }) => label))]));
  const isLabel = (label: string): boolean =>
    (uses.get(label) ?? 0) >= Math.max(2, runs.length / 4) ||
    slots.some(({ scope }) => scope === ScopePrefix.unseen + label);
  const placed = (aside: Aside): Placed =>
    !aside.label || isLabel(aside.label)
      ? { ...aside, of: '' }
      : { ...aside, of: '', label: null, text: `${aside.label}: ${aside.text}` };
  const widened = runs.map(([opener], at) => [
    ...(records[at] ?? []),
    ...fieldsOf(asides.get(opener)?.map(placed) ?? []),
  ]);
  markEchoes(widened);
  return widened;
}
