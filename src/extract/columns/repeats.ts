import { groupBy } from '../../core/collections.ts';
import { type RecordField, textOfField } from './field.ts';
import { linkOf } from './links.ts';
import type { Slot } from './slots.ts';

/** What style sheets call one of a record's several subjects. */
const TAG_CLASS = /(?:^|[-_])(?:(?:tag|chip|pill|keyword|topic|subject|genre)s?|category|categories)$/i;
/** Two of these are as often two facts, unless their number varies. */
const BADGE_CLASS = /(?:^|[-_])badge$/i;

type Stretch = [RecordField, ...RecordField[]];

/** The record's fields, with neighbours that may be items of one list, such as authors or tags, gathered. */
function stretchesOf(record: RecordField[]): Stretch[] {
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

export function isTag({ hints: [own = ''] }: RecordField): boolean {
  return TAG_CLASS.test(own);
}

/** Whether what comes second in one record comes first in another, as the items of one list do and two facts do not. */
function shareValues(stretches: Stretch[]): boolean {
  const firsts = new Set(stretches.map(([first]) => textOfField(first)));
  return stretches.some(([, ...rest]) =>
    rest.some((field) => /\p{L}/u.test(textOfField(field)) && firsts.has(textOfField(field))),
  );
}

/** Whether links that come together lead each to its own part of the site, as those of a person and a town do. */
function leadApart(stretches: Stretch[]): boolean {
  const stems = stretches.map((stretch) => stretch.map((field) => linkOf(field)?.replace(/[^/=]*\/?$/, '')));
  const most = Math.max(...stems.map(({ length }) => length));
  return stems.every((own) => new Set(own).size === own.length) && new Set(stems.flat()).size === most;
}

/** The styles of which a record has now one and now several. Where each has as many, they are different fields. */
export function findRepeats(records: RecordField[][]): number[] {
  const stretches: Stretch[] = [];
  for (const record of records.filter((fields) => fields.some(({ repeatable }) => repeatable))) {
    for (const stretch of stretchesOf(record)) if (stretch[0].repeatable) stretches.push(stretch);
  }
  const firstLinks = new Set(records.map((record) => record.find(({ link, kind }) => link && kind === 'text')));
  return [...groupBy(stretches, ([first]) => first.style)].flatMap(([style, group]) => {
    // A style that stands in several places of a record, as bare links do in plain markup, says nothing of its role.
    if (group.length > records.length || group.some(([first]) => firstLinks.has(first))) return [];
    if (group.some((stretch) => stretch.length > 1 && stretch.every(isTag))) return [style];
    const areItems =
      (group.every((stretch) => stretch.every(({ link }) => link)) ? !leadApart(group) : shareValues(group)) ||
      BADGE_CLASS.test(group[0]?.[0].hints[0] ?? '');
    // Unlinked items that are two or three are as often different facts, of which one is optional.
    return new Set(group.map(({ length }) => length)).size > (areItems ? 1 : 2) ? [style] : [];
  });
}

/** The slots without those that took the second and later items of a part, before it was known to repeat. */
export function withoutFurtherItems(slots: Slot[], styles: ReadonlySet<number>, known: number[]): Slot[] {
  const isNew = ({ style, kind }: Slot): boolean => kind === 'text' && styles.has(style) && !known.includes(style);
  return slots.filter(
    (slot) =>
      !isNew(slot) ||
      slot === slots.find((other) => isNew(other) && other.style === slot.style && other.scope === slot.scope),
  );
}

/** Makes one field with several texts of each stretch in a repeating style. */
export function applyRepeats(record: RecordField[], styles: ReadonlySet<number>): RecordField[] {
  if (styles.size === 0) return record;
  const fields: RecordField[] = [];
  for (const stretch of stretchesOf(record)) {
    const [first] = stretch;
    if (stretch.length > 1 && styles.has(first.style))
      fields.push({ ...first, texts: stretch.flatMap(({ texts }) => texts) });
    else fields.push(...stretch);
  }
  return fields;
}
