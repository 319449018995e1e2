import { own } from '../../core/collections.ts';
import { type Sighting, textsOf, type Value } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { collapse } from '../../html/text.ts';
import type { JsonTable } from '../json/table.ts';
import type { FieldRule, RobustWrapper } from '../wrapper.ts';
import { absoluteLink, extentTaken, splitValue } from './cut.ts';

function valueFrom(page: Page, cell: Value | undefined, { reading, many }: FieldRule): Value {
  const values = textsOf(cell).flatMap((written) => {
    const text = collapse(written);
    const part = extentTaken(text, reading);
    if (!part) return [];
    if (reading.spelling === 'absolute') return absoluteLink(page, text, reading.base);
    return splitValue(text.slice(part.start, part.end), reading);
  });
  return values.length > (many ? 0 : 1) ? values : (values[0] ?? null);
}

/**
 * A wrapper's rows from JSON, each value from the key that its examples had. Null if a key that they all had seems
 * to have been renamed, which is for the cues to find out.
 */
export function readByKeys(
  { lessons, layouts, columns }: RobustWrapper,
  page: Page,
  { keys, items }: JsonTable,
): Sighting[] | null {
  const taught = lessons.flatMap(({ json }) => json ?? []);
  const fields = layouts.flatMap((layout) => layout.fields);
  const rules = columns.map((column) => ({
    column,
    field: fields.find(({ name }) => name === column),
    key: taught.map(({ sources }) => own(sources, column)).find((key) => key !== undefined && keys.includes(key)),
  }));
  const hasNewKey = keys.some((key) => !taught.some((lesson) => lesson.keys.includes(key)));
  if (taught.length === 0 || (hasNewKey && rules.some(({ field, key }) => field?.required && key === undefined)))
    return null;
  return items.map(({ cells, sighting }) => {
    const values = rules.map(({ column, field, key }) => [
      column,
      field && key ? valueFrom(page, cells.get(key), field) : null,
    ]);
    return { ...sighting, values: Object.fromEntries(values) };
  });
}
