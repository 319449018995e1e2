import type { Sighting } from '../../core/row.ts';
import type { StatedTotal } from '../../core/source.ts';
import type { Page } from '../../html/page.ts';
import { isAside, tagPathOf } from '../markup.ts';
import { digestOf } from '../standing.ts';
import { surroundingsOf } from '../surroundings.ts';
import { plainText } from '../wording.ts';
import { figuresIn } from './figures.ts';

/** A line that counts a list is one short sentence. */
const MAX_LINE = 160;
/** The noun beside a number changes its ending with it, and keeps this many letters. */
const STEM_LENGTH = 2;

/** The numbers in the text around a list, by a digest of their place, which is the same on the site's other lists. */
export function numbersAround(page: Page, sightings: readonly Sighting[]): Map<string, StatedTotal> {
  const surroundings = surroundingsOf(page, sightings);
  const numbers = new Map<string, StatedTotal>();
  for (const { text, holders, element } of surroundings.lines) {
    if (holders.length === 0 || text.length > MAX_LINE || !/\d/.test(text) || isAside(element, surroundings)) continue;
    for (const { count, precision, after, before } of figuresIn(plainText(text))) {
      const following = /^\s*\p{L}+/u.exec(after)?.[0].trim();
      const stem = (following ?? before.match(/\p{L}+/gu)?.at(-1) ?? '').slice(0, STEM_LENGTH);
      const place = digestOf(`${tagPathOf(element)} ${stem}`);
      // "Found 120 records" and "Only the first 60 records" share a place, and the total is the greater.
      if (count >= (numbers.get(place)?.count ?? 0)) numbers.set(place, { count, precision });
    }
  }
  return numbers;
}
