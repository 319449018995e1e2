import type { StatedTotal } from '../../core/source.ts';
import { isAside } from '../markup.ts';
import type { Surroundings } from '../surroundings.ts';
import { plainText } from '../wording.ts';
import { countsOther } from './claims.ts';
import { type Figure, figuresIn } from './figures.ts';

/** A line that gives a range and its whole is one short sentence. */
const MAX_LINE = 120;
/** On a shorter page, two numbers lie that far apart by chance. */
const MIN_ROWS = 5;

/** Of three numbers, the one that is left when two neighbours are the ranks of a full page. */
function wholeAmong(figures: Figure[], rows: number): Figure | undefined {
  const isRange = (first?: Figure, last?: Figure): boolean =>
    first?.count !== undefined && first.count % rows === 1 && last?.count === first.count + rows - 1;
  const [one, two, three, more] = figures;
  if (more) return undefined;
  const [last, whole] = isRange(one, two) ? [two, three] : isRange(two, three) ? [three, one] : [];
  return last && whole && whole.count > last.count && !countsOther(whole) ? whole : undefined;
}

/**
 * The total of a page that has a next, in words that we lack: a line whose three numbers are this page's ranks and a
 * greater one. It shows that a cap holds records back, but is never exact, and so proves nothing complete.
 */
export function totalByArithmetic(surroundings: Surroundings): StatedTotal | undefined {
  const { lines, rows } = surroundings;
  if (rows < MIN_ROWS) return undefined;
  for (const { text, holders, element } of lines) {
    if (text.length > MAX_LINE || holders.length === 0 || !/\p{L}/u.test(text)) continue;
    const whole = wholeAmong(figuresIn(plainText(text)), rows);
    if (whole && !isAside(element, surroundings)) return { count: whole.count, precision: 'about' };
  }
  return undefined;
}
