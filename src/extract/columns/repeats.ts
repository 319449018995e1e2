import { groupBy } from '../../core/collections.ts';
import type { Field } from './field.ts';

type Stretch = [Field, ...Field[]];

/** The record's fields, with neighbours that may be items of one list, such as authors or tags, gathered. */
function stretchesOf(record: Field[]): Stretch[] {
  const stretches: Stretch[] = [];
  for (const field of record) {
    const stretch = stretches.at(-1);
    const first = stretch?.[0];
    const isAlike = first?.style === field.style && first.scope === field.scope && first.action === field.action;
    if (stretch && isAlike && field.repeatable && field.kind === 'text' && !field.heading) stretch.push(field);
    else stretches.push([field]);
  }
  return stretches;
}

/** The styles of which a record has now one and now several. Where each has as many, they are different fields. */
export function findRepeats(records: Field[][]): number[] {
  const stretches: Stretch[] = [];
  for (const record of records.filter((fields) => fields.some(({ repeatable }) => repeatable))) {
    for (const stretch of stretchesOf(record)) if (stretch[0].repeatable) stretches.push(stretch);
  }
  const firstLinks = new Set(records.map((record) => record.find(({ link, kind }) => link && kind === 'text')));
  return [...groupBy(stretches, ([first]) => first.style)].flatMap(([style, group]) => {
    // A style that stands in several places of a record, as bare links do in plain markup, says nothing of its role.
    if (group.length > records.length || group.some(([first]) => firstLinks.has(first))) return [];
    const areLinks = group.every((stretch) => stretch.every(({ link }) => link));
    // Unlinked items that are two or three are as often different facts, of which one is optional.
    return new Set(group.map(({ length }) => length)).size > (areLinks ? 1 : 2) ? [style] : [];
  });
}

/** Makes one field with several texts of each stretch in a repeating style. */
export function applyRepeats(record: Field[], styles: ReadonlySet<number>): Field[] {
  if (styles.size === 0) return record;
  const fields: Field[] = [];
  for (const stretch of stretchesOf(record)) {
    const [first] = stretch;
    if (stretch.length > 1 && styles.has(first.style))
      fields.push({ ...first, texts: stretch.flatMap(({ texts }) => texts) });
    else fields.push(...stretch);
  }
  return fields;
}
