import type { Extent } from '../../html/tree.ts';
import { DATE_SHAPE } from '../outline/dates.ts';

/** The kinds of value that can be found in a text by their looks, the narrowest first. */
export const PART_KINDS = ['year', 'date', 'time', 'price', 'number', 'email'] as const;

/** A part of a text by its kind: the nth of that kind, counted from the end if negative. */
export interface KindOfPart {
  name: (typeof PART_KINDS)[number];
  nth: number;
}

const NUMBER = String.raw`\d+(?:[.,]\d+)*`;
const SOURCES: Record<KindOfPart['name'], string> = {
  year: String.raw`(?<![\p{L}\d])(?:1[5-9]|20)\d\d(?!\d)`,
  date: DATE_SHAPE.source,
  time: String.raw`(?<![\d:])\d\d?:\d\d(?::\d\d)?(?: ?[AaPp][Mm]\b)?`,
  price: String.raw`\p{Sc} ?${NUMBER}|${NUMBER} ?\p{Sc}`,
  number: String.raw`(?<![\d.,])${NUMBER}`,
  email: String.raw`(?<![\w.+-])[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+`,
};
const patterns = new Map(PART_KINDS.map((name) => [name, new RegExp(SOURCES[name], 'gu')]));

/** Where a text has values of a kind. */
export function partsOfKind(text: string, name: KindOfPart['name']): Extent[] {
  const pattern = patterns.get(name);
  if (!pattern || !/[\d@]/.test(text)) return [];
  return [...text.matchAll(pattern)].map(({ 0: found, index }) => ({ start: index, end: index + found.length }));
}
