import type { Line, Surroundings } from '../surroundings.ts';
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
  if (!following || line.text.length > MAX_FRAGMENT || following.operable) return line.text;
  return line.text.endsWith(':') && /^\d[\d,. ]{0,14}$/.test(following.text)
    ? `${line.text} ${following.text}`
    : line.text;
}

/** The lines around the records that give a total, a range, a page number or a cap. */
export function saidAround({ lines }: Surroundings): Said[] {
  const said: Said[] = [];
  for (const [index, line] of lines.entries()) {
    if (line.text.length > MAX_LINE) continue;
    const claims = claimsOf(completed(line, lines[index + 1]));
    const isFacet = line.operable && !claims.range;
    if (!isFacet && (claims.counts.length > 0 || claims.range || claims.pages || claims.cap))
      said.push({ line, claims });
  }
  return said;
}
