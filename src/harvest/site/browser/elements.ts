import type { Sighting } from '../../../core/row.ts';
import { documentOf } from '../../../html/document.ts';
import type { Page } from '../../../html/page.ts';
import { type Element, extentOf, findAll } from '../../../html/tree.ts';

/** Where an element starts in its snapshot, which is how the page itself knows it. */
export function offsetOf(element: Element): number {
  return extentOf(element)?.start ?? -1;
}

export function isInRecords(element: Element, records: Sighting[]): boolean {
  const offset = offsetOf(element);
  return records.some(({ start, end }) => start <= offset && offset < end);
}

export function elementsOf(page: Page, test: (element: Element) => boolean): Element[] {
  return findAll(documentOf(page), test);
}

/** The records that a list has gained. Of look-alikes, those past the number that it had before are new. */
export function addedTo(before: Sighting[], after: Sighting[]): Sighting[] {
  const keyOf = ({ url, text }: Sighting): string => `${url} ${text}`;
  const unmatched = new Map<string, number>();
  for (const record of before) unmatched.set(keyOf(record), (unmatched.get(keyOf(record)) ?? 0) + 1);
  return after.filter((record) => {
    const left = unmatched.get(keyOf(record)) ?? 0;
    unmatched.set(keyOf(record), left - 1);
    return left <= 0;
  });
}

/** Whether a record has no value at all, as the grey bars that a page shows until its rows come. */
export function isPlaceholder({ values }: Sighting): boolean {
  return Object.values(values).every((value) => value === null);
}
