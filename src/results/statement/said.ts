import type { Line } from '../lines.ts';
import { distanceFromList, type Surroundings } from '../surroundings.ts';
import { type Claims, claimsOf } from './claims.ts';

/** A line that says something of the size of the result. */
export interface Said {
  line: Line;
  claims: Claims;
}

/** Longer text is prose, whose numbers are about anything. */
const MAX_LINE = 300;

/** A label or a lone number in a cell of its own is at most this long. */
const MAX_FRAGMENT = 30;

/** A line with the next, where a label and its number stand in two cells: "Records found:", "87". */
function completed(line: Line, following: Line | undefined): string {
  if (!following || line.text.length > MAX_FRAGMENT || following.holders.length === 0) return line.text;
  return line.text.endsWith(':') && /^\d[\d,. ]{0,14}$/.test(following.text)
    ? `${line.text} ${following.text}`
    : line.text;
}

const readLines = new WeakMap<Surroundings, Said[]>();

/** The lines around the records that give a total, a range, a page number or a cap, nearest to the list first. */
export function saidAround(surroundings: Surroundings): Said[] {
  const known = readLines.get(surroundings);
  if (known) return known;
  const { lines } = surroundings;
  const said: Said[] = [];
  for (const [index, line] of lines.entries()) {
    // Without words of its own a line is a menu item or a facet, though a range may be a menu's caption.
    if (line.text.length > MAX_LINE || (line.holders.length === 0 && !/\d/.test(line.text))) continue;
    const claims = claimsOf(completed(line, lines[index + 1]));
    const isTelling = claims.counts.length > 0 || claims.cap !== undefined;
    if (claims.range || claims.pages || claims.page || (isTelling && line.holders.length > 0))
      said.push({ line, claims });
  }
  const distance = ({ line }: Said): number => distanceFromList(surroundings, line.start);
  said.sort((left, right) => distance(left) - distance(right));
  readLines.set(surroundings, said);
  return said;
}
