import { hash } from 'node:crypto';
import { own } from '../../core/collections.ts';
import { type Row, type Sighting, textsOf, type Value } from '../../core/row.ts';
import type { Blanking } from '../../store/pages.ts';

// In a stored page, each letter and digit of a dropped value is overwritten by a mask. Masks are letters, and differ from
// place to place, so the page keeps its offsets and still reads as one with a value there. No language writes in them.

const MASKS = 'ˣₓᵡᵪ';
/** In a link they are escaped. */
const MASKED = new RegExp(Array.from(MASKS, (mask) => `${mask}|${encodeURIComponent(mask)}`).join('|'), 'g');
export const LETTER = /[\p{L}\p{N}\p{So}]/u;

/** So many masks. They follow from the `seed`, which must tell nothing of the value. */
export function masksFor(length: number, seed: string): string {
  const bytes = hash('sha256', seed, 'buffer');
  return Array.from({ length }, (_, at) => MASKS.charAt((bytes[at % bytes.length] ?? 0) % MASKS.length)).join('');
}

export function isMasked(value: Value | undefined): boolean {
  return textsOf(value).some((text) => text.search(MASKED) !== -1);
}

/** Whether a cell still tells something. */
export function isLegible(value: Value | undefined): boolean {
  return textsOf(value).some((text) => LETTER.test(text) && !isMasked(text));
}

/** A row without its masks. A cell that held nothing else is left out, as one that is not known. */
export function withoutMasks(row: Row): Row {
  const cells = Object.entries(row).flatMap(([column, value]): [string, Value][] => {
    if (!isMasked(value)) return [[column, value]];
    const texts = textsOf(value)
      .filter((text) => !(isMasked(text) && /^\w+:\S*$/.test(text)))
      .map((text) => text.replace(MASKED, '').trim())
      .filter((text) => LETTER.test(text));
    return texts.length === 0 ? [] : [[column, Array.isArray(value) ? texts : texts.join('')]];
  });
  return Object.fromEntries(cells);
}

/** What stands in a dropped cell, so that rows which differ only there stay two. It is a count, spelt without letters. */
function markOf(variant: number): string {
  return variant.toString(2).replaceAll('0', '*').replaceAll('1', '#');
}

/** The rows of a blanked page as the store keeps them, whether they were just fetched or are read again. */
export function asBlanked(sightings: Sighting[], blanking: Blanking | undefined): Sighting[] {
  if (!blanking) return sightings;
  const { columns, variants } = blanking;
  const emptied = (row: Row): Row => {
    const kept = withoutMasks(row);
    const cells = Object.keys(row).flatMap((column): [string, Value][] =>
      columns.includes(column)
        ? [[column, null]]
        : Object.hasOwn(kept, column)
          ? [[column, own(kept, column) ?? null]]
          : [],
    );
    return Object.fromEntries(cells);
  };
  const [marked] = columns;
  return sightings.map(({ values, taught, hidden, ...sighting }, place) => {
    const variant = variants.length === sightings.length ? variants[place] : 0;
    const mark = marked !== undefined && variants.length > 0 && { [marked]: markOf(variant ?? 0) };
    return {
      ...sighting,
      values: { ...emptied(values), ...mark },
      ...(taught && { taught: emptied(taught) }),
      ...(hidden && { hidden: Object.fromEntries(Object.entries(hidden).filter(([, value]) => !isMasked(value))) }),
    };
  });
}
