import { countsOf } from '../../core/collections.ts';
import { detached } from '../../core/memoize.ts';
import type { Sighting } from '../../core/row.ts';
import type { Page } from '../../html/page.ts';
import { type Element, extentOf } from '../../html/tree.ts';
import { viewOf } from '../../html/view.ts';

/** These say how a row looks, or hold what is a column already. */
const NO_IDS = /^(?:class|style|src|srcset|title|alt|width|height|colspan|rowspan|tabindex|d)$/;
/** A handler may pass the row's place and its id, so each word with a digit in it is a value of its own. */
const WORD_WITH_DIGIT = /(?<![\w-])[a-z_-]*\d[\w-]*/gi;
/** Longer attributes are a page's state or a picture. More values than this on one row are its styling. */
const MOST = { characters: 300, values: 24 };

function addValues({ tagName, attrs }: Element, values: Map<string, string>): void {
  for (const { name, value } of attrs) {
    const isAddress = name === 'href' && !/^\s*(?:javascript:|#)/i.test(value);
    if (isAddress || NO_IDS.test(name) || value.length > MOST.characters) continue;
    for (const word of value.match(WORD_WITH_DIGIT) ?? []) {
      if (values.size >= MOST.values) return;
      let count = 1;
      while (values.has(`${tagName} ${name} ${count}`)) count++;
      values.set(`${tagName} ${name} ${count}`, word);
    }
  }
}

function valuesByRow(page: Page, sightings: Sighting[]): Map<string, string>[] {
  const rows = sightings.map(({ start, end }) => ({ start, end, values: new Map<string, string>() }));
  const inOrder = rows.toSorted((left, right) => left.start - right.start);
  const elements = viewOf(page)
    .boxes.flatMap(({ element }) =>
      element.attrs.length > 0 ? { element, start: extentOf(element)?.start ?? -1 } : [],
    )
    .sort((left, right) => left.start - right.start);
  let at = 0;
  for (const { element, start } of elements) {
    while ((inOrder[at]?.end ?? Infinity) <= start) at++;
    const row = inOrder[at];
    if (row && row.start <= start) addValues(element, row.values);
  }
  return rows.map(({ values }) => values);
}

/**
 * A page's rows, each with the values in its markup that could be its record's id: those that no other row has in the
 * same place. Rows that each have a link of their own need none.
 */
export function withHiddenValues(page: Page, sightings: Sighting[]): Sighting[] {
  const isLinked = new Set(sightings.flatMap(({ url }) => url ?? [])).size === sightings.length;
  if (isLinked || sightings.every(({ start, end }) => end <= start)) return sightings;
  const rows = valuesByRow(page, sightings);
  const counts = countsOf(rows.flatMap((values) => Array.from(values, (entry) => entry.join('\n'))));
  return sightings.map((sighting, row) => {
    const own = [...(rows[row] ?? [])].filter((entry) => counts.get(entry.join('\n')) === 1);
    if (own.length === 0) return sighting;
    return { ...sighting, hidden: Object.fromEntries(own.map(([name, value]) => [name, detached(value)])) };
  });
}
